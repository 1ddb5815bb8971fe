"""A list's actions reach only the rows that it held when it was drawn, as they then were. So does a delete page."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.actions import delete_selected
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from common.seen import CHANGED, require_seen, stamp

M = TypeVar("M", bound=Model)

LISTED = "listed"
# Beyond this the refusals would not fit on the page, and nobody has read what they are acting on.
BULK_LIMIT = 200


def seen_in_list(request: HttpRequest) -> dict[str, str]:
    """The stamp of each row that the list held, by its key."""
    return dict(each.partition(":")[::2] for each in request.POST.get(LISTED, "").split())


def _stamps(rows: Iterable[Model]) -> str:
    return " ".join(f"{row.pk}:{stamp(row)}" for row in rows)


class ListedRowsAdmin(admin.ModelAdmin[M]):
    def action_checkbox(self, obj: M) -> SafeString:
        """The stock box, without rendering a template for every row."""
        label = gettext("Select this object for an action - {}").format(obj)
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="{}">'
        return format_html(box, ACTION_CHECKBOX_NAME, str(obj.pk), label)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        context = isinstance(response, TemplateResponse) and response.context_data
        if context and context.get("action_form"):
            # “Select all” reaches the other pages too.
            changelist = context["cl"]
            may_select_all = changelist.multi_page and changelist.result_count <= BULK_LIMIT
            context[LISTED] = _stamps(changelist.queryset.all() if may_select_all else changelist.result_list)
        elif context and "deletable_objects" in context:
            context[LISTED] = _stamps(context["queryset"])
        return response

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, unquote(object_id))
        listed = _stamps([row]) if row and self.has_delete_permission(request, row) else ""
        if request.POST and listed and request.POST.get(LISTED) != listed:
            messages.error(request, f"Nothing was deleted. {CHANGED}")
            return HttpResponseRedirect(request.get_full_path())
        return super().delete_view(request, object_id, {LISTED: listed, **(extra_context or {})})

    def response_action(self, request: HttpRequest, queryset: QuerySet[M], *args: Any, **kwargs: Any) -> Any:
        selects_all = request.POST.get("select_across") == "1"
        chosen = queryset if selects_all else queryset.filter(pk__in=request.POST.getlist(ACTION_CHECKBOX_NAME))
        try:
            self._check_chosen(request, chosen)
        except ValidationError as refusal:
            messages.error(request, f"Nothing was done. {refusal.message}")
            return None
        return super().response_action(request, queryset, *args, **kwargs)

    def _check_chosen(self, request: HttpRequest, chosen: QuerySet[M]) -> None:
        if chosen.count() > BULK_LIMIT:
            raise ValidationError(f"Select at most {BULK_LIMIT} {self.opts.verbose_name_plural} at a time.")
        seen = seen_in_list(request)
        for row in chosen:
            if str(row.pk) not in seen:
                raise ValidationError(f"“{row}” joined the list after you opened it. Look at it, then select again.")
            # Django's own action calls no act that could check this.
            if request.POST.get("action") == delete_selected.__name__:
                require_seen(row, seen[str(row.pk)], f"“{row}” has just changed. Look at it, then select again.")
