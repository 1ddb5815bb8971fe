"""Acting on several rows of a list. Each is done or refused on its own."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin.lists import seen_in_list
from evidence.admin.base import signer

# The filter under which a list holds only what `load_starter` offered.
WHOSE, STARTERS = "whose", "starter"


def act_on_each(request: HttpRequest, rows: QuerySet[Any], done: str, act: Callable[..., object]) -> None:
    by, seen, count = signer(request), seen_in_list(request), 0
    for row in rows:
        try:
            act(row, by=by, seen=seen.get(str(row.pk)))
            count += 1
        except ValidationError as refusal:
            messages.error(request, f"“{getattr(row, 'record', row)}” was not {done}. {' '.join(refusal.messages)}")
    if count:
        names = rows.model._meta
        messages.success(request, f"{count} {names.verbose_name if count == 1 else names.verbose_name_plural} {done}.")


class StarterActions(admin.ModelAdmin[Any]):
    """The list has its actions only while it is filtered to the starter's offers. Others are read one at a time."""

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return super().get_actions(request) if request.GET.get(WHOSE) == STARTERS else {}
