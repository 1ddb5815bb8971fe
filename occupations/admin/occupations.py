from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from common.admin.guarded import RegisterAdmin, clear_changed
from occupations.admin.grouping import GroupingAdmin, statements_for
from occupations.admin.tasks import TaskInline
from occupations.catalogue.entry_pages import save_codes
from occupations.models import Entry, JobTitle, Occupation, OccupationCode, Task


class DistinctRows(forms.BaseInlineFormSet[Any, Occupation, Any]):
    """Rows that must differ in everything but their fit."""

    def clean(self) -> None:
        seen = set()
        for form in self.forms:
            if form.is_valid() and form.cleaned_data and not form.cleaned_data.get("DELETE"):
                key = tuple(form.cleaned_data.get(name) for name in ("scheme", "edition", "code", "title"))
                if key in seen:
                    raise ValidationError(f"“{form.instance}” is listed twice. Remove one.")
                seen.add(key)


class CodeInline(admin.TabularInline[OccupationCode, Occupation]):
    model = OccupationCode
    formset = DistinctRows
    readonly_fields = ["in_catalogue"]
    extra = 1

    @admin.display(description="O*NET title")
    def in_catalogue(self, code: OccupationCode) -> str:
        if not OccupationCode.objects.onet().filter(pk=code.pk).exists():
            return "—"
        entry = Entry.objects.filter(code=code.code).first()
        return entry.title if entry else "Not in the imported catalogue"


class JobTitleInline(admin.TabularInline[JobTitle, Occupation]):
    model = JobTitle
    formset = DistinctRows
    extra = 2


class AssessedFilter(admin.SimpleListFilter):
    title = "assessment"
    parameter_name = "assessed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Assessed"), ("no", "Catalogue only")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return {"yes": queryset.assessed, "no": queryset.catalogue_only}.get(self.value() or "", queryset.all)()


@admin.register(Occupation)
class OccupationAdmin(RegisterAdmin[Occupation]):
    list_display = ["title", "assessed", "group", "onet"]
    list_filter = [AssessedFilter, "group"]
    search_fields = ["title", "job_titles__title", "codes__code"]
    # Here and in autocomplete boxes, assessed occupations come ahead of a thousand from the catalogue.
    ordering = [Exists(Task.objects.current().filter(occupation=OuterRef("pk"))).desc(), "title", "pk"]
    fields = ["title", "slug", "summary", "group", "assessment", "statements"]
    readonly_fields = ["assessment", "statements"]
    inlines = [TaskInline, CodeInline, JobTitleInline]
    never = ["delete"]

    @cached_property
    def grouping(self) -> GroupingAdmin:
        return GroupingAdmin(Occupation, self.admin_site)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.grouping.change_view)
        return [path("<path:object_id>/group/", view, name="occupations_occupation_group"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Occupation]:
        return Occupation.objects.with_assessed().order_by(*self.ordering).prefetch_related("codes")

    def get_fields(self, request: HttpRequest, obj: Occupation | None = None) -> Any:
        leads_on = {
            "assessment": obj and request.user.has_perm("evidence.add_assessmentdraft"),
            "statements": self.grouping.has_change_permission(request, obj),
        }
        return [name for name in self.fields if leads_on.get(str(name), True)]

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        if formset.model is OccupationCode:
            for stand_in in save_codes(clear_changed(formset)):
                self.message_user(request, f"This replaces the catalogue’s “{stand_in}”, whose address now leads here.")
        elif formset.model is JobTitle:
            # A take-over has just brought the stand-in's titles, which may be among these.
            JobTitle.objects.bulk_create(clear_changed(formset), ignore_conflicts=True)
        else:
            formset.save()

    @admin.display(boolean=True)
    def assessed(self, occupation: Occupation) -> bool:
        return occupation.is_assessed

    @admin.display(description="O*NET code")
    def onet(self, occupation: Occupation) -> str:
        code = occupation.onet_code
        return f"{code.code} ({code.get_fit_display()})" if code else "—"

    def assessment(self, occupation: Occupation) -> str:
        return format_html(
            '<a class="button" href="{}?occupation={}">{}</a> Tasks, judgements and the answer, in one private draft.',
            reverse("admin:evidence_assessmentdraft_add"),
            occupation.pk,
            "Revise the assessment" if occupation.is_assessed else "Start an assessment",
        )

    @admin.display(description="O*NET statements")
    def statements(self, occupation: Occupation) -> str:
        if not occupation.pk or not (total := statements_for(occupation).count()):
            return "None yet. They come with an O*NET code, once the catalogue is imported."
        return format_html(
            '{} of {} are in a task. <a href="{}">Group statements into live tasks</a>',
            statements_for(occupation).filter(tasks__in=occupation.tasks.current()).distinct().count(),
            total,
            reverse("admin:occupations_occupation_group", args=[occupation.pk]),
        )
