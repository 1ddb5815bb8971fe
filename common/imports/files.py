"""A file to import, wherever it came from: a path, an upload, a download or a zip."""

import io
import json
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from django.core.exceptions import ValidationError

from common.imports import encodings

MEGABYTE = 1024 * 1024
SIZE_LIMIT = 100 * MEGABYTE
UPLOAD_LIMIT = 10 * MEGABYTE
_FENCED = re.compile(r"\s*+```\w*(\n.*\n)```\s*", re.DOTALL)
_JSON_LIST = re.compile(r'\A\s*\[|"items"\s*:\s*\[')
_JSON_MARK = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{},]')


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


def json_items(text: str) -> Iterator[int]:
    """Where each item of a JSON file's list begins. Nothing is built, so that they can be counted first."""
    if not (opening := _JSON_LIST.search(text)):
        return
    yield opening.end()
    depth = 0
    for mark in _JSON_MARK.finditer(text, opening.end()):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(mark[0], 0)
        if depth < 0:
            return
        if mark[0] == "," and not depth:
            yield mark.end()


@dataclass(frozen=True)
class Limits:
    # Rows of a table, references or drafts.
    entries: int | None = None
    unpacked: int = SIZE_LIMIT
    # What to say at the entry past the limit.
    refusal: str = ""


@dataclass(frozen=True)
class InputFile:
    name: str
    data: bytes = field(repr=False)
    # Empty unless the user has named it.
    encoding: str = ""
    limits: Limits = Limits()
    # How the user can name an encoding, where they can. `{}` stands for the likely one.
    encoding_advice: str = ""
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

    def check_entries(self, entries: Iterable[object]) -> None:
        """Looks no further than the one past the limit."""
        if self.limits.entries is not None:
            for _ in islice(entries, self.limits.entries, None):
                raise ValidationError(self.limits.refusal)

    def text(self) -> str:
        """With one way to end a line and to spell an accent, and without the fence that a chat puts around it."""
        text = self._decoded(self.encoding or self._assumed_encoding).replace("\r\n", "\n").replace("\r", "\n")
        return unicodedata.normalize("NFC", fenced[1] if (fenced := _FENCED.fullmatch(text)) else text)

    @cached_property
    def _assumed_encoding(self) -> str:
        likely = encodings.likely_encoding(self.data)
        if likely in encodings.UNICODE:
            return likely
        if likely is None:
            raise ValidationError(f"{self.name} cannot be read as text. Save it as UTF-8.")
        reading = encodings.sample(self.data, encodings.ASSUMED)
        if likely != encodings.ASSUMED:
            raise ValidationError(
                f"{self.name} is not UTF-8, and as Windows-1252 it reads “{reading}”. As {likely} it reads "
                f"“{encodings.sample(self.data, likely)}”. {self._advice(likely)}"
            )
        self.note(f"{self.name} is not UTF-8, so it was read as Windows-1252, which gives “{reading}”.")
        return likely

    def _advice(self, likely: str) -> str:
        naming = self.encoding_advice and f", or name its encoding {self.encoding_advice.format(likely)}"
        return f"Save it as UTF-8{naming}."

    def _decoded(self, encoding: str) -> str:
        try:
            # A few of Python's codecs can give half a character, which no database stores.
            return self.data.decode(encoding).encode().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = len(self.data[: error.start + 1].splitlines())
            raise ValidationError(f"Line {line} of {self.name} is not in the encoding {encoding}.") from None
        except (LookupError, ValueError):
            advice = "Use a name such as utf-8, cp1252 or mac-roman."
            raise ValidationError(f"“{encoding}” is not an encoding of text. {advice}") from None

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
