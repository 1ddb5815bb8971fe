"""The admin's front page: what needs attention, and what to assess next."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.utils import timezone
from django.utils.functional import lazy

from accounts.site import SignInSite
from common.admin.site import ERRAND
from evidence.assessments.priorities import unassessed
from evidence.models import SignOff, Watch
from occupations.figures.employment import Employment
from occupations.models import Entry
from volo.desk.counts import counted_trays
from volo.desk.errands import leading_back
from volo.desk.menu import in_sections
from volo.desk.trays import TRAYS
from volo.models import UpkeepRun
from volo.website.identity import site_name

SUGGESTED = 5
# Of an hourly timer, with room for a long job.
UPKEEP_IS_LATE = timedelta(hours=6)


def _what_next() -> dict[str, Any]:
    employment = Employment.load()
    candidates = unassessed(employment=employment)[:SUGGESTED]
    return {"employment": employment, "candidates": candidates, "has_catalogue": Entry.objects.exists()}


def _upkeep() -> dict[str, Any] | None:
    """Nothing until a watch is on, since a register with none may well do without a timer."""
    if not Watch.objects.on().exists():
        return None
    runs = list(UpkeepRun.objects.all())
    at = max((run.at for run in runs), default=None)
    is_late = at is None or timezone.now() - at > UPKEEP_IS_LATE
    return {"at": at, "is_late": is_late, "failed": [run for run in runs if run.failure]}


class DeskSite(SignInSite):
    site_header = site_title = lazy(site_name, str)()
    index_title = "The desk"
    index_template = "admin/desk.html"

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [path("desk/", include("volo.desk.urls")), *super().get_urls()]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(leading_back(self, view), cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """A list that holds just what a tray does has its name."""
        query = request.META.get("QUERY_STRING")
        trays = (tray for tray in TRAYS.values() if query and tray.query == query)
        tray = next((each for each in trays if each.list_url == request.get_full_path()), None)
        return super().each_context(request) | {"listed_tray": tray}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for model in (model for app in apps for model in app["models"]):
            if model["object_name"] == "Record" and model["add_url"]:
                # A record begins with its source.
                model["add_url"] = reverse("admin:evidence_record_from_document")
        return apps if app_label else in_sections(apps)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        request.session.pop(ERRAND, None)
        # No admin can be imported here, because each registers itself with this site.
        sign_offs: Any = self.get_model_admin(SignOff)
        context = {
            "trays": counted_trays(self, request),
            "to_sign_off": sign_offs.count_waiting(request),
            "upkeep": _upkeep() if request.user.has_perm("evidence.view_watch") else None,
            "next": _what_next() if request.user.has_perm("evidence.view_assessmentdraft") else None,
        }
        return super().index(request, context)
