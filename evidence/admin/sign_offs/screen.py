"""The sign-off screen: an occupation, record or note as readers see it, with its evidence beside it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from common.admin.strict import is_id
from common.seen import stamp
from evidence import acts, public
from evidence.acts.signing_off import as_signed, may_withdraw
from evidence.admin.assessments.addresses import start_url
from evidence.admin.base import seen, signer
from evidence.admin.public_pages import public_content
from evidence.admin.sign_offs.backlog import Backlog, Kind, key_of
from evidence.admin.work_queue import Choice, Item, WorkQueue
from evidence.models import Edition, Ground, Judgement, NoteVersion, SignOff
from evidence.models.edition import EditionQuerySet
from evidence.models.sign_off import Signable
from evidence.public.reviews import editions_not_reviewed, reviewed_notes, reviewed_occupations
from evidence.public.sign_offs import Review
from evidence.records.lookups import Lookups
from occupations.models import BusinessFunction, Group, Occupation

EVIDENCE_SHOWN = 12


class NarrowingForm(forms.Form):
    kind = forms.ChoiceField(choices=[("", "Everything"), *Kind.choices], required=False)
    group = forms.ChoiceField(choices=[("", "Every group"), *Group.choices], required=False)
    function = forms.ModelChoiceField(
        BusinessFunction.objects.all(), to_field_name="slug", empty_label="Every function", required=False
    )


class SourcesForm(forms.Form):
    read_sources = forms.BooleanField(
        label="I have also read its sources",
        label_suffix="",
        required=False,
        # A browser must not put the tick back over what may by then be another edition.
        widget=forms.CheckboxInput({"data-key": "r", "aria-keyshortcuts": "r", "autocomplete": "off"}),
    )


class SignOffQueue(WorkQueue):
    name, title = "sign-off", "Sign-off"
    template = "admin/evidence/signoff/screen.html"
    narrowing_form = NarrowingForm

    @cached_property
    def backlog(self) -> Backlog:
        return Backlog(**self.narrowing.cleaned_data)

    def keys(self) -> Sequence[str]:
        return self.backlog.in_order()

    def total(self) -> int:
        return self.backlog.total()

    def item(self, key: str) -> Item | None:
        if (subject := _live(key)) is None:
            return None
        # Before the page is drawn, so that a change in between is refused rather than signed.
        shown, review = stamp(as_signed(subject)), _review(subject)
        signed = SignOff.objects.get(pk=review.sign_off_id) if review and review.sign_off_id else None
        amend = Choice("amend", "Amend", "e", url=_form_url(subject))
        return Item(
            title=str(subject),
            why=_why(subject, review),
            choices=[amend, *self._withdrawing(signed)] if signed else [self._approving(subject), amend],
            seen=shown,
            form=SourcesForm if isinstance(subject, Edition) and not signed else forms.Form,
            details=lambda: self._details(subject),
        )

    def _approving(self, subject: Signable) -> Choice:
        def sign(ticks: dict[str, Any]) -> None:
            acts.sign_off(subject, by=signer(self.request), seen=seen(self.request), **ticks)

        done = format_html('Signed off: <a href="{}">{}</a>', self.url(key_of(subject)), subject)
        return Choice("approve", "Approve and next", "a", sign, done)

    def _withdrawing(self, signed: SignOff) -> list[Choice]:
        by = signer(self.request)
        # Named by its id, so that an old page cannot withdraw a later sign-off.
        choice = Choice(
            f"withdraw-{signed.pk}",
            "Withdraw the sign-off",
            act=lambda nothing: acts.withdraw_sign_off(signed, by=by),
            done="The sign-off is withdrawn.",
            moves_on=False,
        )
        return [choice] if may_withdraw(signed, by) else []

    def _details(self, subject: Signable) -> dict[str, Any]:
        editions = list(_evidence(subject).with_details().select_related("record")[: EVIDENCE_SHOWN + 1])
        details: dict[str, Any] = {
            "content": public_content(self.request, subject.get_absolute_url()),
            "evidence": [(edition, Lookups.of(edition)) for edition in editions[:EVIDENCE_SHOWN]],
            "has_more_evidence": len(editions) > EVIDENCE_SHOWN,
            "not_reviewed": editions_not_reviewed(None),
            "signer": signer(self.request),
        }
        if isinstance(subject, Edition):
            details["is_record"], details["has_pending_edition"] = True, subject.record.editions.pending().exists()
        if isinstance(subject, Occupation):
            details["job"], details["withheld_answer"] = subject, subject.answers.given_way().first()
            details["employment"] = self.backlog.employment.get(subject.pk)
        return details


def _live(key: str) -> Signable | None:
    kind, _, pk = key.partition("-")
    if not is_id(pk):
        return None
    found: dict[str, QuerySet[Any]] = {
        Kind.OCCUPATION.value: Occupation.objects.assessed().filter(pk=int(pk)),
        Kind.RECORD.value: Edition.objects.live().filter(record=int(pk)),
        Kind.NOTE.value: NoteVersion.objects.live().filter(note=int(pk)),
    }
    return found[kind].first() if kind in found else None


def _review(subject: Signable) -> Review | None:
    if isinstance(subject, Edition):
        return public.read_records([subject.pk])[0].reviewed
    return (reviewed_notes if isinstance(subject, NoteVersion) else reviewed_occupations)(None).get(subject.pk)


def _why(subject: Signable, review: Review | None) -> str:
    if review:
        did = "signed it off" if review.sign_off_id else "approved it"
        return f"{review.by.name} {did} on {date_format(review.on)}."
    if isinstance(subject, Edition):
        earlier = Q(edition__record=subject.record_id)
    else:
        earlier = Q(note_version__note=subject.note_id) if isinstance(subject, NoteVersion) else Q(occupation=subject)
    if not (last := SignOff.objects.filter(earlier).first()):
        return "Nobody has approved it whole, or signed it off."
    since = "that was withdrawn" if last.withdrawn_at else "it has been changed since"
    return f"{last.by.name} signed it off on {date_format(timezone.localdate(last.signed_at))}, but {since}."


def _form_url(subject: Signable) -> str:
    if isinstance(subject, Edition):
        return reverse("admin:evidence_record_change", args=[subject.record_id])
    if isinstance(subject, NoteVersion):
        return reverse("admin:evidence_note_change", args=[subject.note_id])
    return start_url(subject)


def _evidence(subject: Signable) -> EditionQuerySet:
    """A record is its own. For an occupation, what its judgements cite comes before the rest of its records."""
    if isinstance(subject, Edition):
        return Edition.objects.filter(pk=subject.pk)
    if isinstance(subject, NoteVersion):
        return Edition.objects.filter(pk__in=subject.sections.values("editions")).order_by("pk")
    judgements = Judgement.objects.current().filter(task__occupation=subject, task__retired=False)
    is_cited = Q(pk__in=Ground.objects.filter(judgement__in=judgements).values("edition"))
    on_file = Q(pk__in=subject.editions.live().values("pk"))
    editions = Edition.objects.filter(is_cited | on_file).alias(is_cited=is_cited)
    return editions.order_by("-is_cited", "-event_date", "-pk")
