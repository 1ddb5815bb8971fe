from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from common.admin.site import sending_of
from common.admin.strict import StrictAdmin, is_id
from common.db.locking import register_lock
from evidence import acts
from evidence.admin.assessments.addresses import draft_url
from evidence.admin.assessments.forms import posted_page
from evidence.admin.assessments.preview import preview
from evidence.admin.assessments.screen import Screen
from evidence.admin.assessments.state import Subject
from evidence.admin.base import admin_page, framed, require
from evidence.admin.bulk import STARTERS, WHOSE, StarterActions, act_on_each
from evidence.assessments.priorities import unassessed
from evidence.models import AssessmentDraft, Contributor
from occupations.models import Occupation

RANKED = 100


class WhoseFilter(admin.SimpleListFilter):
    title = "who proposed it"
    parameter_name = WHOSE

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("mine", "I did"), (STARTERS, "The starter")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == STARTERS:
            return queryset.filter(proposed_by__in=Contributor.starters())
        return queryset.filter(proposed_by__user=request.user) if self.value() == "mine" else queryset


@admin.register(AssessmentDraft)
class AssessmentDraftAdmin(StarterActions, StrictAdmin[AssessmentDraft]):
    list_display = ["title", "status", "proposed_by", "received_at"]
    list_filter = ["status", WhoseFilter]
    list_select_related = ["proposed_by"]
    search_fields = ["title"]
    ordering = ["-pk"]
    never = ["delete"]
    actions = ["publish"]

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("evidence.publish_assessmentdraft")

    @admin.action(description="Publish selected drafts, as reviewed by me", permissions=["publish"])
    def publish(self, request: HttpRequest, drafts: QuerySet[AssessmentDraft]) -> None:
        act_on_each(request, drafts, "published", acts.publish_starter_assessment)

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("next/", self.next_view, "next"),
            self.route("preview/", self.preview_view, "preview"),
            self.route("<int:pk>/preview/", self.preview_view, "preview"),
            *super().get_urls(),
        ]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        require(request, "add_assessmentdraft")
        occupation = _occupation(request)
        if request.method == "POST":
            # After Back, a form that has already made a draft carries on with that one.
            earlier = sending_of(request).earlier()
            if earlier and earlier.object_id:
                sending_of(request).sent.object_id = earlier.object_id
                return self.change_view(request, earlier.object_id)
        elif occupation and (own := occupation.drafts.open().filter(proposed_by__user=request.user.pk).first()):
            messages.info(request, "You already have a draft for this occupation. Here it is.")
            return redirect(draft_url(own))
        return Screen(self, request, Subject.of_occupation(occupation)).respond()

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return Screen(self, request, Subject.of_draft(_draft(object_id))).respond()

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        require(request, "view_assessmentdraft")
        return redirect(draft_url(_draft(object_id)))

    # The screen shows this in a frame. Its script posts what has been typed, and nothing is saved.
    @framed
    @register_lock()
    def preview_view(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        require(request, "view_assessmentdraft")
        draft = _draft(str(pk)) if pk else None
        if draft and not draft.is_open:
            raise Http404
        subject = Subject.of_draft(draft) if draft else Subject.of_occupation(_occupation(request))
        page, holds = subject.page, subject.written.names_answer
        if request.method == "POST":
            page, holds = posted_page(request.POST, subject.live), "holds" in request.POST
        plan = subject.plan_for(page, holds=holds)
        return preview(request, plan, draft.writers if draft else [], amended=page != subject.page)

    def next_view(self, request: HttpRequest) -> HttpResponse:
        require(request, "view_assessmentdraft")
        template = "admin/evidence/assessmentdraft/next.html"
        return admin_page(self, request, template, "What to assess next", candidates=unassessed()[:RANKED])


def _draft(pk: str) -> AssessmentDraft:
    if not is_id(pk):
        raise Http404
    return get_object_or_404(AssessmentDraft, pk=pk)


def _occupation(request: HttpRequest) -> Occupation | None:
    if not (pk := request.GET.get("occupation")):
        return None
    if not is_id(pk):
        raise BadRequest("The occupation is named by something that is not an id.")
    return get_object_or_404(Occupation, pk=pk)
