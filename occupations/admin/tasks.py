from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import BaseInlineFormSet, Textarea
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from common.admin.guarded import RegisterAdmin
from occupations.models import Occupation, Task

TASK_WIDGETS = {"description": Textarea({"rows": 2, "cols": 50})}


class JudgeLink:
    @admin.display(description="judgement")
    def judge(self, task: Task) -> str:
        if not task.pk or task.retired:
            return "—"
        return format_html('<a href="{}?task={}">Judge this task</a>', reverse("admin:evidence_judgement_add"), task.pk)


class TaskRows(BaseInlineFormSet[Task, Occupation, Any]):
    def clean(self) -> None:
        """A task is never deleted, so a form sent twice must not add it twice."""
        super().clean()
        titles = [form.instance.title.casefold() for form in self.forms if not form.instance.retired]
        for task in (form.instance for form in self.extra_forms):
            if task.title and titles.count(task.title.casefold()) > 1:
                raise ValidationError(f"There is already a task “{task.title}”. Empty the new row, or reword it.")


class TaskInline(JudgeLink, admin.TabularInline[Task, Occupation]):
    model = Task
    formset = TaskRows
    fields = ["title", "description", "order", "retired", "judge"]
    readonly_fields = ["judge"]
    extra = 1
    show_change_link = True

    class Media:
        css = {"all": ["occupations/admin.css"]}

    def get_formset(self, request: HttpRequest, obj: Occupation | None = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, widgets=TASK_WIDGETS, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Task]:
        return super().get_queryset(request).select_related("occupation")

    def has_delete_permission(self, request: HttpRequest, obj: Occupation | None = None) -> bool:
        return False


@admin.register(Task)
class TaskAdmin(JudgeLink, RegisterAdmin[Task]):
    list_display = ["title", "occupation", "retired", "judge"]
    list_filter = ["retired", ("occupation", admin.RelatedOnlyFieldListFilter)]
    search_fields = ["title", "description", "occupation__title"]
    ordering = ["retired", "occupation__title", "order", "pk"]
    autocomplete_fields = ["occupation"]
    fields = ["occupation", "title", "description", "order", "retired", "covers", "judge"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Task]:
        return super().get_queryset(request).select_related("occupation")

    def get_form(self, request: HttpRequest, obj: Task | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, widgets=TASK_WIDGETS, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Task | None = None) -> Any:
        return ["covers", "judge", *(["occupation"] if obj else [])]

    def has_delete_permission(self, request: HttpRequest, obj: Task | None = None) -> bool:
        return False

    @admin.display(description="O*NET statements covered")
    def covers(self, task: Task) -> str:
        statements = task.statements.all() if task.pk else []
        rows = ((statement, " (retired by O*NET)" if statement.retired else "") for statement in statements)
        return format_html_join("", "<p>{}{}</p>", rows) or "—"
