from django.contrib import admin
from django.http import HttpRequest

from common.admin.guarded import RegisterAdmin
from evidence.models import Contributor


@admin.register(Contributor)
class ContributorAdmin(RegisterAdmin[Contributor]):
    list_display = ["name", "kind", "user"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    search_fields = ["name", "user__username"]

    def get_readonly_fields(self, request: HttpRequest, obj: Contributor | None = None) -> list[str]:
        # A model's signatures must never come to read as a person's.
        return ["kind", "user"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Contributor | None = None) -> bool:
        return False
