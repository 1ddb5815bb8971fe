"""Offering one of the starter's records: as a new draft, or as a correction to the one on file."""

from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Q, QuerySet

from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.importers.starter.corrections import offer_new_text, starters_edition, untold_correction
from evidence.importers.starter.files import Entry
from evidence.importers.starter.results import Offer, Result
from evidence.importers.starter.rows import Names, citing, fields_of, links_of, source_of
from evidence.models import Act, Citation, Contributor, CorrectionState, EditionState, Record, Source, StarterOffer
from evidence.sources.matching import on_file

Row = TypeVar("Row", Record, Source)


def offer_record(slug: str, entry: Entry, names: Names, author: Contributor) -> Offer:
    offers, fingerprint = StarterOffer.objects.filter(name=slug), fingerprint_of(entry)
    if offers.filter(fingerprint=fingerprint).exists():
        return Offer(Result.UNCHANGED)
    record = _on_file(slug, entry, author)
    is_starters = record and record.acts.filter(kind=Act.Kind.DRAFTED, by=author).exists()
    if not is_starters and (record or offers.exists()):
        return Offer(Result.LEFT)
    is_untouched = not record or not record.acts.filter(~Q(by=author) | Q(kind=Act.Kind.PUBLISHED)).exists()
    base = starters_edition(record, author) if record and not is_untouched else None
    if record and not (is_untouched or base):
        untold = untold_correction(record, record.interpreted_on, entry)
        return Offer(
            Result.LEFT, obstacle=untold and f"It is your editors’ now, and the starter’s was corrected: {untold}"
        )
    try:
        fields, links = fields_of(entry, names, author), links_of(entry, names)
        fields["follows"] = _called(entry["follows"]).get() if "follows" in entry else None
    except ObjectDoesNotExist:
        return Offer(Result.WAITING, has_more=True)

    if record and base:
        version = _with(Record.objects.get(pk=record.pk), fields)
        result = offer_new_text(base, entry, version, links | _cited(entry, author), author)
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
    return Offer(result)


def on_their_way(author: Contributor) -> set[str]:
    """The starter's records of which an edition, or new text, waits to be published."""
    offered = Q(record__corrections__by=author, record__corrections__state=CorrectionState.WAITING)
    # Accepting gives the working copy a public note, and publishing takes it off.
    accepted = Q(record__corrections__by=author, record__corrections__state=CorrectionState.ACCEPTED)
    waits = offered | (accepted & Q(record__next_note__gt="")) | Q(record__editions__state=EditionState.PENDING)
    return set(StarterOffer.objects.filter(waits).values_list("name", flat=True))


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


def _with(row: Row, fields: Entry) -> Row:
    for name, value in fields.items():
        setattr(row, name, value)
    return row


def _cited(entry: Entry, author: Contributor) -> dict[str, Any]:
    return citing(entry, [acts.add_source(source=source_of(row)) for row in entry["citations"]], author)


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
