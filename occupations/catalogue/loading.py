"""Bringing the catalogue into line with a release, by writing only what differs."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from simple_history.utils import bulk_update_with_history
from tqdm import tqdm

from common.db.syncing import BATCH_SIZE, insert_rows, sync_rows
from common.imports.runs import ImportReport
from occupations.catalogue.activities import link_activities, load_activities
from occupations.catalogue.entry_pages import CHANGE_REASON, place
from occupations.catalogue.parsing import EntryRow, Release, StatementRow
from occupations.catalogue.release_files import (
    ACTIVITIES,
    ENTRY_ZONES,
    FURTHER_TABLES,
    OCCUPATIONS,
    RELATED,
    REPORTED_TITLES,
    STATEMENT_ACTIVITIES,
    STATEMENTS,
    TABLES,
    TITLES,
    ZONES,
)
from occupations.figures.loading import link_statements
from occupations.models import CatalogueFile, Entry, EntryTitle, EntryZone, JobZone, Occupation, RelatedEntry, Statement
from occupations.models.task import link_awaited_statements
from occupations.signals import announce_titles, catalogue_changed

_NOUNS = {
    OCCUPATIONS: "occupations",
    STATEMENTS: "statements",
    TITLES: "job titles",
    REPORTED_TITLES: "reported titles",
    RELATED: "related occupations",
    ACTIVITIES: "work activities",
    STATEMENT_ACTIVITIES: "links to activities",
    ZONES: "job zones",
    ENTRY_ZONES: "links to zones",
}
# Activities and their links make sense only from one release.
_NEEDS = dict.fromkeys([ACTIVITIES, STATEMENT_ACTIVITIES], (ACTIVITIES, STATEMENT_ACTIVITIES))


def load_release(release: Release, *, on_new_titles: Callable[[], object] = announce_titles) -> ImportReport:
    report = ImportReport(notes=[f"The O*NET database, release {release.name or 'not stated'}."])
    changed = set()
    expected = {*TABLES, *release.tables, *CatalogueFile.objects.values_list("table", flat=True)}
    for table in tqdm((*TABLES, *FURTHER_TABLES), "Loading", unit="table", leave=False, disable=None):
        if absent := [each for each in _NEEDS.get(table, [table]) if each not in release.tables]:
            if table in expected:
                report.notes.append(f"There is no {absent[0]} file, so {_NOUNS[table]} stay as they are.")
            continue
        report.counts[_NOUNS[table]] = len(release.tables[table])
        changes = _load(table, release)
        report.counts.update({f"{_NOUNS[table]} {how}": count for how, count in changes.items()})
        if any(changes.values()):
            changed.add(table)
        if not CatalogueFile.objects.filter(table=table, release=release.name).exists():
            CatalogueFile.objects.update_or_create(table=table, defaults={"release": release.name})
    link_statements()
    link_awaited_statements()
    if changed & {OCCUPATIONS, STATEMENTS}:
        catalogue_changed.send(Entry)
    if changed & {OCCUPATIONS, STATEMENTS, TITLES, REPORTED_TITLES}:
        on_new_titles()

    for (table, code), count in release.strays.items():
        report.notes.append(f"{code} is not in {OCCUPATIONS}. Rows of {table} left out for it: {count}.")
        report.counts["rows left out"] += count
    return report


def _load(table: str, release: Release) -> Mapping[str, int]:
    rows = release.tables[table]
    if table == OCCUPATIONS:
        return _load_entries(rows)
    if table == ACTIVITIES:
        return load_activities(rows)
    if table == STATEMENT_ACTIVITIES:
        return link_activities(rows, release.tables[ACTIVITIES])
    if table == ZONES:
        return sync_rows(JobZone, ["number", "name", "education", "experience", "training"], rows)
    ids = dict(Entry.objects.values_list("code", "pk"))
    if table == ENTRY_ZONES:
        return sync_rows(EntryZone, ["entry_id", "number"], [(ids[row.code], row.number) for row in rows])
    if table == STATEMENTS:
        return _load_statements(rows, ids)
    if table == RELATED:
        related = [(ids[row.code], ids[row.other], row.rank) for row in rows]
        return sync_rows(RelatedEntry, ["entry_id", "other_id", "rank"], related)
    titles = [(ids[row.code], row.title, row.short_title) for row in rows]
    return sync_rows(EntryTitle, ["entry_id", "title", "short_title"], titles, reported=table == REPORTED_TITLES)


def _load_entries(rows: list[EntryRow]) -> Mapping[str, int]:
    stored = Entry.objects.in_bulk(field_name="code")
    _reword_pages(stored, rows)
    wanted = {row.code: {"title": row.title, "description": row.description} for row in rows}
    changed, counts = _revise(stored, wanted, wording={"title", "description"})
    new = [Entry(code=code, **values) for code, values in wanted.items() if code not in stored]
    place(new)
    Entry.objects.bulk_create(new)
    Entry.objects.bulk_update(changed, ["title", "description", "retired"], BATCH_SIZE)
    return counts


def _reword_pages(stored: Mapping[str, Entry], rows: list[EntryRow]) -> None:
    """Only a page that still has its entry's old words takes the new ones."""
    pages, reworded = Occupation.objects.filter(from_catalogue=True).in_bulk(), []
    for code, title, description in rows:
        entry = stored.get(code)
        page = pages.get(entry.occupation_id) if entry else None
        if entry and page and (page.title, page.summary) == (entry.title, entry.description) != (title, description):
            page.title, page.summary = title, description
            reworded.append(page)
    bulk_update_with_history(reworded, Occupation, ["title", "summary"], default_change_reason=CHANGE_REASON)


def _load_statements(rows: list[StatementRow], ids: Mapping[str, int]) -> Mapping[str, int]:
    wanted, order = {}, Counter[str]()
    for code, pk, text, kind in rows:
        order[code] += 1
        wanted[pk] = {"entry_id": ids[code], "text": text, "kind": kind, "order": order[code]}
    stored = Statement.objects.in_bulk()
    changed, counts = _revise(stored, wanted, wording={"text"})
    columns = ["entry_id", "text", "kind", "order", "retired"]
    new = [(pk, *values.values(), False) for pk, values in wanted.items() if pk not in stored]
    insert_rows(Statement, ["id", *columns], new)
    Statement.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=columns)
    return counts


def _revise(
    stored: Mapping[Any, Any], wanted: Mapping[Any, Mapping[str, object]], *, wording: set[str]
) -> tuple[list[Any], Counter[str]]:
    """Gives stored objects their wanted values and retires the rest. Returns the changed ones, unsaved, and counts."""
    changed, counts = [], Counter({"added": len(wanted.keys() - stored.keys()), "retired": 0, "reworded": 0})
    for key, old in stored.items():
        values = {**wanted.get(key, {}), "retired": key not in wanted}
        if differing := {name for name, value in values.items() if getattr(old, name) != value}:
            if "retired" in differing:
                counts["added" if old.retired else "retired"] += 1
            else:
                counts["reworded" if differing & wording else "reordered or reclassified"] += 1
            for name in differing:
                setattr(old, name, values[name])
            changed.append(old)
    return changed, counts
