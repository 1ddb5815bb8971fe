"""A document that has been fetched or handed in, and read, but is not yet kept as a copy."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from common.imports.files import MEGABYTE
from evidence.models import CopyKind, CopyOrigin

FILE_LIMIT = 50 * MEGABYTE


class Page(NamedTuple):
    text: str
    # Of a web page, what is not its article: tables, captions, menus.
    is_rest: bool = False


class Metadata(NamedTuple):
    """What a document says of itself. Any of it may be empty, and none of it has been checked."""

    title: str = ""
    publisher: str = ""
    # 2024, 2024-03 or 2024-03-15.
    published: str = ""
    authors: Sequence[str] = ()
    # As `doi:10.…` or `arXiv:…`.
    identifier: str = ""


@dataclass(frozen=True, kw_only=True)
class Document:
    origin: CopyOrigin
    kind: CopyKind
    data: bytes = field(repr=False)
    pages: Sequence[Page] = field(repr=False)
    metadata: Metadata = field(default_factory=Metadata)
    url: str = ""
    is_abstract: bool = False
    version: str = ""

    @property
    def text_hash(self) -> str:
        return hashlib.sha256(json.dumps(self.pages).encode()).hexdigest()


class NoCopyError(Exception):
    """`reason` ends a sentence that begins “No copy:”. A page behind a paywall may still give its `metadata`."""

    def __init__(self, reason: str, *, may_pass: bool = False, metadata: Metadata | None = None) -> None:
        super().__init__(f"No copy: {reason}.")
        self.reason, self.may_pass, self.metadata = reason, may_pass, metadata or Metadata()
