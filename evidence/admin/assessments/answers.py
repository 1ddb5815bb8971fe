"""Occupations' answers. Each opens on the assessment screen, beside the judgements that it must be true of."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.text import Truncator

from common.admin.strict import StrictAdmin
from evidence.admin.assessments.addresses import start_url
from evidence.models import Answer


class ShownFilter(admin.SimpleListFilter):
    title = "whether readers see it"
    parameter_name = "shown"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Shown"), ("dated", "Shown, with newer evidence"), ("no", "Waiting to be confirmed")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "dated":
            return queryset.shown().dated()
        return {"yes": queryset.shown, "no": queryset.given_way}.get(self.value() or "", queryset.all)()


@admin.register(Answer)
class AnswerAdmin(StrictAdmin[Answer]):
    list_display = ["occupation", "opening", "is_shown", "made_at"]
    list_filter = [ShownFilter]
    list_select_related = ["occupation"]
    search_fields = ["occupation__title"]
    ordering = ["occupation__title"]
    fields = ["occupation", "text", "to_check", "author", "approved_by", "made_at"]
    never = ["add", "change", "delete"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Answer]:
        return Answer.objects.as_of(None).order_by(*self.ordering)

    def change_view(self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None) -> Any:
        answer = self.get_object(request, object_id)
        if answer and request.method == "GET" and request.user.has_perm("evidence.add_assessmentdraft"):
            return redirect(start_url(answer.occupation))
        return super().change_view(request, object_id, form_url, extra_context)

    @admin.display(description="answer")
    def opening(self, answer: Answer) -> str:
        return Truncator(answer.text).words(20)

    @admin.display(description="shown", boolean=True)
    def is_shown(self, answer: Answer) -> bool:
        return not answer.has_given_way
