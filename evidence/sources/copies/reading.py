"""From a file's bytes to a document, or to the reason why they give no copy. Never call these under the lock."""

import re
from collections.abc import Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.text import normalize_newlines

from common import child_process
from common.imports.files import MEGABYTE
from common.prose import without_controls
from evidence.models import CopyKind, CopyOrigin
from evidence.sources.copies import walls
from evidence.sources.copies.documents import FILE_LIMIT, Document, Metadata, NoCopyError, Page
from evidence.sources.copies.parsed import Pdf, WebPage

# Characters. A 300-page report has about one million.
TEXT_LIMIT = 10_000_000
TOO_LARGE = f"it is larger than the limit of {FILE_LIMIT // MEGABYTE} MB"
_ARXIV_STAMP = re.compile(r"^(arXiv:\S+?\d)(v\d{1,4}) +\[[\w.-]+\] +\d", re.MULTILINE)
# As working papers say it, on their title page.
_REVISION = re.compile(
    r"\b(?i:(?:last )?revised|this (?:version|draft)):? ((?:\d\d? )?[A-Z][a-z]{2,8}\.? (?:\d\d?,? )?\d{4})\b"
)


def read_upload(file: "UploadedFile[bytes]") -> Document:
    file.seek(0)
    data = file.read(FILE_LIMIT + 1)
    return as_document(parse(data), data, CopyOrigin.UPLOADED)


def read_pasted(text: str) -> Document:
    """An editor has seen it, so it is taken to be the document whatever it says."""
    if not (text := _plain(text)):
        raise NoCopyError("it has no text")
    return Document(origin=CopyOrigin.PASTED, kind=CopyKind.TEXT, data=text.encode(), pages=[Page(text)])


def parse(data: bytes) -> Pdf | WebPage:
    """By what it holds, since names and content types are often wrong."""
    if len(data) > FILE_LIMIT:
        raise NoCopyError(TOO_LARGE)
    parser = "pdfs" if re.match(rb"[^<]{0,1024}?%PDF-", data) else "web_pages"
    try:
        parsed: Pdf | WebPage = child_process.run(f"{__package__}.{parser}:parse", data)
    except child_process.UnreadableError as error:
        raise NoCopyError(str(error)) from None
    if sum(map(len, parsed.pages if isinstance(parsed, Pdf) else (parsed.article, parsed.rest))) > TEXT_LIMIT:
        raise NoCopyError(f"it has over {TEXT_LIMIT:,} characters of text")
    return parsed


def as_document(
    parsed: Pdf | WebPage, data: bytes, origin: CopyOrigin, trail: Sequence[str] = (), titles: Sequence[str] = ()
) -> Document:
    """`trail` has the addresses that led to it, and `titles` what it is cited as."""
    metadata = metadata_from(parsed.metadata)
    if isinstance(parsed, Pdf):
        pages = [Page(_plain(text)) for text in parsed.pages]
        stamp, revision = _ARXIV_STAMP.search(pages[0].text), _REVISION.search(" ".join(pages[0].text.split()))
        version = stamp[2] if stamp else revision[1] if revision else ""
        metadata = metadata._replace(identifier=stamp[1] if stamp else "")
        return Document(origin=origin, kind=CopyKind.PDF, data=data, pages=pages, metadata=metadata, version=version)
    if cause := walls.why_walled(parsed, trail, titles):
        # Any other wall describes itself, and not the document.
        raise NoCopyError(_plain(cause), metadata=metadata if cause in (walls.PAYWALL, walls.SHELL) else None)
    pages = [Page(_plain(parsed.article)), *([Page(_plain(parsed.rest), is_rest=True)] if parsed.rest else [])]
    kind, is_abstract = CopyKind.PAGE if parsed.is_markup else CopyKind.TEXT, walls.is_abstract(parsed)
    return Document(origin=origin, kind=kind, data=data, pages=pages, metadata=metadata, is_abstract=is_abstract)


def metadata_from(said: dict[str, Any]) -> Metadata:
    lines: dict[str, Any] = {name: _line(text) for name, text in said.items() if name != "authors"}
    return Metadata(**lines, authors=[name for name in map(_line, said.get("authors", ())) if name])


def _line(text: str) -> str:
    return " ".join(_plain(text).split())


def _plain(text: str) -> str:
    """With nothing that a database refuses, or that would make it read otherwise than it is stored."""
    return without_controls(normalize_newlines(text)).replace("\0", "").encode(errors="replace").decode().strip()
