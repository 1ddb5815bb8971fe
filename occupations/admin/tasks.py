from collections.abc import Iterable
from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import BaseInlineFormSet, ModelForm, Textarea
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from common.admin.guarded import RegisterAdmin
from occupations.models import Occupation, Task
from occupations.models.task import REPEATED_TITLE, TOO_MANY_TASKS, is_too_many, title_key

TASK_WIDGETS = {"description": Textarea({"rows": 2, "cols": 50})}


def _for_role(request: HttpRequest, names: Iterable[Any]) -> list[Any]:
    """Without the link to judging, for those who may not follow it."""
    return [name for name in names if name != "judge" or request.user.has_perm("evidence.add_judgement")]


class JudgeLink:
    fields: ClassVar[Any]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return _for_role(request, self.fields)

    @admin.display(description="judgement")
    def judge(self, task: Task) -> str:
        if not task.pk or task.retired:
            return "—"
        return format_html('<a href="{}?task={}">Judge this task</a>', reverse("admin:evidence_judgement_add"), task.pk)


def _refuse_repeated_title(form: ModelForm[Task], siblings: Iterable[Task]) -> None:
    """Twins that are already on file may stay, so that their occupation can still be saved."""
    task = form.instance
    is_newly_titled = task.title and not task.retired and {"title", "retired"} & set(form.changed_data)
    if is_newly_titled and any(
        not each.retired and title_key(each.title) == title_key(task.title) for each in siblings
    ):
        form.add_error("title", REPEATED_TITLE.format(task.title))


def _refuse_too_many(occupation: Occupation, changed: list[Task]) -> None:
    stored = {task.pk for task in Task.objects.current().filter(occupation=occupation.pk)}
    count = len(stored - {task.pk for task in changed}) + sum(not task.retired for task in changed)
    if is_too_many(count, before=len(stored)):
        raise ValidationError(TOO_MANY_TASKS.format(count))


class TaskRows(BaseInlineFormSet[Task, Occupation, Any]):
    def clean(self) -> None:
        super().clean()
        for form in self.forms:
            _refuse_repeated_title(form, (other.instance for other in self.forms if other is not form))
        rows = [form for form in self.forms if form.has_changed() and not form.cleaned_data.get("DELETE")]
        _refuse_too_many(self.instance, [form.instance for form in rows])


class TaskForm(ModelForm[Task]):
    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and not self.errors:
            task = self.instance
            _refuse_repeated_title(self, Task.objects.filter(occupation=task.occupation).exclude(pk=task.pk))
            try:
                _refuse_too_many(task.occupation, [task])
            except ValidationError as refusal:
                self.add_error(None, refusal)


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
    form = TaskForm
    list_display = ["title", "occupation", "retired", "judge"]
    list_filter = ["retired", ("occupation", admin.RelatedOnlyFieldListFilter)]
    search_fields = ["title", "description", "occupation__title"]
    ordering = ["retired", "occupation__title", "order", "pk"]
    autocomplete_fields = ["occupation"]
    fields = ["occupation", "title", "description", "order", "retired", "covers", "judge"]
    never = ["delete"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Task]:
        return super().get_queryset(request).select_related("occupation")

    def get_list_display(self, request: HttpRequest) -> Any:
        return _for_role(request, self.list_display)

    def get_form(self, request: HttpRequest, obj: Task | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, widgets=TASK_WIDGETS, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Task | None = None) -> Any:
        return ["covers", "judge", *(["occupation"] if obj else [])]

    @admin.display(description="O*NET statements covered")
    def covers(self, task: Task) -> str:
        statements = task.statements.all() if task.pk else []
        rows = (
            (statement, " (retired from the O*NET database)" if statement.retired else "") for statement in statements
        )
        return format_html_join("", "<p>{}{}</p>", rows) or "—"
