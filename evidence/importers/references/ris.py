import re
from collections.abc import Iterator, Mapping

import rispy
from django.core.exceptions import ValidationError

from evidence.importers.references.names import in_reading_order
from evidence.importers.references.reference import Reference, first, with_year

# Text pasted from a page or a word processor has its own kinds of space and dash.
_DASH = r"[ \xa0]{1,2}[-–—](?:[ \xa0]|$)"
START = re.compile(rf"^[ \t]*TY{_DASH}", re.MULTILINE)
_TAGGED = re.compile(rf"^[ \t]*([A-Z][A-Z0-9]){_DASH}", re.MULTILINE)
_TITLE = ("TI", "T1", "CT", "BT")
_PUBLISHER = ("JF", "JO", "T2", "PB", "JA", "J2")
_CHAPTERS = ("CHAP", "ECHAP", "ENCYC")
_END = re.compile(r"^ER  - .*", re.MULTILINE)
_TYPE = re.compile(r"^TY  - .*", re.MULTILINE)
_TAGS = ("TY", *_TITLE, *_PUBLISHER, "DA", "PY", "Y1", "DO", "UR", "L2", "AN", "M1", "SV", "AU", "A1", "AB", "N2")


def entries(text: str) -> Iterator[object]:
    return START.finditer(text)


def read(text: str) -> Iterator[Reference]:
    # Every tag is read as a list of lines, because each may repeat or run on. A URL may hold a semicolon.
    loaded = rispy.loads(
        _in_order(_TAGGED.sub(r"\1  - ", text)),
        mapping={tag: tag for tag in _TAGS},
        list_tags=list(_TAGS[1:]),
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    for number, lines in enumerate(loaded, 1):
        entry = {tag: " ".join(lines[tag]).strip() for tag in _TAGS[1:] if tag in lines}
        dates, notes = _dates(entry)
        yield Reference(
            place=f"Entry {number}",
            title=first(entry, *_TITLE),
            publisher=first(entry, *_PUBLISHER, *(["BT"] if first(entry, *_TITLE[:-1]) else [])),
            authors=[in_reading_order(name) for name in lines.get("AU") or lines.get("A1", [])],
            dates=dates,
            urls=[*lines.get("UR", []), *lines.get("L2", [])],
            doi=lines.get("DO", [""])[0],
            mentions=[entry.get(tag, "") for tag in (*_PUBLISHER, "AN", "M1")],
            case_number=entry.get("SV", "") if lines["TY"] == "CASE" else "",
            is_chapter=lines["TY"] in _CHAPTERS,
            abstract=first(entry, "AB", "N2"),
            notes=notes,
        )


def _in_order(text: str) -> str:
    """With each entry's type on its first line. rispy passes over what stands before that without a word."""
    *ended, rest = _END.split(text)
    if _TYPE.search(rest) or any(len(_TYPE.findall(entry)) != 1 for entry in ended):
        starts = len(_TYPE.findall(text))
        raise ValidationError(
            f"Entries begin with “TY  -” and end with “ER  -”, but {starts} begin and {len(ended)} end. "
            "Is it cut short?"
        )
    return "".join(f"{_TYPE.findall(entry)[0]}\n{_other_fields(entry)}\nER  - \n" for entry in ended)


def _other_fields(entry: str) -> str:
    """Without the untagged lines with which some databases head a file or number its entries."""
    return "".join(part[field.start() :] for part in _TYPE.split(entry) if (field := _TAGGED.search(part)))


def _dates(entry: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The dates, best first, and a note of one that is passed over."""
    year, primary = first(entry, "PY", "Y1"), entry.get("Y1", "")
    day = with_year(entry.get("DA", ""), year)
    others = [primary if primary.startswith(year[:4]) else "", year]
    if not day or year[:4] in day:
        return [day, *others], []
    # Publishers give the day that it went online in Y1, and that of its issue, which may be years later, in DA.
    if primary and "PY" in entry and year[:4].isdecimal() and any(str(int(year[:4]) + n) in day for n in (1, 2, 3)):
        return [day, *others], []
    return others, [f"“{day[:60]}” is not read: in another year than {year[:4]}, it may be when it was indexed."]
