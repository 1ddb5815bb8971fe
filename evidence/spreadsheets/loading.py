"""Adding a spreadsheet's rows to the register, as drafts."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from rapidfuzz import fuzz, process

from common.db.locking import register_lock
from common.imports.files import InputFile
from common.imports.running import Outcome, Problems
from common.imports.tables import Layout, Table, fold, read_table
from common.slugs import free_slug
from evidence import acts
from evidence.dates import PartialDate
from evidence.duplicates import on_file
from evidence.models import Act, Citation, Contributor, Edition, Record, RecordSlug
from evidence.spreadsheets.columns import COLUMNS, CONTENT, RECORD_TEXT
from evidence.spreadsheets.drafts import Draft, DraftReader

LAYOUT = Layout(
    required=["headline"],
    optional=COLUMNS,
    aliases={
        "evidence stage": "stage",
        "date": "event_date",
        "reported": "reported_date",
        "occupation": "occupations",
        "task": "tasks",
        "bearing": "bearings",
        "where this applies": "applies",
        "what this means": "means",
        "what it does not yet show": "not_shown",
        "what you can check": "check",
        "to_check": "check",
        "source": "source_title",
        "publisher": "source_publisher",
        "doi": "source_identifier",
    },
)
# Opens a draft's history, where it also lets a second import know the row after an editor has reworded it.
IMPORTED_AS = "Imported from a spreadsheet as: "


def read_records(file: InputFile) -> Table:
    return read_table(file, LAYOUT)


@register_lock()
def import_records(table: Table, *, by: Contributor, day_first: bool | None = None) -> Outcome:
    """Add a draft for each row that is not yet on file. `by` becomes their writer, and verifies nothing."""
    with Problems() as problems:
        reader = DraftReader(table, problems, day_first)
        drafts = _without_repeats([reader.read(row) for row in table.rows], problems)

    outcome = Outcome(Counter({"drafts added": 0, "already on file": 0, "sources added": 0}))
    register = _Register(drafts)
    new = []
    for draft in drafts:
        if record := register.match(draft):
            outcome.counts["already on file"] += 1
            outcome.items.append((draft.row.place(), draft.record.headline, f"already on file as {record.slug}"))
            if columns := _differences(draft, record):
                outcome.notes.append(
                    f"{draft.row.place()} differs from {record.slug} in {columns}. The record stays as it is."
                )
        else:
            outcome.counts["drafts added"] += 1
            outcome.items.append((draft.row.place(), draft.record.headline, _summary(draft)))
            new.append(draft)
    if repeats := len(table.rows) - len(drafts):
        outcome.counts["repeated rows"] = repeats

    with Problems() as problems:
        for draft in new:
            with problems.at(draft.row.place()):
                _create(draft, register, outcome, by)
                register.add(draft.record)
        # Only now, since a row may follow one further down.
        for draft in new:
            with problems.at(draft.row.place("earlier_record")):
                if draft.relation and draft.record.pk:
                    _link(draft, register)
    outcome.notes += [*_assumptions(new), *_unread_columns(table)]
    return outcome


def _key(text: str) -> str:
    return " ".join(text.casefold().split())


class _Register:
    """The records on file, by every slug and headline that they are known to have had."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        self.slugs_in_file = {_key(draft.record.slug) for draft in drafts}
        slugs = [*RecordSlug.objects.values_list("slug", "record"), *Record.objects.values_list("slug", "pk")]
        imported = Act.objects.filter(kind=Act.Kind.DRAFTED, note__startswith=IMPORTED_AS)
        headlines = [
            *((note.removeprefix(IMPORTED_AS), pk) for note, pk in imported.values_list("note", "record")),
            *Edition.objects.published().values_list("headline", "record"),
            *Record.objects.order_by("-pk").values_list("headline", "pk"),
        ]
        self.by_slug = {_key(slug): pk for slug, pk in slugs}
        self.by_headline = {_key(headline): pk for headline, pk in headlines}
        self.named_in_file = {self.by_slug.get(slug) for slug in self.slugs_in_file}

    def match(self, draft: Draft) -> Record | None:
        pk = self.by_slug.get(_key(draft.record.slug))
        if pk is None:
            pk = self.by_headline.get(_key(draft.record.headline))
            # Two rows with their own slugs are two records, even under one headline.
            if draft.record.slug and pk in self.named_in_file:
                return None
        return Record.objects.get(pk=pk) if pk else None

    def add(self, record: Record) -> None:
        self.by_slug[_key(record.slug)] = self.by_headline[_key(record.headline)] = record.pk

    def is_taken(self, slug: str) -> bool:
        return slug in self.by_slug or slug in self.slugs_in_file

    def find(self, name: str) -> int:
        if pk := self.by_slug.get(_key(name)) or self.by_headline.get(_key(name)):
            return pk
        nearest = process.extractOne(_key(name), list(self.by_slug), scorer=fuzz.ratio)
        raise ValidationError(f"“{name[:100]}” is not a record on file or in this file. The nearest is “{nearest[0]}”.")


