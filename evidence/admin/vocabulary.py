from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from common.admin.guarded import RegisterAdmin
from evidence import acts
from evidence.admin.base import signer
from evidence.models import Stage, Technology


@admin.register(Technology)
class TermAdmin(RegisterAdmin[Any]):
    list_display = ["name", "definition", "order"]
    never = ["delete"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["slug"] if obj else []


@admin.register(Stage)
class StageAdmin(TermAdmin):
    list_display = ["name", "definition", "can_move", "order"]

    def save_model(self, request: HttpRequest, obj: Stage, form: Any, change: bool) -> None:
        acts.revise_stage(stage=obj, by=signer(request))
