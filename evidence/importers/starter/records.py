"""Offering one of the starter's records: as a new draft, or as a correction to the one on file."""

from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Q, QuerySet

from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.acts.links import tidy_text
from evidence.importers.starter.files import Entry
from evidence.importers.starter.results import Result
from evidence.models import (
    Act,
    Bearing,
    Citation,
    Contributor,
    EditionKind,
    Finding,
    Measure,
    Record,
    Source,
    Stage,
    StarterOffer,
    Technology,
)
from evidence.records.plain_fields import LATER_FIELDS, RECORD_FIELDS
from evidence.records.queues import unpublished_follow_ups
from evidence.records.snapshots import Snapshot
from evidence.sources.matching import on_file
from occupations.models import Occupation, Task

# The public note where a file gives no `correction`.
UPDATE = "Adds detail, such as the countries, the period and where each figure comes from. The finding is unchanged."
# A notice stays with its edition, so it must still be true once the later record is published.
AWAITED = "On this date, a later report on this event awaits review. It may change what this record shows."
_AUTHORS = Source._meta.get_field("authors")
Row = TypeVar("Row", Record, Source)


def load_record(slug: str, entry: Entry, author: Contributor) -> Result:
    """For the first run, when no record is on file. It goes as far as the file's `state` says."""
    try:
        fields, links = _fields(entry, author), _links(entry)
    except ObjectDoesNotExist:
        return Result.WAITING
    record = acts.create_draft(record=Record(slug=slug, **fields), by=author, **links, **_cited(entry, author))
    if entry["state"] != "draft":
        edition = acts.submit(record=record, by=author)
        if entry["state"] == "published":
            acts.publish(edition=edition, by=author)
    if record.follows and unpublished_follow_ups(record.follows).exists():
        _warn_readers(record.follows, author)
    StarterOffer.objects.create(name=slug, fingerprint=fingerprint_of(entry), record=record)
    return Result.OFFERED


def offer_record(slug: str, entry: Entry, author: Contributor) -> Result:
    offers, fingerprint = StarterOffer.objects.filter(name=slug), fingerprint_of(entry)
    if offers.filter(fingerprint=fingerprint).exists():
        return Result.UNCHANGED
    record = _on_file(slug, entry, author)
    is_starters = record and record.acts.filter(kind=Act.Kind.DRAFTED, by=author).exists()
    if not is_starters and (record or offers.exists()):
        return Result.LEFT
    is_untouched = not record or not record.acts.filter(~Q(by=author) | Q(kind=Act.Kind.PUBLISHED)).exists()
    try:
        fields, links = _fields(entry, author), _links(entry)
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
    StarterOffer.objects.create(name=slug, fingerprint=fingerprint, record=record)
    return result


def _warn_readers(record: Record, author: Contributor) -> None:
    if not record.acts.filter(kind=Act.Kind.NOTICE).exists():
        acts.add_notice(record=record, by=author, note=AWAITED)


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


def _fields(entry: Entry, author: Contributor) -> Entry:
    return {
        **{
            field.name: field.to_python(entry.get(name, field.get_default()))
            for name, field in RECORD_FIELDS.items()
            if name in entry or name not in LATER_FIELDS
        },
        "relation": entry.get("relation", ""),
        "stage": Stage.objects.get(slug=entry["stage"]),
        "technology": Technology.objects.get(slug=entry["technology"]),
        "follows": _called(entry["follows"]).get() if "follows" in entry else None,
        "interpreted_by": author,
        "interpretation_entered_by": None,
        "interpreted_on": entry["interpreted_on"],
    }


def _links(entry: Entry) -> dict[str, Any]:
    return {
        "occupations": [_occupation(slug) for slug in entry.get("occupations", [])],
        "bearings": [Bearing(task=_task(row["task"]), effect=row["effect"]) for row in entry.get("bearings", [])],
        "findings": [
            Finding(occupation=_occupation(row["occupation"]), text=row["text"]) for row in entry.get("findings", [])
        ],
    }


def _cited(entry: Entry, author: Contributor) -> dict[str, Any]:
    citations, measures = [], []
    for row in entry["citations"]:
        source = acts.add_source(source=_source(row))
        verified = {"verified_by": author, "verified_on": row["verified_on"]} if "verified_on" in row else {}
        citations.append(
            Citation(source=source, tier=row["tier"], read=row["read"], opened=row.get("opened", ""), **verified)
        )
        measures += [Measure(source=source, **measure) for measure in row.get("measures", [])]
    return {"citations": citations, "measures": measures}


def _with_authors(cited: dict[str, Any], entry: Entry) -> dict[str, Any]:
    """Unsaved: a source that lacks the file's authors gets them when an editor accepts the correction."""
    for citation, row in zip(cited["citations"], entry["citations"], strict=True):
        citation.source.authors = citation.source.authors or _AUTHORS.clean(row.get("authors"), None)
    return cited


def _refresh_sources(record: Record, entry: Entry, author: Contributor) -> None:
    """A source that only this untouched record cites is the starter's own to correct."""
    for row in entry["citations"] if record.pk else []:
        source = on_file(described := _source(row))
        if source and list(Citation.objects.filter(source=source).values_list("record", flat=True)) == [record.pk]:
            acts.save_source(source=_with(source, described.details() | _kept(source, row)), by=author)


def _kept(source: Source, row: Entry) -> Entry:
    return {} if "authors" in row else {"authors": source.authors}


def _source(row: Entry) -> Source:
    return Source(**{name: row[name] for name in Source.DETAILS if name in row})


def _called(slug: str) -> QuerySet[Record]:
    return Record.objects.filter(Q(slug=slug) | Q(slugs__slug=slug)).distinct()


def _occupation(slug: str) -> Occupation:
    return Occupation.objects.get(slugs__slug=slug)


def _task(reference: str) -> Task:
    occupation, slug = reference.split("/")
    return Task.objects.get(occupation__slugs__slug=occupation, slug=slug)
