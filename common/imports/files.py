"""A file to import, wherever it came from: a path, an upload, a download or a zip."""

import io
import json
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from charset_normalizer import from_bytes
from django.core.exceptions import ValidationError

MEGABYTE = 1024 * 1024
SIZE_LIMIT = 100 * MEGABYTE
UPLOAD_LIMIT = 10 * MEGABYTE
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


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
    # Empty unless the user has named it.
    encoding: str = ""
    unpacked_limit: int = SIZE_LIMIT
    # What reading the file had to assume or pass over, for the user to see.
    notes: list[str] = field(default_factory=list, compare=False)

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

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def text(self) -> str:
        if self.encoding:
            return self._text_as_named()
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
            raise ValidationError(f"{self.name} cannot be read as text. Save it as UTF-8, or name its encoding.")
        text = str(decoded)
        if decoded.encoding != "utf_8" and not decoded.bom and not text.isascii():
            name = "Windows-1252" if decoded.encoding == "cp1252" else "UTF-16"
            self.note(
                f"{self.name} is not UTF-8, so it was read as {name}, which gives “{_sample(text)}”. If that looks "
                "wrong, name its encoding or save it as UTF-8."
            )
        return text

    def _text_as_named(self) -> str:
        try:
            # A few of Python's codecs can give half a character, which no database stores.
            return self.data.decode(self.encoding).encode().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = len(self.data[: error.start + 1].splitlines())
            raise ValidationError(f"Line {line} of {self.name} is not in the encoding {self.encoding}.") from None
        except (LookupError, ValueError):
            advice = "Use a name such as utf-8, cp1252 or mac-roman."
            raise ValidationError(f"“{self.encoding}” is not an encoding of text. {advice}") from None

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
            return replace(self, name=PurePosixPath(path).name, data=archive.read(path))

    @contextmanager
    def _archive(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                yield archive
        # RuntimeError is how zipfile reports a password or an unknown compression.
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
            raise ValidationError(f"{self.name} is damaged, cut short or locked with a password.") from None


def _sample(text: str) -> str:
    """The words around the first letter that depends on the encoding."""
    found = _NOT_ASCII.search(text)
    at = found.start() if found else 0
    before, after = text[max(at - 20, 0) : at + 1].splitlines()[-1][:-1], text[at : at + 40].splitlines()[0]
    return "".join(letter if letter.isprintable() else " " for letter in before + after).strip()
