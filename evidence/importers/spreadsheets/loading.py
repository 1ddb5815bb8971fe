"""Adding a spreadsheet's rows to the register, as drafts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError

from common.db.locking import register_lock
from common.imports.files import InputFile
from common.imports.runs import ImportReport, Problems
from common.imports.tables import Table, read_every_sheet
from common.slugs import free_slug
from evidence import acts
from evidence.dates import PartialDate
from evidence.importers.references.loading import remarks
from evidence.importers.spreadsheets.drafts import Draft, DraftReader
from evidence.importers.spreadsheets.headings import LAYOUT, unread_columns, with_source_columns
from evidence.importers.spreadsheets.matching import IMPORTED_AS, Register, differences, without_repeats
from evidence.models import Citation, Contributor, Record, Source
from evidence.records.repeats import Event, Repeats
from evidence.records.snapshots import LINKS
from evidence.sources.matching import Holdings, Match

CITED_TWICE = "A source that a row gives twice is cited once, with its first tier"


def read_records(file: InputFile) -> Table:
    return with_source_columns(read_every_sheet(file, LAYOUT))


@register_lock()
def import_records(table: Table, *, by: Contributor, day_first: bool | None = None) -> ImportReport:
    """Add a draft for each row that is not yet on file. `by` becomes their writer, and verifies nothing."""
    with Problems() as problems:
        for place, fault in table.faults:
            problems.add(place, fault)
        reader = DraftReader(table, problems, day_first)
        drafts = without_repeats([reader.read(row) for row in table.rows], problems)
        register = Register(drafts)
        matched = [(draft, register.match(draft)) for draft in drafts]
        new = [draft for draft, pk in matched if pk is None]
        _name_and_link(new, register, problems)

    counts = {"drafts added": len(new), "already on file": len(drafts) - len(new), "sources added": 0}
    report = ImportReport(Counter(counts))
    if repeats := len(table.rows) - len(drafts):
        report.counts["repeated rows"] = repeats
    _list_rows(matched, register, report)
    _cite(new, report)
    report.notes += _likely_repeats(new)
    acts.add_drafts(drafts=new, by=by)
    report.notes += [*_assumptions(new), *unread_columns(table)]
    return report


def _name_and_link(drafts: Sequence[Draft], register: Register, problems: Problems) -> None:
    for draft in drafts:
        record = draft.record
        if not record.slug:
            record.slug = record.automatic_slug = free_slug(record.headline, is_taken=register.is_taken)
        register.add(record)
        draft.note = IMPORTED_AS + record.headline
    # Only now, since a row may follow one further down.
    for draft in drafts:
        if draft.relation and draft.earlier_record:
            with problems.at(draft.row.place("earlier_record")):
                _link(draft, register.find(draft.earlier_record))


def _link(draft: Draft, earlier: int | Record) -> None:
    if earlier is draft.record:
        raise ValidationError("A record cannot follow itself. Choose an earlier one.")
    draft.record.relation = draft.relation
    if isinstance(earlier, Record):
        draft.follows = earlier
    else:
        draft.record.follows_id = earlier


def _list_rows(matched: Sequence[tuple[Draft, int | None]], register: Register, report: ImportReport) -> None:
    with_links = Record.objects.prefetch_related("occupations", *LINKS)
    records = with_links.in_bulk([pk for _, pk in matched if pk])
    sources = [each.source for draft, pk in matched if pk for each in draft.citations]
    holdings = Holdings.around_all(sources) if sources else Holdings([], [])
    for draft, pk in matched:
        place = draft.row.place()
        if pk is None:
            report.items.append((place, draft.record.headline, _summary(draft)))
            continue
        record = records[pk]
        report.items.append((place, draft.record.headline, f"already on file as {record.slug}"))
        report.details[place] = [_described(each, "as the row gives it") for each in draft.citations]
        if columns := ", ".join(differences(draft, record, register, holdings)):
            report.notes.append(f"{place} differs from {record.slug} in {columns}. The record stays as it is.")


def _cite(drafts: Sequence[Draft], report: ImportReport) -> None:
    """Add the new sources, and have each citation and measure name the one that is then on file."""
    matches = iter(acts.add_sources(sources=[each.source for draft in drafts for each in draft.citations]))
    for draft in drafts:
        place, cited = draft.row.place(), dict[int, Citation]()
        for citation in draft.citations:
            source, match = citation.source, next(matches)
            report.counts["sources added"] += not match.same
            report.notes += [f"{place}: {remark}" for remark in remarks(source, match)]
            _use(draft, citation, match)
            report.details.setdefault(place, []).append(
                _described(citation, "already on file" if match.same else "new")
            )
            if (first := cited.setdefault(citation.source.pk, citation)) is not citation:
                first.read = "\n\n".join(dict.fromkeys(filter(None, [first.read, citation.read])))
                draft.assumptions.add(CITED_TWICE)
        draft.citations = list(cited.values())


def _likely_repeats(drafts: Sequence[Draft]) -> Iterator[str]:
    repeats = Repeats({each.source.pk for draft in drafts for each in draft.citations})
    for draft in drafts:
        for headline in repeats.of(Event.of(draft.record), [each.source.pk for each in draft.citations]):
            yield f"{draft.row.place()} may repeat “{headline}”, which is already on file."


def _use(draft: Draft, citation: Citation, match: Match) -> None:
    """A new source is assigned again too, now that it has an id."""
    source = match.same or citation.source
    for measure in draft.measures:
        if measure.source is citation.source:
            measure.source = source
    citation.source = source


def _described(citation: Citation, fate: str) -> str:
    source: Source = citation.source
    parts = dict.fromkeys([str(source), source.identifier, source.url, citation.tier])
    return f"Source: {', '.join(filter(None, parts))}; {fate}"


def _summary(draft: Draft) -> str:
    """Enough for the uploader to see that the row was read as it was meant."""
    record = draft.record
    period = " to ".join(PartialDate(day).label for day in (record.event_date, record.event_end) if day)
    parts = ("new draft", record.stage, period, *record.countries, *dict.fromkeys(draft.occupations))
    return ", ".join(str(part) for part in parts if part)


def _assumptions(drafts: Sequence[Draft]) -> Iterator[str]:
    rows = defaultdict(list)
    for draft in drafts:
        for assumption in sorted(draft.assumptions):
            rows[assumption].append(f"{draft.row.number} of “{draft.row.sheet}”".removesuffix(" of “”"))
    for assumption, numbers in rows.items():
        more = f" and {len(numbers) - 10:,} more" if numbers[10:] else ""
        yield f"{assumption} (row {', '.join(numbers[:10])}{more})."
