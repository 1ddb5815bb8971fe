"""CSL-JSON."""

import re
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError

from common.imports.files import json_items, parse_json
from evidence.importers.references.names import in_reading_order, names_in_cell
from evidence.importers.references.reference import Reference, first

START = re.compile(r'^[ \t]*(?:\[\s*[{\]]|\{\s*")', re.MULTILINE)
_NAME = ("given", "dropping-particle", "non-dropping-particle", "family", "suffix")
_CHAPTERS = ("chapter", "book-chapter", "entry-encyclopedia")


def entries(text: str) -> Iterator[object]:
    return json_items(text)


def read(text: str) -> Iterator[Reference]:
    content = parse_json(text)
    items = content.get("items", [content]) if isinstance(content, dict) else content
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValidationError("CSL-JSON is a list of objects, one for each reference.")
    for number, item in enumerate(items, 1):
        item = {name.lower(): value for name, value in item.items()}
        fields = {name: _text(value) for name, value in item.items()}
        yield Reference(
            place=f"Item {number}",
            title=_title(first(fields, "title"), first(fields, "subtitle")),
            # A preprint names its server as its institution, and the server's owner as its publisher.
            publisher=first(fields, "container-title", "institution", "publisher", "authority"),
            authors=_authors(item.get("author")),
            dates=[_date(item.get("issued"))],
            urls=[first(fields, "url")],
            doi=first(fields, "doi"),
            mentions=[first(fields, name) for name in ("number", "container-title")],
            case_number=first(fields, "number") if fields.get("type") == "legal_case" else "",
            is_chapter=fields.get("type") in _CHAPTERS,
            abstract=first(fields, "abstract"),
        )


def _title(title: str, subtitle: str) -> str:
    return f"{title}: {subtitle}" if title and subtitle not in title else title


def _authors(authors: Any) -> list[str]:
    if isinstance(authors, str):
        return names_in_cell(authors)
    return [_name(each) for each in (authors if isinstance(authors, list) else [authors])]


def _name(author: Any) -> str:
    """A body has a `literal` name, which Crossref calls `name`."""
    if not isinstance(author, dict):
        return in_reading_order(_text(author))
    parts = {part: _text(text) for part, text in author.items()}
    # A particle such as d' joins the name that follows it.
    words = [parts[part] + ("" if parts[part][-1] in "'’-" else " ") for part in _NAME if parts.get(part)]
    return first(parts, "literal") or "".join(words) or first(parts, "name")


def _text(value: Any) -> str:
    """Crossref wraps titles in a list, and gives each institution as an object."""
    match value:
        case [str(text), *_] | str(text) | [{"name": str(text)}, *_] | {"name": str(text)}:
            return text
        case int() | float():
            return str(value).removesuffix(".0")
    return ""


def _date(issued: Any) -> str:
    """Of a range, its start."""
    match issued:
        case {"date-parts": [list(parts), *_]}:
            return "-".join(filter(None, map(_text, parts)))
        case {"raw": text} | {"literal": text}:
            return _text(text)
    return _text(issued)
