"""A file to import, wherever it came from: a path, an upload, a download or a zip."""

import io
import json
import math
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from charset_normalizer import from_bytes
from django.core.exceptions import ValidationError

MEGABYTE = 1024 * 1024
SIZE_LIMIT = 100 * MEGABYTE


def check_size(name: str, size: int, limit: int = SIZE_LIMIT) -> None:
    if size > limit:
        raise ValidationError(f"{name} is larger than the limit of {limit // MEGABYTE} MB.")


def parse_json(text: str) -> Any:
    try:
        value = json.loads(text)
        # JSON can spell half a character, which no database stores.
        json.dumps(value, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise ValidationError(f"This is not valid JSON: {error}.") from None
    return value


@dataclass(frozen=True)
class InputFile:
    name: str
    data: bytes = field(repr=False)

    @classmethod
    def from_stream(cls, name: str, stream: IO[bytes]) -> Self:
        data = stream.read(SIZE_LIMIT + 1)
        check_size(name, len(data))
        return cls(name, data)

    @classmethod
    def from_path(cls, path: Path | str) -> Self:
        path = Path(path)
        try:
            check_size(path.name, path.stat().st_size)
            with path.open("rb") as stream:
                return cls.from_stream(path.name, stream)
        except OSError as error:
            raise ValidationError(f"Cannot read {path}: {error.strerror}.") from None

    def text(self) -> str:
        # The options stop it judging text by its looks, which reads “éCLAIR” as “Ã©CLAIR”, or refuses it.
        decoded = from_bytes(
            self.data,
            cp_isolation=["utf_8", "utf_16", "cp1252"],
            steps=1,
            chunk_size=1,
            threshold=math.inf,
            preemptive_behaviour=False,
        ).best()
        if decoded is None:
            raise ValidationError(f"{self.name} cannot be read as text. Save it as UTF-8.")
        return str(decoded)

    @property
    def is_zip(self) -> bool:
        """True of .xlsx workbooks too."""
        return self.data.startswith(b"PK\x03\x04")

    def members(self) -> dict[str, int]:
        """The path and unpacked size of each file in this zip."""
        with self._archive() as archive:
            return {member.filename: member.file_size for member in archive.infolist() if not member.is_dir()}

    def member(self, path: str) -> Self:
        """One file of this zip, named without its folders."""
        with self._archive() as archive:
            check_size(f"Unpacked, {path}", archive.getinfo(path).file_size)
            return type(self)(PurePosixPath(path).name, archive.read(path))

    @contextmanager
    def _archive(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                yield archive
        # RuntimeError is how zipfile reports a password or an unknown compression.
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
            raise ValidationError(f"{self.name} is damaged, cut short or locked with a password.") from None
