"""Judging a task, reaffirming a judgement, and the log of all judgements."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from common.admin.strict import StrictAdmin, is_id, require_ids
from common.seen import stamp
from evidence import acts
from evidence.acts.judging import evidence_on
from evidence.admin.base import admin_page, attempt, require, seen, signer
from evidence.admin.draws_on import DrawsOnField, offer
from evidence.assessments.draws_on import drawn_records, drawn_slugs, refusals
from evidence.assessments.standing import live_grounds
from evidence.models import Change, Contributor, Direction, Edition, Effect, Judgement, Record
from occupations.models import Task


def judging_url(task_id: int) -> str:
    return f"{reverse('admin:evidence_judgement_add')}?task={task_id}"


def _model_field(name: str) -> Any:
    return getattr(Judgement, name).field.formfield()


class EvidenceField(forms.ModelMultipleChoiceField[Edition]):
    def label_from_instance(self, edition: Any) -> str:
        return f"{edition} — {edition.stage}, {edition.event_date.label}. {Effect(edition.effect).label}."


class JudgementForm(forms.Form):
    direction = forms.ChoiceField(choices=Direction.choices, widget=forms.RadioSelect)
    editions = EvidenceField(
        Edition.objects.none(),
        label="Evidence",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The live records that bear on this task. Cite none, and it is shown as a platform inference.",
        error_messages={"invalid_choice": "A record that you ticked is no longer live as it was. Choose again."},
    )
    reason = _model_field("reason")
    limits = _model_field("limits")
    would_change = _model_field("would_change")
    draws_on = DrawsOnField()
    withdrawal_reason = _model_field("withdrawal_reason")
    review_on = forms.DateField(
        label="Review date",
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text="When the desk should ask for another look. Empty means in a year.",
    )

    def __init__(self, data: Any, task: Task, current: Judgement | None) -> None:
        initial = current and {
            "direction": current.direction,
            "editions": live_grounds(current),
            "reason": current.reason,
            "limits": current.limits,
            "would_change": current.would_change,
            "draws_on": drawn_slugs(current.stated_records),
        }
        super().__init__(data, initial=initial or {})
        bearing = Edition.objects.live().filter(bearings__task=task).annotate(effect=F("bearings__effect"))
        self.fields["editions"].queryset = bearing.select_related("stage").order_by("-event_date", "-pk")  # type: ignore[attr-defined]
        offer(self, bearing.order_by("-event_date", "-pk").only("slug", "headline"))
        if not bearing.exists():
            self.fields["editions"].help_text = "No live record bears on this task, so this is a platform inference."
        if not (current and current.editions.exists()):
            del self.fields["withdrawal_reason"]

    def clean_draws_on(self) -> list[Record] | None:
        slugs = self.cleaned_data["draws_on"]
        if unknown := refusals(slugs, already=self.initial.get("draws_on")):
            raise ValidationError(unknown)
        return drawn_records(slugs)

    def clean_review_on(self) -> date | None:
        day: date | None = self.cleaned_data["review_on"]
        if day and day < timezone.localdate():
            raise ValidationError(f"{day} has passed, so the judgement would be overdue at once. Check the year.")
        return day


@admin.register(Judgement)
class JudgementAdmin(StrictAdmin[Judgement]):
    list_display = ["task", "direction", "basis", "author", "made_at", "is_current"]
    list_filter = ["direction", "basis"]
    linked_by = ("task",)
    list_select_related = ["task__occupation", "author"]
    search_fields = ["task__title", "task__occupation__title"]
    fields = readonly_fields = (
        *("task", "direction", "basis", "reason", "limits", "would_change", "withdrawal_reason", "cites", "drawn_on"),
        *("under_review", "author", "approved_by", "made_at", "review_on", "replaced_at"),
    )
    never = ["change", "delete"]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/reaffirm/", require_POST(self.reaffirm_view), "reaffirm"), *super().get_urls()]

    @admin.display(description="current", boolean=True)
    def is_current(self, judgement: Judgement) -> bool:
        return judgement.replaced_at is None

    def cites(self, judgement: Judgement) -> str:
        links = (
            (reverse("admin:evidence_record_review", args=[edition.record_id, edition.pk]), edition, edition.number)
            for edition in judgement.editions.all()
        )
        return format_html_join("", '<a href="{}">{}</a>, edition {}<br>', links) or "Nothing"

    @admin.display(description="draws on")
    def drawn_on(self, judgement: Judgement) -> str:
        slugs = drawn_slugs(judgement.stated_records)
        return "Not stated" if slugs is None else ", ".join(slugs) or "No record"

    def under_review(self, judgement: Judgement) -> str:
        return format_html_join("", "{}: {}<br>", ((flag, flag.record) for flag in judgement.flags.all())) or "No"

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        require(request, "add_judgement")
        task_id = request.GET.get("task", "")
        if not is_id(task_id):
            messages.info(request, "Choose the task to judge.")
            return redirect("admin:evidence_tasktojudge_changelist")
        task = get_object_or_404(Task, pk=task_id)
        require_ids(request.POST.getlist("editions"))
        current = task.judgements.as_of(None).first()
        form = JudgementForm(request.POST or None, task, current)
        if attempt(
            request,
            form,
            lambda: acts.judge(task=task, by=signer(request), seen=seen(request), **form.cleaned_data),
            "The judgement is public.",
        ):
            return redirect(judging_url(task.pk))
        # The page that comes back shows the task as it now is, so pressing again knowingly replaces its judgement.
        context = {"task": task, "current": current, "form": form, "seen": stamp(task)}
        return admin_page(self, request, "admin/evidence/judgement/judge.html", "Judge a task", **context)

    def reaffirm_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "add_judgement")
        judgement = get_object_or_404(Judgement, pk=pk)
        try:
            if _was_just_reaffirmed(judgement, signer(request)):
                raise ValidationError("You reaffirmed it a moment ago, and nothing has changed since.")
            acts.reaffirm(judgement=judgement, by=signer(request), seen=seen(request))
            messages.success(request, "Reaffirmed.")
        except ValidationError as refusal:
            messages.error(request, f"Not reaffirmed. {' '.join(refusal.messages)}")
        return redirect(judging_url(judgement.task_id))


def _was_just_reaffirmed(judgement: Judgement, by: Contributor) -> bool:
    """Back shows the new judgement with the same button, and pressing it would tell readers twice."""
    recent = Change.objects.filter(kind=Change.Kind.REAFFIRMATION, by=by, at__gt=timezone.now() - timedelta(minutes=10))
    newer = evidence_on(judgement.task).filter(published_at__gt=judgement.made_at)
    return recent.filter(judgement=judgement).exists() and not (judgement.flags.exists() or newer.exists())