def _without_repeats(drafts: Sequence[Draft], problems: Problems) -> list[Draft]:
    seen: dict[tuple[str, str], Draft] = {}
    distinct = []
    for draft in drafts:
        column = "slug" if draft.record.slug else "headline"
        earlier = seen.get((column, _key(draft.row[column])))
        if earlier is None or not draft.record.headline:
            seen |= {(name, _key(draft.row[name])): draft for name in ("slug", "headline")}
            distinct.append(draft)
        elif any(draft.row[name] != earlier.row[name] for name in CONTENT):
            advice = "Remove one, or give each a slug of its own."
            problems.add(
                draft.row.place(column), f"Row {earlier.row.number} has this {column} too, and differs. {advice}"
            )
    return distinct


def _create(draft: Draft, register: _Register, outcome: Outcome, by: Contributor) -> None:
    citations: dict[int, Citation] = {}
    for citation in draft.citations:
        if existing := on_file(citation.source):
            citation.source = existing
        else:
            citation.source = acts.add_source(source=citation.source)
            outcome.counts["sources added"] += 1
        citations.setdefault(citation.source.pk, citation)
    record = draft.record
    record.slug = record.slug or free_slug(record.headline, is_taken=register.is_taken)
    acts.create_draft(
        record=record,
        occupations=draft.occupations,
        citations=citations.values(),
        bearings=draft.bearings,
        by=by,
        note=IMPORTED_AS + record.headline,
    )


def _link(draft: Draft, register: _Register) -> None:
    draft.record.follows_id, draft.record.relation = register.find(draft.earlier_record), draft.relation
    draft.record.validate_constraints()
    draft.record.save(update_fields=["follows", "relation"])


def _summary(draft: Draft) -> str:
    """Enough for the uploader to see that the row was read as it was meant."""
    record = draft.record
    day = record.event_date and PartialDate(record.event_date).label
    return ", ".join(str(part) for part in ("new draft", record.stage, day, *dict.fromkeys(draft.occupations)) if part)


def _differences(draft: Draft, record: Record) -> str:
    fields = {**RECORD_TEXT, "stage": "stage_id", "technology": "technology_id"}
    given = {column: getattr(draft.record, name) for column, name in fields.items()}
    return ", ".join(
        column for column, name in fields.items() if given[column] and given[column] != getattr(record, name)
    )


def _assumptions(drafts: Sequence[Draft]) -> list[str]:
    rows = defaultdict(list)
    for draft in drafts:
        for assumption in sorted(draft.assumptions):
            rows[assumption].append(str(draft.row.number))
    return [
        f"{assumption} (row {', '.join(numbers[:10])}{f' and {len(numbers) - 10:,} more' if numbers[10:] else ''})."
        for assumption, numbers in rows.items()
    ]


def _unread_columns(table: Table) -> list[str]:
    notes = []
    for heading in table.unknown_headings:
        nearest = process.extractOne(heading, CONTENT, scorer=fuzz.ratio, processor=fold, score_cutoff=70)
        notes.append(f"The column “{heading}” is not read." + (f" Did you mean “{nearest[0]}”?" if nearest else ""))
    return notes
