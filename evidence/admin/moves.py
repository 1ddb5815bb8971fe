from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from common.admin.guarded import RegisterAdmin
from evidence import acts
from evidence.admin.base import signer
from evidence.models import Move


@admin.register(Move)
class MoveAdmin(RegisterAdmin[Move]):
    list_display = ["__str__", "author", "written_at", "withdrawn"]
    list_filter = ["withdrawn"]
    list_select_related = ["occupation", "to", "author"]
    ordering = ["occupation__title", "pk"]
    search_fields = ["occupation__title", "to__title"]
    autocomplete_fields = ["occupation", "to"]
    never = ["delete"]

    def get_fields(self, request: HttpRequest, obj: Move | None = None) -> Any:
        return ["occupation", "to", "cost", "to_try", *(["withdrawn"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Move | None = None) -> list[str]:
        return ["occupation", "to"] if obj else []

    def save_model(self, request: HttpRequest, obj: Move, form: Any, change: bool) -> None:
        acts.save_move(move=obj, by=signer(request))
