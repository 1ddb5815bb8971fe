import re
from collections.abc import Iterator

import rispy
from django.core.exceptions import ValidationError

from evidence.references.reference import Reference, first

# Text pasted from a page or a word processor has its own kinds of space and dash.
_DASH = r"[ \xa0]{1,2}[-–—](?:[ \xa0]|$)"
START = re.compile(rf"^[ \t]*TY{_DASH}", re.MULTILINE)
_TAGGED = re.compile(rf"^[ \t]*([A-Z][A-Z0-9]){_DASH}", re.MULTILINE)
_TITLE = ("TI", "T1", "CT", "BT")
_PUBLISHER = ("JF", "JO", "T2", "PB", "JA", "J2")
_TAGS = ("TY", *_TITLE, *_PUBLISHER, "DA", "PY", "Y1", "DO", "UR", "L2", "AN", "M1", "SV")


def read(text: str) -> Iterator[Reference]:
    text = _TAGGED.sub(r"\1  - ", text)
    # Every tag is read as a list of lines, because each may repeat or run on. A URL may hold a semicolon.
    entries = rispy.loads(
        text,
        mapping={tag: tag for tag in _TAGS},
        list_tags=list(_TAGS[1:]),
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    # rispy passes over an entry that lacks its first or last line without a word.
    starts, ends = (len(re.findall(f"^{tag}  - ", text, re.MULTILINE)) for tag in ("TY", "ER"))
    if starts != ends:
        raise ValidationError(
            f"Entries begin with “TY  -” and end with “ER  -”, but {starts} begin and {ends} end. Is it cut short?"
        )
    for number, lines in enumerate(entries, 1):
        entry = {tag: " ".join(lines[tag]).strip() for tag in _TAGS[1:] if tag in lines}
        year, day = first(entry, "PY", "Y1"), entry.get("DA", "")
        yield Reference(
            place=f"Entry {number}",
            title=first(entry, *_TITLE),
            publisher=first(entry, *_PUBLISHER),
            # EndNote keeps “Mar 15” apart from its year, and databases put the day they indexed it in DA.
            dates=[day if year[:4] in day else f"{day} {year}" if day[:1].isalpha() else "", year],
            urls=[
                url for line in [*lines.get("UR", []), *lines.get("L2", [])] for url in re.split(r";\s*(?=http)", line)
            ],
            doi=lines.get("DO", [""])[0],
            mentions=[entry.get(tag, "") for tag in (*_PUBLISHER, "AN", "M1")],
            case_number=entry.get("SV", "") if lines["TY"] == "CASE" else "",
        )
