"""Which of a file's columns are read, and as what."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rapidfuzz import fuzz, process

from common.imports.tables import Layout, Row, Table, fold
from evidence.importers.spreadsheets.columns import COLUMNS, CONTENT, PROVENANCE
from evidence.records.plain_fields import RECORD_FIELDS

LAYOUT = Layout(
    required=["headline"],
    optional=COLUMNS,
    aliases={
        **{str(field.verbose_name): column for column, field in RECORD_FIELDS.items()},
        "evidence stage": "stage",
        "date": "event_date",
        "reported": "reported_date",
        "country": "countries",
        "group": "groups",
        "occupation": "occupations",
        "task": "tasks",
        "bearing": "bearings",
        "to_check": "check",
        "source": "source_title",
        "publisher": "source_publisher",
        "authors": "source_authors",
        "doi": "source_identifier",
        "link": "url",
        "source_opened": "opened",
    },
)
# In an export these describe the record's page. In anybody's own sheet they describe its source.
_OF_THE_SOURCE = {"url": "source_url", "tier": "source_tier"}
_SIGNATURES = ("source_verified_by", "source_verified_on", "interpreted_by", "interpreted_on", "cosigned_by")


def with_source_columns(table: Table) -> Table:
    return replace(table, rows=[_with_source_columns(row) for row in table.rows])


def _with_source_columns(row: Row) -> Row:
    if _is_export(row.positions) or row["url"].endswith(f"/records/{row['slug']}/"):
        return row
    meant = {ours: row.positions[theirs] for theirs, ours in _OF_THE_SOURCE.items() if theirs in row.positions}
    return replace(row, positions={**meant, **row.positions}) if meant else row


def _is_export(positions: Mapping[str, int]) -> bool:
    return "edition" in positions or "published_at" in positions


def unread_columns(table: Table) -> Iterator[str]:
    for heading in table.unknown_headings:
        nearest = process.extractOne(heading, CONTENT, scorer=fuzz.ratio, processor=fold, score_cutoff=70)
        yield f"The column “{heading}” is not read." + (f" Did you mean “{nearest[0]}”?" if nearest else "")
    own_rows = [row for row in table.rows if not _is_export(row.positions)]
    for heading in table.headings:
        column = LAYOUT.column(heading)
        if column in PROVENANCE and column not in _SIGNATURES and any(_is_unread(row, column) for row in own_rows):
            yield f"The column “{heading}” is not read: an export has it, but an import cannot set it."


def _is_unread(row: Row, column: str) -> bool:
    return bool(row[column]) and row.positions[column] != row.positions.get(_OF_THE_SOURCE.get(column, ""))
