"""The stock admin hands whatever a request names to the database, which fails on much of it. This checks first."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import quote
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.text import capfirst

from common.addresses import path_of
from common.admin.change_form import KeepsWorkAdmin
from common.admin.lists import ListedRowsAdmin
from common.db.folding import Folded

M = TypeVar("M", bound=Model)
# Each word is a clause of the query, and SQLite takes only so many.
SEARCH_LENGTH = 300


def is_id(text: str) -> bool:
    """Whether it is a number that a key column can hold."""
    return re.fullmatch("[0-9]{1,18}", text) is not None


def require_ids(values: Iterable[str]) -> None:
    if not all(map(is_id, values)):
        raise BadRequest("A row is named by something that is not an id.")


class OwnFiltersOnly(ChangeList):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The stock table would resolve every row's address again, only to add these to it.
        self.way_back: str = self.preserved_filters
        self.preserved_filters = ""
        if not self.is_popup:
            self.title = capfirst(str(self.opts.verbose_name_plural))

    def url_for_result(self, result: Model) -> str:
        path = path_of(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", quote(result.pk))
        return "?".join(filter(None, [path, self.way_back]))

    def get_filters(self, request: HttpRequest) -> Any:
        filters = super().get_filters(request)
        unclaimed, linked_by = filters[2], getattr(self.model_admin, "linked_by", ())
        if unclaimed.keys() - set(linked_by):
            raise BadRequest("This list has no such filter.")
        for name, values in request.GET.lists():
            if name in linked_by or name.endswith("__id__exact"):
                require_ids(values)
        return filters


class StrictAdmin(KeepsWorkAdmin[M], ListedRowsAdmin[M]):
    """The base of every model's admin."""

    # Foreign keys by which other pages link to this list, although it offers no filter for them.
    linked_by: ClassVar[tuple[str, ...]] = ()
    # What nobody may do here, not even a superuser.
    never: ClassVar[Sequence[Literal["add", "change", "delete"]]] = ()

    def route(self, address: str, view: Callable[..., Any], name: str) -> URLPattern:
        """For `get_urls`: an added page, guarded and named like the stock ones, as `admin:<app>_<model>_<name>`."""
        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(address, self.admin_site.admin_view(view), name=name)

    def get_object_or_404(self, request: HttpRequest, object_id: str) -> M:
        if (found := self.get_object(request, object_id)) is None:
            raise Http404
        return found

    def has_add_permission(self, request: HttpRequest) -> bool:
        return "add" not in self.never and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return "change" not in self.never and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return "delete" not in self.never and super().has_delete_permission(request, obj)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return OwnFiltersOnly

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{name}__{Folded.lookup_name}" for name in super().get_search_fields(request)]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        return super().get_search_results(request, queryset, search_term[:SEARCH_LENGTH])

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        require_ids(request.POST.getlist(ACTION_CHECKBOX_NAME))
        return super().response_action(request, *args, **kwargs)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if "_saveasnew" in request.POST:
            raise BadRequest("No form offers “Save as new”.")
        options = [self.opts, *(inline.model._meta for inline in self.inlines)]
        links = {field.name for each in options for field in (*each.fields, *each.many_to_many) if field.is_relation}
        for name, values in (*request.GET.lists(), *request.POST.lists()):
            # An inline's fields are named like `citations-0-source`.
            if name.rpartition("-")[2] in {"id", *links}:
                require_ids(filter(None, values))
        return super().changeform_view(request, object_id, form_url, extra_context)
