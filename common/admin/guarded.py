"""Base classes for the admin of anything in the register."""

from typing import TYPE_CHECKING, Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from simple_history.admin import SimpleHistoryAdmin

from common.admin.strict import M, StrictAdmin, require_ids

if TYPE_CHECKING:
    HistoryAdmin = object
else:
    HistoryAdmin = SimpleHistoryAdmin


def clear_changed(formset: Any) -> list[Any]:
    """Returns an inline's rows to save. Their old values go first, or two rows that swap values would collide."""
    rows: list[Any] = formset.save(commit=False)
    formset.model.objects.filter(pk__in=[row.pk for row in (*rows, *formset.deleted_objects)]).delete()
    return rows


class RegisterAdmin(StrictAdmin[M], HistoryAdmin):
    """For wording that goes live on save: its History page shows each change."""

    object_history_list_template = "admin/wording_history.html"

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        require_ids([object_id])
        return super().history_view(request, object_id, extra_context)

    def history_form_view(self, request: HttpRequest, *ids: str) -> Any:
        # simple-history only hides its Revert button: it would save a POST from anyone who may view the page.
        if request.method == "POST":
            raise PermissionDenied
        require_ids(ids)
        return super().history_form_view(request, *ids)  # type: ignore[misc]
