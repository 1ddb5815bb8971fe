from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.admin.guarded import RegisterAdmin
from common.prose import ProseField
from volo.search.models import SynonymList


@admin.register(SynonymList)
class SynonymListAdmin(RegisterAdmin[SynonymList]):
    """There is one list, so the menu leads straight to its form, whether or not it has ever been saved."""

    fields = ["lines"]
    formfield_overrides = {ProseField: {"rows": 30}}
    never = ["add", "delete"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect("admin:search_synonymlist_change", SynonymList.ONLY)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> SynonymList | None:
        return SynonymList.current() if object_id == str(SynonymList.ONLY) else None

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if SynonymList.objects.exists():
            return super().history_view(request, object_id, extra_context)
        messages.info(request, "Nobody has changed the list that comes with VOLO.")
        return self.changelist_view(request)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        own = {"title": "Search synonyms", "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context | own, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: SynonymList) -> HttpResponse:
        self.message_user(request, "Saved. Searches use it now.")
        return redirect(request.path)

    def save_model(self, request: HttpRequest, obj: SynonymList, form: Any, change: bool) -> None:
        if not SynonymList.objects.exists():
            # So that the history shows what the first edit changed.
            SynonymList.current().save()
        super().save_model(request, obj, form, change)
