"""Offering new text for one of the starter's records that is published, or that an editor has touched."""

from datetime import date
from typing import Any

from django.utils.text import get_text_list

from evidence import acts
from evidence.acts.correcting import DESCRIPTION
from evidence.acts.links import tidy_text
from evidence.importers.starter.files import Entry
from evidence.importers.starter.results import Result
from evidence.importers.starter.rows import source_of
from evidence.models import (
    PROSE_SECTIONS,
    Citation,
    Contributor,
    CorrectionState,
    Edition,
    EditionKind,
    EditionState,
    Record,
    Source,
    StarterOffer,
)
from evidence.records.snapshots import Snapshot

_AUTHORS = Source._meta.get_field("authors")


def starters_edition(record: Record, author: Contributor) -> Edition | None:
    """The latest that holds the starter's text and no other, so that an editor's changes can be told from its own.

    None where editors have turned the record down, or took it over before it was ever submitted.
    """
    editions = list(record.editions.order_by("-pk"))
    is_retracted = (last := record.editions.last_published()) and last.state == EditionState.RETRACTED
    if is_retracted or (editions and not last and editions[0].state == EditionState.DECLINED):
        return None
    accepted = record.corrections.filter(by=author, state=CorrectionState.ACCEPTED)
    texts = [Snapshot.from_json(each.content) for each in accepted]
    return next((each for each in editions if each.submitted_by_id == author.pk or Snapshot.of(each) in texts), None)


def offer_new_text(base: Edition, entry: Entry, version: Record, links: dict[str, Any], author: Contributor) -> Result:
    """`version` and `links` are the file's, unsaved."""
    record, was = base.record, Snapshot.of(base)
    for citation, row in zip(links["citations"], entry["citations"], strict=True):
        _describe(citation, row, was)
    for each in (version, *links["citations"], *links["findings"], *links["measures"]):
        tidy_text(each)
    version.clean_fields()
    snapshot = Snapshot.from_rows(version, **links | {"occupations": [each.pk for each in links["occupations"]]})
    if snapshot in (was, Snapshot.of(record)):
        return Result.UNCHANGED
    earlier = record.corrections.filter(by=author)
    # An earlier offer that was never published has told readers nothing.
    is_owed = earlier.filter(based_on=base, kind=EditionKind.CORRECTION).exists()
    correction = untold_correction(record, None if is_owed else base.interpreted_on, entry)
    acts.offer_correction(
        record=record,
        snapshot=snapshot,
        public_note=f"{correction} {_what_changed(was, snapshot)}".strip(),
        kind=EditionKind.CORRECTION if correction else EditionKind.UPDATE,
        based_on=base,
        replacing=earlier.filter(state__in=(CorrectionState.WAITING, CorrectionState.SENT_BACK)).first(),
        by=author,
    )
    return Result.CORRECTED


def _describe(citation: Citation, row: Entry, was: Snapshot) -> None:
    """Unsaved: the source changes when an editor accepts the offer. What an editor has retyped stays."""
    source, described = citation.source, source_of(row)
    source.authors = source.authors or _AUTHORS.clean(row.get("authors"), None)
    first = was.citations.get(source.pk, {}).get("details", {})
    for name in DESCRIPTION:
        if getattr(source, name) == first.get(name):
            setattr(source, name, getattr(described, name))


def untold_correction(record: Record, written_on: date | None, entry: Entry) -> str:
    """The file's `correction`, if it came after the text that this register has."""
    is_later = entry.get("corrected_on", date.max) > (written_on or date.min)
    # The first release, which kept no list of its offers, came before every correction.
    return (
        str(entry.get("correction", "")) if is_later or not StarterOffer.objects.filter(record=record).exists() else ""
    )


def _what_changed(old: Snapshot, new: Snapshot) -> str:
    """For readers. It says only what the two texts show, and so never that the finding is the same."""

    def differ(*names: str) -> bool:
        return any(old.fields[name] != new.fields[name] for name in names)

    parts = {
        "headline": differ("headline"),
        "wording": differ(*PROSE_SECTIONS) or old.findings != new.findings,
        "stage": differ("stage_id"),
        "dates": differ("event_date", "event_end", "reported_date"),
        "occupations": old.occupations != new.occupations or differ("scope", "groups"),
        "tasks": old.bearings != new.bearings,
        "list of figures": old.measures != new.measures,
        "account of its sources": old.citations != new.citations,
    }
    changed = get_text_list([name for name, has_changed in parts.items() if has_changed], "and")
    return f"The model that drafted this record has revised its {changed or 'details'}."
