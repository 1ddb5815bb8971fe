"""Confirming a passage, and keeping what readers are told of look-ups true (rule 17). None of it signs anything."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.history import write_history
from evidence.models import Act, Confirmation, Contributor, Copy, Edition, Lookup, MeasureLink, Record, Source
from evidence.records.lookups import Lookups, lookups_if_copied


@register_lock()
def confirm_passage(*, lookup: Lookup, place: int, record: Record, by: Contributor) -> None:
    """Say that its passage at that place is the one meant. It replaces any other that was confirmed."""
    if by.user is None or not by.user.is_active:
        raise ValidationError("Only a signed-in person can confirm a passage. Ask an editor.")
    passage = _passage(lookup, place)
    if _standing(lookup).filter(passage=passage).exists():
        return
    now = timezone.now()
    _standing(lookup).update(withdrawn_at=now)
    lookup.confirmations.create(passage=passage, by=by, at=now)
    write_history(Act.Kind.PASSAGE, record, by=by, note=f"Confirmed the passage that holds “{lookup.value}”.")
    renew_links_to(lookup.copy.source)


@register_lock()
def withdraw_confirmation(*, lookup: Lookup, place: int, record: Record, by: Contributor) -> None:
    if _standing(lookup).filter(passage=_passage(lookup, place)).update(withdrawn_at=timezone.now()):
        write_history(Act.Kind.PASSAGE, record, by=by, note=f"Withdrew the confirmation of “{lookup.value}”.")
        renew_links_to(lookup.copy.source)


def _passage(lookup: Lookup, place: int) -> str:
    if place not in range(len(lookup.passages)):
        raise ValidationError("That passage is not one of those found. Choose again.")
    return lookup.passages[place].text


def _standing(lookup: Lookup) -> QuerySet[Confirmation]:
    alike = Lookup.objects.filter(copy__source=lookup.copy.source_id, key=lookup.key)
    return Confirmation.objects.filter(lookup__in=alike, withdrawn_at=None)


@register_lock()
def look_up_in_new_copies(source: Source) -> None:
    """For an act that has changed which copies a source has."""
    renew_links_to(source)
    for edition in Edition.objects.pending().filter(citations__source=source).distinct():
        prepare_review(edition)


def prepare_review(edition: Edition) -> None:
    """So that its reviewer does not wait for a long report to be read, and no other editor waits for the lock."""
    transaction.on_commit(lambda: lookups_if_copied(edition), robust=True)


def renew_links_to(source: Source) -> None:
    for edition in Edition.objects.published().filter(measures__citation__source=source).distinct():
        renew_links(edition)


def renew_links(edition: Edition) -> None:
    """Of a published edition. Only what VOLO fetched itself counts, whatever editors have uploaded since."""
    results = Lookups.of(edition, among=Copy.objects.fetched()).with_confirmations
    due = {
        (measure, result.place, timezone.localdate(result.copy.taken_at))
        for measure, result in zip(edition.measures.order_by("pk").values_list("pk", flat=True), results, strict=True)
        if result.copy and result.readers_are_told
    }
    current = MeasureLink.objects.filter(measure__edition=edition, ended_at=None)
    shown, now = {(each.measure_id, each.url, each.found_on): each.pk for each in current}, timezone.now()
    current.filter(pk__in=[pk for said, pk in shown.items() if said not in due]).update(ended_at=now)
    MeasureLink.objects.bulk_create(
        MeasureLink(measure_id=measure, url=url, found_on=day, began_at=now) for measure, url, day in due - shown.keys()
    )
