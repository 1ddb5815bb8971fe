"""Writing a working copy's citations, bearings, findings and measures, on behalf of `save_draft`."""

from collections.abc import Iterable
from typing import Any

from django.db.models import CharField, Model, TextField

from common.db.validation import insert_valid
from common.prose import tidy
from evidence.models import Bearing, Citation, Contributor, Finding, Measure, Record, Source
from evidence.records.snapshots import LINKS, Snapshot, columns, values
from evidence.sources.matching import on_file
from occupations.models import Occupation

Link = Citation | Bearing | Finding | Measure
UNVERIFIED = {"verified_by_id": None, "verified_on": None, "verification_entered_by_id": None, "opened": ""}


def tidy_text(row: Model) -> None:
    for field in row._meta.fields:
        if isinstance(field, CharField | TextField) and isinstance(text := getattr(row, field.attname), str):
            setattr(row, field.attname, tidy(text))


def replace_links(record: Record, name: str, wanted: list[Link], *, is_new: bool) -> None:
    """Rows keep their ids, by which an open form knows them."""
    model, names = LINKS[name], columns(LINKS[name])
    present: Iterable[Link] = [] if is_new else model.objects.filter(record=record).order_by("pk")
    stored = {row.pk: values(row, names) for row in present}
    for row in wanted:
        row.record, row.pk = record, row.pk if row.pk in stored else None
        tidy_text(row)
    if [values(row, names) for row in wanted] == list(stored.values()):
        return
    unchanged = [row.pk for row in wanted if stored.get(row.pk) == values(row, names)]
    if stored:
        # The old values go first, or two rows that swap values would collide.
        model.objects.filter(record=record).exclude(pk__in=unchanged).delete()
    insert_valid(model, [row for row in wanted if row.pk not in unchanged])


def lapse_if_swapped(citation: Citation, by: Contributor) -> Citation:
    """A verification is of one document (rule 9). Its signer may sign afresh, by saying anew when or what they read."""
    stored = Citation.objects.filter(pk=citation.pk).first() if citation.pk else None
    if stored and stored.source_id != citation.source_id and stored.verified_by_id:
        same_words = (stored.verified_on, stored.read) == (citation.verified_on, citation.read)
        if citation.verified_by_id == stored.verified_by_id and (same_words or by.pk != stored.verified_by_id):
            for name, value in UNVERIFIED.items():
                setattr(citation, name, value)
    return citation


def rows_from(snapshot: Snapshot) -> dict[str, list[Any]]:
    """The snapshot's links as unsaved rows, allowing for what has happened to its sources and occupations since."""
    links, sources = snapshot.links(), {}
    citations: dict[int, Citation] = {}
    for source_id, row in snapshot.citations.items():
        # One that has gone may have been a program's invention, so it is on file again only once it is published.
        document = Source(**row["details"], is_proposed=True)
        source = sources[source_id] = Source.objects.filter(pk=source_id).first() or on_file(document) or document
        if not source.pk:
            source.save()
        lapsed = {} if source.is_same_document(document) else UNVERIFIED
        fields = {name: row[name] for name in columns(Citation)} | lapsed | {"source_id": source.pk}
        citations.setdefault(source.pk, Citation(**fields))
    sources |= Source.objects.in_bulk({row["source_id"] for row in snapshot.measures} - sources.keys())
    occupations = Occupation.objects.in_bulk(snapshot.findings)
    return {
        "citations": list(citations.values()),
        "bearings": [Bearing(**row) for row in links["bearings"]],
        "findings": [Finding(**row) for row in links["findings"] if row["occupation_id"] in occupations],
        "measures": [
            Measure(**{**row, "source_id": sources[row["source_id"]].pk})
            for row in links["measures"]
            if row["source_id"] in sources
        ],
    }
