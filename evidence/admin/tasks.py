"""The tasks that need an editor's judgement, and searches for evidence that found nothing."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from common.admin.strict import StrictAdmin
from evidence import acts
from evidence.admin.base import signer
from evidence.admin.filters import AttentionPanel, StrictFilterAdmin
from evidence.admin.judgements import judging_url
from evidence.models import EmptySearch, Judgement, TaskToJudge


def _current(task: TaskToJudge) -> Judgement | None:
    return next(iter(task.judgements.all()), None)


@admin.register(TaskToJudge)
class TaskToJudgeAdmin(StrictFilterAdmin[TaskToJudge]):
    list_display = ["title", "occupation", "judgement", "judged", "review_date"]
    list_filter = [AttentionPanel]
    list_select_related = ["occupation"]
    ordering = ["occupation__title", "order", "pk"]
    search_fields = ["title", "occupation__title"]
    never = ["add", "change", "delete"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[TaskToJudge]:
        current = Prefetch("judgements", Judgement.objects.as_of(None))
        return super().get_queryset(request).filter(retired=False).prefetch_related(current)

    def change_view(self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None) -> Any:
        task = self.get_object(request, object_id)
        if task is None or not self.has_view_permission(request) or request.method != "GET":
            return super().change_view(request, object_id, form_url, extra_context)
        if request.user.has_perm("evidence.add_judgement"):
            return redirect(judging_url(task.pk))
        return redirect(f"{reverse('admin:evidence_judgement_changelist')}?task={task.pk}")

    def judgement(self, task: TaskToJudge) -> str | None:
        if not (current := _current(task)):
            return None
        flag = ", under review" if current.under_review else ""
        return f"{current.get_direction_display()} ({current.get_basis_display()}){flag}"

    def judged(self, task: TaskToJudge) -> object:
        return (current := _current(task)) and current.made_at.date()

    def review_date(self, task: TaskToJudge) -> object:
        return (current := _current(task)) and current.review_on


@admin.register(EmptySearch)
class EmptySearchAdmin(StrictAdmin[EmptySearch]):
    list_display = ["task", "searched_on", "by"]
    list_select_related = ["task__occupation", "by"]
    fields = ["task", "searched_on", "note"]
    autocomplete_fields = ["task"]
    never = ["change", "delete"]

    def save_model(self, request: HttpRequest, obj: EmptySearch, form: Any, change: bool) -> None:
        obj.pk = acts.note_empty_search(**form.cleaned_data, by=signer(request)).pk
