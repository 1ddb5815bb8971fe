"""PubMed's own format, which it saves as .nbib or .txt."""

import re
from collections.abc import Iterator

from evidence.importers.references.names import in_reading_order
from evidence.importers.references.reference import Reference, first

START = re.compile(r"^[ \t]*PMID ?[-–—]\s*[0-9]+", re.MULTILINE)
# A tag is padded to four letters, and a long value runs on over indented lines.
_FIELD = re.compile(r"^[ \t]{0,3}([A-Z]{2,4})[ \xa0]{0,3}[-–—][ \xa0]", re.MULTILINE)
_DOI = re.compile(r"(\S+) \[doi\]")


def entries(text: str) -> Iterator[object]:
    return START.finditer(text)


def read(text: str) -> Iterator[Reference]:
    starts = [start.start() for start in START.finditer(text)]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1):
        _, *pieces = _FIELD.split(text[start:end])
        fields = [(tag, " ".join(value.split())) for tag, value in zip(pieces[::2], pieces[1::2], strict=True)]
        entry = dict(reversed(fields))
        dois = [found[1] for tag, value in fields if tag in ("LID", "AID") and (found := _DOI.fullmatch(value))]
        # Older entries have only the short form of a person's name. CN is a body's.
        person = "FAU" if "FAU" in entry else "AU"
        yield Reference(
            place=f"Entry {number}",
            # PubMed ends every title with a full stop of its own.
            title=first(entry, "TI", "BTI").removesuffix("."),
            publisher=first(entry, "JT", "TA", *(["BTI"] if "TI" in entry else []), "PB"),
            authors=[
                in_reading_order(name, is_person=True) if tag == person else name
                for tag, name in fields
                if tag in (person, "CN")
            ],
            dates=[entry.get("DP", "")],
            urls=[],
            doi=dois[0] if dois else "",
            case_number=f"PMID:{entry['PMID']}" if "PMID" in entry else "",
            is_chapter="TI" in entry and "BTI" in entry,
            abstract=entry.get("AB", ""),
        )
