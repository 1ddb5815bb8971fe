"""The format that the export writes and the import reads."""

import json
import re
from collections.abc import Iterable

from common.db.codes import CodesField
from evidence.dates import PartialDateField
from evidence.models import Source
from evidence.records.plain_fields import LOOKED_UP, MEASURE, RECORD_FIELDS, in_order

# Column, and the field of the record or source that it holds.
RECORD_TEXT = {"slug": "slug"} | {
    column: field.name for column, field in RECORD_FIELDS.items() if not isinstance(field, CodesField)
}
SOURCE_TEXT = {f"source_{name}": name for name in Source.DETAILS if name not in ("title_reconstructed", "authors")}
# The first citation fills these columns. `more_sources` is a JSON list of the others, under the same names.
CITATION = (*SOURCE_TEXT, "source_title_reconstructed", "source_tier", "source_read", "opened", "source_authors")
CONTENT = (
    *("slug", *RECORD_FIELDS, "stage", "technology", "occupations", "tasks", "bearings", "findings"),
    *("relation", "earlier_record", *CITATION, "more_sources", "measures"),
)
_ORDER = (
    *("slug", "headline", "stage", "technology", "event_date", "reported_date", "occupations", "tasks", "bearings"),
    *("region", "interested_party", "applies", "means", "not_shown", "check", "relation", "earlier_record"),
    *("source_title", "source_publisher", "source_published", "source_url", "source_identifier", "source_archive_url"),
    *("source_title_reconstructed", "source_tier", "source_read", "more_sources", "source_verified_by"),
    *("source_verified_on", "source_retraction", "interpreted_by", "interpreted_on", "cosigned_by", "tier"),
    *("assessment", "notices", "later_records", "status", "edition", "published_at", "url", "event_end", "countries"),
    *("scope", "groups", "findings", "opened", "measures", "drafted_by", "approved_by", "unreviewed"),
    *("interpretation_entered_by", "source_verification_entered_by", "design", "source_authors"),
    *("reviewed", "reviewed_by", "reviewer_read_sources"),
)
COLUMNS = in_order(_ORDER, CONTENT)
# Written for readers and never read back: nobody signs, publishes or retracts anything by filling in a cell.
PROVENANCE = set(COLUMNS) - set(CONTENT)
CITATION_PROVENANCE = {column for column in PROVENANCE if column.startswith("source_")}
DATES = (*(name for name, field in RECORD_FIELDS.items() if isinstance(field, PartialDateField)), "source_published")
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
        {name: part for name in (*MEASURE, *LOOKED_UP) if (part := getattr(measure, name)) not in (None, "")}
        | {"source": number}
        for number, measure in measures
    ]
    return json.dumps(entries, ensure_ascii=False, default=str) if entries else ""
