"""Bringing the catalogue into line with a release, by writing only what differs."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from simple_history.utils import bulk_update_with_history
from tqdm import tqdm

from common.db.syncing import BATCH_SIZE, insert_rows, sync_rows
from common.imports.running import Outcome
from occupations.catalogue.finding import OCCUPATIONS, RELATED, REPORTED_TITLES, STATEMENTS, TABLES, TITLES
from occupations.catalogue.placing import CHANGE_REASON, place
from occupations.catalogue.reading import EntryRow, Release, StatementRow
from occupations.figures.loading import link_statements
from occupations.models import CatalogueFile, Entry, EntryTitle, Occupation, RelatedEntry, Statement
from occupations.models.task import link_awaited_statements
from occupations.signals import catalogue_changed, titles_changed

_NOUNS = {
    OCCUPATIONS: "occupations",
    STATEMENTS: "statements",
    TITLES: "job titles",
    REPORTED_TITLES: "reported titles",
    RELATED: "related occupations",
}


def load_release(release: Release) -> Outcome:
    outcome = Outcome(notes=[f"The O*NET database, release {release.name or 'not stated'}."])
    changed = set()
    for table in tqdm(TABLES, "Loading", unit="table", disable=None):
        if table not in release.tables:
            outcome.notes.append(f"There is no {table} file, so {_NOUNS[table]} stay as they are.")
            continue
        rows = release.tables[table]
        outcome.counts[_NOUNS[table]] = len(rows)
        changes = _load(table, rows)
        outcome.counts.update({f"{_NOUNS[table]} {how}": count for how, count in changes.items()})
        if any(changes.values()):
            changed.add(table)
        if not CatalogueFile.objects.filter(table=table, release=release.name).exists():
            CatalogueFile.objects.update_or_create(table=table, defaults={"release": release.name})
    link_statements()
    link_awaited_statements()
    if changed & {OCCUPATIONS, STATEMENTS}:
        catalogue_changed.send(Entry)
    if changed & {OCCUPATIONS, STATEMENTS, TITLES, REPORTED_TITLES}:
        titles_changed.send(Entry)

    for (table, code), count in release.strays.items():
        outcome.notes.append(f"{code} is not in {OCCUPATIONS}. Rows of {table} left out for it: {count}.")
        outcome.counts["rows left out"] += count
    return outcome


def _load(table: str, rows: list[Any]) -> Mapping[str, int]:
    if table == OCCUPATIONS:
        return _load_entries(rows)
    ids = dict(Entry.objects.values_list("code", "pk"))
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
