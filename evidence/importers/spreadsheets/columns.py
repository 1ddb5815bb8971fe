"""The format that the export writes and the import reads."""

import json
import re
from collections.abc import Iterable

# Column, and the field of the record or source that it holds.
RECORD_TEXT = {
    "slug": "slug",
    "headline": "headline",
    "event_date": "event_date",
    "event_end": "event_end",
    "reported_date": "reported_date",
    "region": "region",
    "interested_party": "interested_party",
    "applies": "applies",
    "means": "means",
    "not_shown": "not_shown",
    "check": "to_check",
}
SOURCE_TEXT = {
    "source_title": "title",
    "source_publisher": "publisher",
    "source_published": "published",
    "source_url": "url",
    "source_identifier": "identifier",
    "source_archive_url": "archive_url",
}
# The first citation fills these columns. `more_sources` is a JSON list of the others, under the same names.
CITATION = (*SOURCE_TEXT, "source_title_reconstructed", "source_tier", "source_read", "opened")
MEASURE = ("value", "of", "where", "quote", "sample", "series", "number", "unit", "low", "high")
# A new column goes at the end of the file, so that a program that counts columns keeps working.
_LEADING = (
    *("slug", "headline", "stage", "technology", "event_date", "reported_date", "occupations", "tasks", "bearings"),
    *("region", "interested_party", "applies", "means", "not_shown", "check", "relation", "earlier_record"),
    *(column for column in CITATION if column != "opened"),
    "more_sources",
)
_TRAILING = ("event_end", "countries", "scope", "groups", "findings", "opened", "measures")
CONTENT = (*_LEADING, *_TRAILING)
# Written for readers and never read back: nobody signs, publishes or retracts anything by filling in a cell.
_OF_A_CITATION = ("source_verified_by", "source_verified_on", "source_retraction")
CITATION_PROVENANCE = (*_OF_A_CITATION, "source_verification_entered_by")
_STANDING = (
    *_OF_A_CITATION,
    *("interpreted_by", "interpreted_on", "cosigned_by", "tier", "assessment", "notices", "later_records"),
    *("status", "edition", "published_at", "url"),
)
_CREDIT = ("drafted_by", "approved_by", "unreviewed", "interpretation_entered_by", "source_verification_entered_by")
PROVENANCE = (*_STANDING, *_CREDIT)
COLUMNS = (*_LEADING, *_STANDING, *_TRAILING, *_CREDIT)
DATES = ("event_date", "event_end", "reported_date", "source_published")
LIST_SEPARATOR = "; "

# Apostrophes count too, or text that really began with one would lose it on the way back.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")


def defuse(text: str) -> str:
    """Behind an apostrophe, a spreadsheet shows what it would otherwise run."""
    return f"'{text}" if _FORMULA.match(text) else text


def as_written(cell: str) -> str:
    """The reverse of `defuse`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def findings_cell(findings: Iterable[tuple[str, str]]) -> str:
    """A line for each occupation's slug and its finding."""
    return "\n".join(f"{occupation}: {text}" for occupation, text in findings)


def measures_cell(measures: Iterable[tuple[int, object]]) -> str:
    """A JSON list. Each measure comes with the place of its source among the row's, counted from 1."""
    entries = [
        {name: part for name in MEASURE if (part := getattr(measure, name)) not in (None, "")} | {"source": number}
        for number, measure in measures
    ]
    return json.dumps(entries, ensure_ascii=False) if entries else ""
