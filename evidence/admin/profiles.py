"""Contributors' public profiles. An editor writes their own, and a managing editor anybody's."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from common.admin.guarded import RegisterAdmin
from evidence import acts
from evidence.admin.base import signer
from evidence.admin.contributors import list_every_account
from evidence.models import Contributor, Profile


@admin.register(Profile)
class ProfileAdmin(RegisterAdmin[Profile]):
    list_display = ["contributor", "role", "is_public"]
    list_select_related = ["contributor"]
    search_fields = ["contributor__name"]
    fields = ["contributor", "role", "biography", "interests", "slug", "is_public"]
    never = ["delete"]

    def has_change_permission(self, request: HttpRequest, obj: Profile | None = None) -> bool:
        is_own = obj is None or obj.contributor.user_id == request.user.pk
        return super().has_change_permission(request, obj) and (is_own or _manages_people(request))

    def get_readonly_fields(self, request: HttpRequest, obj: Profile | None = None) -> list[str]:
        return ["contributor"] if obj else []

    def get_view_on_site_url(self, obj: Profile | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.is_public else None

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        list_every_account()
        offered = Contributor.objects.filter(same_as=None)
        if not _manages_people(request):
            offered = offered.filter(user=request.user.pk)
        taken = {"unique": "They have a profile already. Open it from the list."}
        return super().formfield_for_foreignkey(
            db_field, request, queryset=offered, initial=signer(request), error_messages=taken
        )

    def save_model(self, request: HttpRequest, obj: Profile, form: Any, change: bool) -> None:
        acts.save_profile(profile=obj, by=signer(request))


def _manages_people(request: HttpRequest) -> bool:
    return request.user.has_perm("evidence.change_contributor")
