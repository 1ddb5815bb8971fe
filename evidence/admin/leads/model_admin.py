from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.views.decorators.http import require_POST

from common.admin.strict import StrictAdmin
from evidence.admin.base import admin_page, require
from evidence.admin.leads.adding import LeadUploadForm, paste_view
from evidence.admin.leads.deciding import decide_view, write_up_view
from evidence.admin.leads.listing import STATUSES, LeadList, StatusFilter, rows_of
from evidence.admin.uploads import UploadMixin
from evidence.models import Lead, LeadOrigin


@admin.register(Lead)
class LeadAdmin(UploadMixin, StrictAdmin[Lead]):
    """Its list is the triage screen: the stock filter, search and count, under a template of its own."""

    list_filter = [StatusFilter]
    list_per_page = 30
    search_fields = ["title", "url", "identifier"]
    actions = None
    upload_form = LeadUploadForm
    never = ["change", "delete"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/decide/", require_POST(partial(decide_view, self)), "decide"),
            self.route("<int:pk>/write-up/", require_POST(partial(write_up_view, self)), "write_up"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lead]:
        leads: QuerySet[Lead] = super().get_queryset(request)
        origins = Prefetch("origins", LeadOrigin.objects.select_related("by"))
        return leads.select_related("decided_by").prefetch_related(origins, "occupations")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return LeadList

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "The inbox", "statuses": STATUSES})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(request, "view_lead")
        if request.method == "POST":
            raise PermissionDenied
        rows = rows_of([self.get_object_or_404(request, object_id)])
        return admin_page(self, request, "admin/evidence/lead/one.html", "A lead", rows=rows)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return paste_view(self, request)
