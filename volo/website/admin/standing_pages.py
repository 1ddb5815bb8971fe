"""Standing pages: the draft's form, its preview and history, and the pages that publish and take down one."""

from itertools import zip_longest
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern

from common.admin.guarded import RegisterAdmin
from common.prose import ProseFormField
from common.seen import stamp
from evidence.admin.base import admin_page, attempt, framed, seen, signer
from volo.website import acts
from volo.website.models import PageKind, PageVersion, StandingPage
from volo.website.models.standing_page import WITH_OWN_ROUTE, unwritten_kinds

TEXT_LIMIT = 50_000
TEMPLATES = "admin/website/standingpage"


class StandingPageForm(forms.ModelForm[StandingPage]):
    text = ProseFormField(
        rows=18,
        max_length=TEXT_LIMIT,
        required=False,
        help_text="In Markdown: “## A heading”, “- an item”, “**bold**”, “[words](https://example.org)”. A blank line "
        "begins a paragraph. HTML is shown as you typed it, and pictures are not shown.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "kind" in self.fields:  # Not for somebody who may only look.
            # It is chosen by the link that opens the form, and stays.
            self.fields["kind"].widget = forms.HiddenInput()
            self.fields["kind"].disabled = bool(self.instance.pk)
            if self["kind"].value() in WITH_OWN_ROUTE:
                self.fields["slug"].widget = forms.HiddenInput()


@admin.register(StandingPage)
class StandingPageAdmin(RegisterAdmin[StandingPage]):
    form = StandingPageForm
    fields = ["title", "text", "slug", "kind"]
    list_display = ["title", "address", "status"]
    actions = None
    object_history_list_template = f"{TEMPLATES}/history.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/preview/", self.preview_view, "preview"),
            self.route("<int:pk>/publish/", self.publish_view, "publish"),
            self.route("<int:pk>/take-down/", self.take_down_view, "take_down"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[StandingPage]:
        live = Prefetch("versions", PageVersion.objects.live(), to_attr="live")
        return super().get_queryset(request).prefetch_related(live)

    def address(self, page: Any) -> str:
        return str((page.live[0] if page.live else page).path)

    def status(self, page: Any) -> str:
        if not page.live:
            return "Not published"
        return (
            "Published, with edits that readers do not see yet" if acts.differences(page.live[0], page) else "Published"
        )

    def has_delete_permission(self, request: HttpRequest, obj: StandingPage | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.versions.exists())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"unwritten": unwritten_kinds()})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if (kind := request.GET.get("kind", "")) not in PageKind.values:
            return {}
        return {"kind": kind, "title": "From the editors" if kind == PageKind.METHOD else PageKind(kind).label}

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form, page = context["adminform"].form, context["original"]
        live = page and page.versions.live().first()
        context |= {
            "kind": page.kind if page else form["kind"].value(),
            "live": live,
            "has_edits": live and not form.is_bound and acts.differences(live, page),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def response_add(
        self, request: HttpRequest, obj: StandingPage, post_url_continue: str | None = None
    ) -> HttpResponse:
        return _onwards(request, obj) or super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: StandingPage) -> HttpResponse:
        if "_preview" not in request.POST and obj.versions.live().exists():
            self.message_user(request, "Readers still see the published page. Preview this draft to publish it.")
        return _onwards(request, obj) or super().response_change(request, obj)

    def set_history_delta_changes(self, request: HttpRequest, historical_records: Any, *args: Any) -> None:
        """Word by word. The library would cut a long text to a line."""
        saves = list(historical_records)
        for save, before in zip_longest(saves, saves[1:]):
            save.differences = acts.differences(before or save.prev_record, save)

    @framed
    def preview_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        page = _page_for(request, "view", pk)
        return render(request, "pages/standing.html", {"page": page, "preview": True})

    def publish_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        page = _page_for(request, "publish" if request.method == "POST" else "view", pk)
        form = forms.Form(request.POST if request.method == "POST" else None)
        done = f"Published at {page.path}"
        if attempt(request, form, lambda: acts.publish_page(page=page, by=signer(request), seen=seen(request)), done):
            return redirect("admin:website_standingpage_changelist")
        live = page.versions.live().first()
        context = {
            "page": page,
            "form": form,
            "seen": stamp(acts.as_reviewed(page)),
            "why_not": acts.why_not_publish(page),
            "differences": live and acts.differences(live, page),
        }
        return admin_page(self, request, f"{TEMPLATES}/publish.html", "Preview the page", **context)

    def take_down_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        page, form = _page_for(request, "publish", pk), forms.Form(request.POST or None)
        done = "Taken down. Its draft and its history are kept."
        if attempt(request, form, lambda: acts.take_down_page(page=page, by=signer(request), seen=seen(request)), done):
            return redirect("admin:website_standingpage_changelist")
        live = page.versions.live().first()
        context = {"form": form, "live": live, "seen": stamp(live)}
        return admin_page(self, request, f"{TEMPLATES}/take_down.html", "Take the page down", **context)


def _page_for(request: HttpRequest, right: str, pk: int) -> StandingPage:
    if not request.user.has_perm(f"website.{right}_standingpage"):
        raise PermissionDenied
    return get_object_or_404(StandingPage, pk=pk)


def _onwards(request: HttpRequest, page: StandingPage) -> HttpResponse | None:
    return redirect("admin:website_standingpage_publish", page.pk) if "_preview" in request.POST else None
