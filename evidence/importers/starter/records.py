"""Offering one of the starter's records: as a new draft, or as a correction to the one on file."""

from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Q, QuerySet

from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.acts.links import tidy_text
from evidence.importers.starter.files import Entry
from evidence.importers.starter.results import Result
from evidence.importers.starter.rows import Names, citing, fields_of, links_of, source_of
from evidence.models import (
    Act,
    Citation,
    Contributor,
    EditionKind,
    Record,
    Source,
    StarterOffer,
)
from evidence.records.snapshots import Snapshot
from evidence.sources.matching import on_file

# The public note where a file gives no `correction`.
UPDATE = "Adds detail, such as the countries, the period and where each figure comes from. The finding is unchanged."
_AUTHORS = Source._meta.get_field("authors")
Row = TypeVar("Row", Record, Source)


def offer_record(slug: str, entry: Entry, names: Names, author: Contributor) -> Result:
    offers, fingerprint = StarterOffer.objects.filter(name=slug), fingerprint_of(entry)
    if offers.filter(fingerprint=fingerprint).exists():
        return Result.UNCHANGED
    record = _on_file(slug, entry, author)
    is_starters = record and record.acts.filter(kind=Act.Kind.DRAFTED, by=author).exists()
    if not is_starters and (record or offers.exists()):
        return Result.LEFT
    is_untouched = not record or not record.acts.filter(~Q(by=author) | Q(kind=Act.Kind.PUBLISHED)).exists()
    try:
        fields, links = fields_of(entry, names, author), links_of(entry, names)
        fields["follows"] = _called(entry["follows"]).get() if "follows" in entry else None
    except ObjectDoesNotExist:
        return Result.WAITING

    if record and not is_untouched:
        result = _correct(
            record, fields, links | _with_authors(_cited(entry, author), entry), entry.get("correction", ""), author
        )
    else:
        result = Result.UPDATED if record else Result.OFFERED
        record = record or Record(slug=slug)
        _refresh_sources(record, entry, author)
        if not acts.save_draft(record=_with(record, fields), by=author, **links, **_cited(entry, author)):
            result = Result.UNCHANGED
        if entry["state"] != "draft":
            acts.submit(record=record, by=author)
    if not record.look_for:
        acts.note_where_to_look(record=record, hint=entry.get("look_for", ""))
    StarterOffer.objects.create(name=slug, fingerprint=fingerprint, record=record)
    return result


def _on_file(slug: str, entry: Entry, author: Contributor) -> Record | None:
    """An editor may have changed its address before it was ever published."""
    records = Record.objects.order_by("pk")
    drafted = records.filter(acts__kind=Act.Kind.DRAFTED, acts__by=author)
    offered = StarterOffer.objects.filter(record__isnull=False)
    return (
        records.filter(pk__in=offered.filter(name=slug).values("record")).first()
        or _called(slug).first()
        or drafted.exclude(pk__in=offered.values("record")).filter(headline=entry["headline"]).first()
    )


def _correct(record: Record, fields: Entry, links: dict[str, Any], note: str, author: Contributor) -> Result:
    links["occupations"] = [occupation.pk for occupation in links["occupations"]]
    present = Snapshot.of(record)
    version = _with(Record.objects.get(pk=record.pk), fields)
    for row in (version, *links["citations"], *links["findings"], *links["measures"]):
        tidy_text(row)
    version.clean_fields()
    if (snapshot := Snapshot.from_rows(version, **links)) == present:
        return Result.UNCHANGED
    acts.offer_correction(
        record=record,
        snapshot=snapshot,
        public_note=note or UPDATE,
        kind=EditionKind.CORRECTION if note else EditionKind.UPDATE,
        # The starter has seen only its own edition, so accepting this must not undo an editor's later ones.
        based_on=record.editions.filter(submitted_by=author).last_published(),
        by=author,
    )
    return Result.CORRECTED


def _with(row: Row, fields: Entry) -> Row:
    for name, value in fields.items():
        setattr(row, name, value)
    return row


def _cited(entry: Entry, author: Contributor) -> dict[str, Any]:
    return citing(entry, [acts.add_source(source=source_of(row)) for row in entry["citations"]], author)


def _with_authors(cited: dict[str, Any], entry: Entry) -> dict[str, Any]:
    """Unsaved: a source that lacks the file's authors gets them when an editor accepts the correction."""
    for citation, row in zip(cited["citations"], entry["citations"], strict=True):
        citation.source.authors = citation.source.authors or _AUTHORS.clean(row.get("authors"), None)
    return cited


def _refresh_sources(record: Record, entry: Entry, author: Contributor) -> None:
    """A source that only this untouched record cites is the starter's own to correct."""
    for row in entry["citations"] if record.pk else []:
        source = on_file(described := source_of(row))
        if source and list(Citation.objects.filter(source=source).values_list("record", flat=True)) == [record.pk]:
            acts.save_source(source=_with(source, described.details() | _kept(source, row)), by=author)


def _kept(source: Source, row: Entry) -> Entry:
    return {} if "authors" in row else {"authors": source.authors}


def _called(slug: str) -> QuerySet[Record]:
    return Record.objects.filter(Q(slug=slug) | Q(slugs__slug=slug)).distinct()
