"""An editor names an occupation's live tasks, and ticks the O*NET statements that each one covers."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse

from common.admin.strict import StrictAdmin
from occupations.admin.tasks import TaskInline
from occupations.models import Occupation, Statement, Task

USUAL_TASK_COUNT = 8
SPARE_ROWS = 2


def statements_for(occupation: Occupation) -> QuerySet[Statement]:
    """Those under its codes, exact or nearest, and any that its tasks already cover."""
    under_codes = Q(entry__code__in=occupation.codes.onet().values("code"), retired=False)
    return Statement.objects.filter(under_codes | Q(pk__in=occupation.tasks.values("statements")))


class GroupingInline(TaskInline):
    fields = ["title", "description", "statements"]
    readonly_fields = []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Task]:
        return super().get_queryset(request).filter(retired=False)

    def get_extra(self, request: HttpRequest, obj: Occupation | None = None, **kwargs: Any) -> int:
        return max(USUAL_TASK_COUNT - (obj.tasks.current().count() if obj else 0), SPARE_ROWS)

    def get_formset(self, request: HttpRequest, obj: Occupation | None = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        formset.form.base_fields["statements"] = forms.ModelMultipleChoiceField(
            statements_for(obj) if obj else None, required=False, widget=forms.CheckboxSelectMultiple
        )
        return formset


class GroupingAdmin(StrictAdmin[Occupation]):
    """A second form for an occupation. It is not registered: `OccupationAdmin` serves it."""

    change_form_template = "admin/occupations/grouping.html"
    fields = ["title"]
    inlines = [GroupingInline]

    def has_view_or_change_permission(self, request: HttpRequest, obj: Occupation | None = None) -> bool:
        return self.has_change_permission(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Occupation | None = None) -> bool:
        return request.user.has_perms(
            f"occupations.{each}" for each in ("change_occupation", "add_task", "change_task")
        )

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        formset = context["inline_admin_formsets"][0].formset
        ticked = [(form["statements"].html_name, set(map(str, form["statements"].value() or ()))) for form in formset]
        context["title"] = "Group O*NET statements into tasks"
        context["tasks"] = formset
        context["matrix"] = [
            (statement, [(name, str(statement.pk) in chosen) for name, chosen in ticked])
            for statement in statements_for(context["original"])
        ]
        return super().render_change_form(request, context, *args, **kwargs)

    def response_post_save_change(self, request: HttpRequest, obj: Occupation) -> HttpResponseRedirect:
        if obj.tasks.current().exists():
            self.message_user(request, "The tasks are live. Next, judge each one.")
        else:
            self.message_user(request, "No task was named, so the occupation is still unassessed.", messages.WARNING)
        return HttpResponseRedirect(reverse("admin:occupations_occupation_change", args=[obj.pk]))
