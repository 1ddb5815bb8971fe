"""Records: those that wait for review, and those that wait for their writer."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format

from common.db.locking import register_lock
from common.seen import stamp
from evidence import acts
from evidence.admin.records.pages import review_context
from evidence.admin.records.status import Status
from evidence.admin.work_queue import Choice, Item
from evidence.models import Edition, Record, Source
from evidence.records.comparison import compare
from evidence.records.impact import Impact, impacts
from volo.desk.items.parts import Case, Happening, NoteForm, link, page

# The trays in which a record is there for its pending edition, if it has one.
_REVIEWING = ("undercutting", "ready", "cosign")
# Those in which it is there for what readers already have.
_MENDING = ("retracted-sources", "self-cosigned")


def by_impact(records: QuerySet[Record]) -> list[int]:
    found = impacts(Edition.objects.pending().filter(record__in=records.values("pk")))
    return sorted(records.values_list("pk", flat=True), key=lambda pk: found.get(pk, Impact()), reverse=True)


def record_item(case: Case, record: Record) -> Item:
    status = Status(record)
    if status.pending and case.tray.slug in _REVIEWING:
        return _review_item(case, record, Edition.objects.with_details().get(pk=status.pending.pk))
    missing, frozen = acts.missing_parts(record), status.pending or status.returned or status.latest
    choices = _mending(case, status) if case.tray.slug in _MENDING else _writing(case, status, is_whole=not missing)
    return Item(
        str(record),
        case.tray.why,
        list(choices),
        seen=stamp(record),
        details=lambda: {
            "happened": list(_happened(record, status)),
            "record": record,
            "missing": [step.message for step in missing],
            "differences": compare(frozen, record) if frozen else [],
            "frame": page("record_preview", record.pk),
        },
    )


def _review_item(case: Case, record: Record, edition: Edition) -> Item:
    review = review_context(case.request, edition)
    offered = [name for name, _label in review["decisions"]]
    [impact] = impacts(Edition.objects.filter(pk=edition.pk)).values()

    @register_lock()
    def approve(data: dict[str, Any]) -> None:
        if "cosign" in offered:
            acts.cosign(edition, by=case.by, **data)
        if case.may("publish_record"):
            acts.publish(edition, by=case.by, **data)

    if "publish" in offered:
        main = Choice("publish", "Publish", "a", approve, f"Published: {edition}")
    elif "cosign" not in offered or review["barred"]:
        main = link("Amend", "e", page("record_change", record.pk))
    elif case.may("publish_record"):
        main = Choice("cosign", "Co-sign and publish", "a", approve, f"Co-signed and published: {edition}")
    else:
        main = Choice("cosign", "Co-sign", "a", approve, f"Co-signed: {edition}")
    shown = {"part": "admin/trays/review.html", "frame": page("record_preview", record.pk, edition.pk)}
    return Item(
        str(edition),
        f"{case.tray.why} {impact}",
        [main, *case.refusals(edition, offered)],
        seen=stamp(record),
        form=NoteForm if offered else forms.Form,
        details=lambda: review | shown | {"happened": list(_following(edition))},
    )


def _writing(case: Case, status: Status, *, is_whole: bool) -> Iterator[Choice]:
    record = status.record

    def submit(nothing: dict[str, Any]) -> None:
        acts.submit(record=record, by=case.by, kind=record.next_kind, note=record.next_note)

    is_labelled = not status.latest or (record.next_kind and record.next_note)
    is_revised = not status.returned or status.has_unsubmitted_edits
    if is_whole and is_labelled and is_revised and case.may("submit_record"):
        yield Choice("submit", "Submit", "a", submit, f"Submitted: {record}")
    yield link("Edit", "e", page("record_change", record.pk))
    if status.returned and case.tray.slug == "sent-back":
        yield from case.refusals(status.returned, ["withdraw"]) if case.may("submit_record") else []
    elif status.has_unsubmitted_edits and (frozen := status.pending or status.returned or status.latest):
        yield link("Undo the edits", "u", page("record_restore", record.pk, frozen.pk))
    elif case.may("delete_record") and not record.editions.exists():
        yield link("Delete", "d", page("record_delete", record.pk))


def _mending(case: Case, status: Status) -> Iterator[Choice]:
    pk = status.record.pk
    yield link("Amend", "e", page("record_change", pk))
    if status.live and case.may("retract_record"):
        yield link("Put up a notice", "n", page("record_notice", pk))
        yield link("Retract", "r", page("record_retract", pk))


def _happened(record: Record, status: Status) -> Iterator[Happening]:
    yield from _following(record)
    cited = {*record.citations.values_list("source", flat=True)}
    cited |= {*status.live.citations.values_list("source", flat=True)} if status.live else set()
    for source in Source.objects.filter(pk__in=cited, retracted_at__isnull=False).order_by("pk"):
        yield Happening("A source was retracted", source, page("source_change", source.pk), source.retraction_note)
    if act := status.sent_back:
        yield Happening(f"{act.by} sent it back on {date_format(act.at.date())}", detail=act.note)
    if signed := record.editions.live().self_cosigned().first():
        yield Happening(f"{signed.cosigned_by} co-signed it", signed, page("record_review", record.pk, signed.pk))


def _following(version: Record | Edition) -> Iterator[Happening]:
    if version.follows and (earlier := version.follows.editions.live().first()):
        yield Happening(f"It {version.relation} this live record", earlier, page("record_change", earlier.record_id))
