from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from common.admin.guarded import RegisterAdmin
from occupations.models import BusinessFunction


@admin.register(BusinessFunction)
class BusinessFunctionAdmin(RegisterAdmin[BusinessFunction]):
    list_display = ["title", "summary"]
    fields = ["title", "slug", "summary", "occupations"]
    autocomplete_fields = ["occupations"]
    never = ["delete"]  # Its address and its filter are public.

    def get_readonly_fields(self, request: HttpRequest, obj: BusinessFunction | None = None) -> list[str]:
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: BusinessFunction | None = None) -> Any:
        return {} if obj else {"slug": ["title"]}
