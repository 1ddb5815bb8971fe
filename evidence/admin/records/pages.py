"""The pages of one record besides its form: preview, review, retraction, notice, restoring and history."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from common.admin.strict import StrictAdmin
from common.prose import ProseFormField
from common.seen import stamp
from evidence import acts
from evidence.admin.base import admin_page, attempt, framed, require, seen, signer
from evidence.admin.decisions import Decision, DecisionForm, EarlierRevision, decide, refusing
from evidence.admin.records.passages import passage_view
from evidence.admin.records.preview import preview_saved
from evidence.admin.records.status import Status
from evidence.assessments.flags import Resting
from evidence.models import Act, Edition, Record, Relation, SavedDraft
from evidence.records.comparison import compare, describe
from evidence.records.lookups import Lookups
from evidence.records.review import concerns, headline_numbers
from evidence.records.snapshots import Snapshot

DECISIONS = {
    "cosign": Decision("Co-sign", "cosign_record", acts.cosign, "Co-signed. It is ready to publish."),
    "publish": Decision("Publish", "publish_record", acts.publish, "Published."),
    **refusing("publish_record"),
    "withdraw": Decision("Withdraw", "submit_record", acts.withdraw, "Withdrawn. The working copy stays."),
}
RESTORED = "Restored. Submit it when ready."


class PublicNoteForm(forms.Form):
    note = ProseFormField(label="Public note", help_text="Readers see it on the record, with your name and the date.")


class RecordPages(StrictAdmin[Record]):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/preview/", self.preview_view, "preview"),
            self.route("<int:pk>/retract/", self.retract_view, "retract"),
            self.route("<int:pk>/notice/", self.notice_view, "notice"),
            self.route("<int:pk>/passage/", passage_view, "passage"),
            self.route("<int:pk>/editions/<int:edition_pk>/", self.review_view, "review"),
            self.route("<int:pk>/editions/<int:edition_pk>/preview/", self.preview_view, "preview"),
            self.route("<int:pk>/editions/<int:edition_pk>/restore/", self.restore_view, "restore"),
            self.route("<int:pk>/drafts/<int:draft_pk>/", self.draft_view, "draft"),
            *super().get_urls(),
        ]

    @framed
    def preview_view(self, request: HttpRequest, pk: int, edition_pk: int | None = None) -> HttpResponse:
        require(request, "view_record")
        version = get_object_or_404(Record, pk=pk) if edition_pk is None else _edition(pk, edition_pk)
        return preview_saved(request, version)

    def review_view(self, request: HttpRequest, pk: int, edition_pk: int) -> HttpResponse:
        require(request, "view_record")
        edition = _edition(pk, edition_pk)
        form = DecisionForm(request.POST or None)
        # An edition is frozen, so the page's address already says what was seen.
        if request.method == "POST" and decide(request, form, edition, DECISIONS):
            return redirect(request.path)
        context = review_context(request, edition)
        return admin_page(self, request, "admin/evidence/record/review.html", "Review", form=form, **context)

    def retract_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._public_note_page(
            request,
            pk,
            acts.retract,
            title="Retract the record",
            explanation="It leaves every list and count at once, and any edition that is waiting is voided. Its page "
            "stays, under your note. Reinstating it later is a correction.",
            done="Retracted.",
        )

    def notice_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._public_note_page(
            request,
            pk,
            acts.add_notice,
            title="Put up a notice",
            explanation="Warn readers now, for instance while a correction waits for its co-signature. The record "
            "stays live, and the notice stays at its top until the next edition is published.",
            done="The notice is up.",
        )

    def _public_note_page(
        self, request: HttpRequest, pk: int, act: Callable[..., None], *, title: str, explanation: str, done: str
    ) -> HttpResponse:
        require(request, "retract_record")
        record = get_object_or_404(Record, pk=pk)
        form = PublicNoteForm(request.POST or None)
        if attempt(request, form, lambda: act(record=record, by=signer(request), **form.cleaned_data), done):
            return redirect("admin:evidence_record_change", pk)
        context = {"record": record, "form": form, "explanation": explanation, "resting": Resting.on([record])}
        return admin_page(self, request, "admin/evidence/record/public_note.html", title, **context)

    def restore_view(self, request: HttpRequest, pk: int, edition_pk: int) -> HttpResponse:
        require(request, "change_record")
        edition = _edition(pk, edition_pk)
        form = forms.Form(request.POST or None)
        if attempt(
            request, form, lambda: acts.restore(edition=edition, by=signer(request), seen=seen(request)), RESTORED
        ):
            return redirect("admin:evidence_record_change", pk)
        record = Record.objects.get(pk=pk)
        context = {"record": record, "form": form, "seen": stamp(record), "differences": compare(record, edition)}
        return admin_page(self, request, "admin/evidence/record/restore.html", "Restore an edition", **context)

    def draft_view(self, request: HttpRequest, pk: int, draft_pk: int) -> HttpResponse:
        require(request, "change_record" if request.method == "POST" else "view_record")
        saved = get_object_or_404(SavedDraft, pk=draft_pk, act__record=pk)
        form = forms.Form(request.POST or None)
        if attempt(
            request, form, lambda: acts.restore_draft(saved=saved, by=signer(request), seen=seen(request)), RESTORED
        ):
            return redirect("admin:evidence_record_change", pk)
        record, snapshot = saved.act.record, Snapshot.from_json(saved.content)
        parts = describe(snapshot) | {"Public note": saved.next_note}
        context = {"record": record, "form": form, "seen": stamp(record), "saved": saved, "parts": parts.items()}
        context["differences"] = compare(record, snapshot)
        return admin_page(self, request, "admin/evidence/record/restore.html", "A saved draft", **context)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        require(request, "view_record")
        record = self.get_object_or_404(request, object_id)
        history = record.acts.select_related("by", "edition").annotate(draft_pk=F("draft"))
        return admin_page(
            self, request, "admin/evidence/record/history.html", "History", record=record, history=history
        )


def _edition(record_pk: int, edition_pk: int) -> Edition:
    return get_object_or_404(Edition.objects.with_details(), pk=edition_pk, record__pk=record_pk)


def review_context(request: HttpRequest, edition: Edition) -> dict[str, Any]:
    record, status = edition.record, Status(edition.record)
    is_pending = edition == status.pending
    baseline = record.editions.filter(pk__lt=edition.pk).last_published()
    offered = ["cosign" if status.awaits_cosignature else "publish", "send-back"] if is_pending else []
    if edition in (status.pending, status.returned) and request.user.has_perm("evidence.submit_record"):
        is_own = not record.editions.filter(pk=edition.pk).independent_of(signer(request)).exists()
        offered.append("withdraw" if is_own else "decline")
    may_cosign = request.user.has_perm("evidence.cosign_record") and "cosign" in offered
    reverses = is_pending and edition.relation == Relation.REVERSES
    lookups = Lookups.of(edition)
    return {
        "record": record,
        "edition": edition,
        "status": status,
        "is_pending": is_pending,
        "state": status.next_step if is_pending else edition.get_state_display(),
        "concerns": concerns(edition, lookups=lookups) if is_pending else [],
        "lookups": lookups,
        "numbers": headline_numbers(edition),
        "baseline": baseline,
        "earlier": _earlier_revision(edition, baseline),
        "differences": compare(baseline, edition) if baseline else [],
        "resting": Resting.on([record]),
        "undermined": Resting.on([edition.follows] if reverses and edition.follows else []),
        "barred": may_cosign and not record.editions.pending().independent_of(signer(request)).exists(),
        "decisions": [
            (name, DECISIONS[name].label)
            for name in offered
            if request.user.has_perm(f"evidence.{DECISIONS[name].permission}")
        ],
    }


def _earlier_revision(edition: Edition, published: Edition | None) -> EarlierRevision | None:
    """The submission that was last turned down or, if none was, the one before this."""
    submissions = edition.record.editions.filter(pk__gt=published.pk if published else 0, pk__lt=edition.pk)
    refusals = Act.objects.filter(edition__in=submissions, kind__in=[Act.Kind.SENT_BACK, Act.Kind.DECLINED])
    if (refusal := refusals.first()) and refusal.edition:
        return EarlierRevision(compare(refusal.edition, edition), refusal.note, refusal.by)
    previous = submissions.order_by("pk").last()
    return EarlierRevision(compare(previous, edition)) if previous else None
