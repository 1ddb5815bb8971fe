"""Telling which rows are records that are already on file, and how they differ from them."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from rapidfuzz import fuzz, process

from common.imports.runs import Problems
from common.prose import tidy
from evidence.identity import words_key
from evidence.importers.spreadsheets.columns import CONTENT, RECORD_TEXT
from evidence.importers.spreadsheets.drafts import Draft
from evidence.models import Act, Edition, Record, RecordSlug, Source
from evidence.records.plain_fields import MEASURE
from evidence.sources.matching import Holdings

# Opens a draft's history, where it also lets a second import know the row after an editor has reworded it.
IMPORTED_AS = "Imported from a spreadsheet as: "
_FIELDS = dict(RECORD_TEXT, stage="stage_id", technology="technology_id", countries="countries", groups="groups")


class Register:
    """The records on file, by every slug and headline that they are known to have had."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        self.slugs_in_file = {draft.record.slug.casefold() for draft in drafts}
        slugs = [*RecordSlug.objects.values_list("slug", "record"), *Record.objects.values_list("slug", "pk")]
        imported = Act.objects.filter(kind=Act.Kind.DRAFTED, note__startswith=IMPORTED_AS)
        headlines = [
            *((note.removeprefix(IMPORTED_AS), pk) for note, pk in imported.values_list("note", "record")),
            *Edition.objects.published().values_list("headline", "record"),
            *Record.objects.order_by("-pk").values_list("headline", "pk"),
        ]
        # A record on file is held by its id, and a new one by itself.
        self.by_slug: dict[str, int | Record] = {slug.casefold(): pk for slug, pk in slugs}
        self.by_headline: dict[str, int | Record] = {words_key(headline): pk for headline, pk in headlines}
        self.named_in_file = {self.by_slug.get(slug) for slug in self.slugs_in_file}

    def match(self, draft: Draft) -> int | None:
        found = self.by_slug.get(draft.record.slug.casefold())
        if found is None:
            found = self.by_headline.get(words_key(draft.record.headline))
            # Two rows with their own slugs are two records, even under one headline.
            if draft.record.slug and found in self.named_in_file:
                return None
        return found if isinstance(found, int) else None

    def add(self, record: Record) -> None:
        self.by_slug[record.slug.casefold()] = self.by_headline[words_key(record.headline)] = record

    def is_taken(self, slug: str) -> bool:
        return slug in self.by_slug or slug in self.slugs_in_file

    def get(self, name: str) -> int | Record | None:
        return self.by_slug.get(name.casefold()) or self.by_headline.get(words_key(name))

    def find(self, name: str) -> int | Record:
        if found := self.get(name):
            return found
        nearest = process.extractOne(name.casefold(), list(self.by_slug), scorer=fuzz.ratio)
        raise ValidationError(f"“{name[:100]}” is not a record on file or in this file. The nearest is “{nearest[0]}”.")


def without_repeats(drafts: Sequence[Draft], problems: Problems) -> list[Draft]:
    seen: dict[tuple[str, str], Draft] = {}
    distinct = []
    for draft in drafts:
        keys = {"slug": draft.record.slug.casefold(), "headline": words_key(draft.record.headline)}
        column = "slug" if draft.record.slug else "headline"
        earlier = seen.get((column, keys[column]))
        if earlier is None or not draft.record.headline:
            seen |= dict.fromkeys(keys.items(), draft)
            distinct.append(draft)
        elif any(draft.row[name] != earlier.row[name] for name in CONTENT):
            advice = "Remove one, or give each a slug of its own."
            problems.add(draft.row.place(column), f"{earlier.row.place()} has this {column} too, and differs. {advice}")
    return distinct


def differences(draft: Draft, record: Record, register: Register, holdings: Holdings) -> list[str]:
    """The columns that are filled in, and say something other than the record does."""

    def on_file(source: Source) -> int | None:
        same = holdings.match(source).same
        return same.pk if same else None

    row, cited = draft.row, {each.source_id: each for each in record.citations.all()}
    given = {on_file(each.source): each for each in draft.citations}
    both = [(given[pk], cited[pk]) for pk in cited if pk in given]
    effects = {each.task_id: each.effect for each in record.bearings.all()}
    differs = {
        **{column: _text(draft.record, name) != _text(record, name) for column, name in _FIELDS.items()},
        "occupations": set(draft.occupations) != set(record.occupations.all()),
        "tasks": {each.task_id for each in draft.bearings} != effects.keys(),
        "bearings": any(effects.get(each.task_id, each.effect) != each.effect for each in draft.bearings),
        "findings": {(each.occupation_id, _text(each, "text")) for each in draft.findings}
        != {(each.occupation_id, each.text) for each in record.findings.all()},
        "relation": draft.relation != record.relation,
        "earlier_record": register.get(draft.earlier_record) != record.follows_id,
        **{
            column: any(_text(ours, name) not in ("", _text(theirs, name)) for ours, theirs in both)
            for column, name in (("source_tier", "tier"), ("source_read", "read"), ("opened", "opened"))
        },
        "measures": {(on_file(each.source), *(_text(each, name) for name in MEASURE)) for each in draft.measures}
        != {(each.source_id, *(_text(each, name) for name in MEASURE)) for each in record.measures.all()},
    }
    other_sources = bool(given) and given.keys() != cited.keys()
    return [*(column for column in differs if differs[column] and row[column]), *(["sources"] if other_sources else [])]


def _text(row: object, name: str) -> str:
    return tidy(str(getattr(row, name)))
