from math import ceil
from typing import Any

import django_otp.plugins.otp_totp.admin  # noqa: F401  (registers what is unregistered below)
from axes.utils import reset as end_cool_off
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.html import format_html
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.cool_off import cooling_off_since
from accounts.forms import OwnAccountForm
from accounts.models import User
from common.admin.strict import StrictAdmin

# Roles are defined in code, and the stock device admin would show one person's secret to another.
admin.site.unregister([Group, TOTPDevice])

_NAME = ("first_name", "last_name", "email")


@admin.register(User)
class AccountAdmin(StrictAdmin[User], UserAdmin[User]):
    list_display = ["username", "name", "role", "is_active", "two_step", "cool_off", "last_login"]
    list_filter = ["groups", "is_active"]
    add_fieldsets = ((None, {"fields": ["username", "password1", "password2", *_NAME, "groups"]}),)
    filter_horizontal = ()
    actions = ["remove_authenticator", "unlock"]
    never = ["delete"]  # Accounts sign things, so they are made inactive instead.

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        enrolled = TOTPDevice.objects.filter(user=OuterRef("pk"), confirmed=True)
        users = super().get_queryset(request).prefetch_related("groups")
        return users.annotate(enrolled=Exists(enrolled), cooling_off_since=cooling_off_since())

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        rights = ["is_active", "groups", *(["is_superuser"] if _is_superuser(request) else [])]
        # Only once a save has been tried, since it is the answer to a question.
        rights += ["giving_up"] if obj == request.user and request.method == "POST" else []
        password = ["password"] if self.has_change_permission(request, obj) else []
        return [(None, {"fields": ["username", *password, *_NAME]}), ("Rights", {"fields": rights})]

    def get_form(self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any) -> Any:
        own = {"form": OwnAccountForm} if obj == request.user else {}
        return super().get_form(request, obj, change=change, **kwargs | own)

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        response = super().response_change(request, obj)
        # The list of users may now be shut to them.
        return redirect("admin:index") if request.POST.get("giving_up") else response

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return forms.ModelMultipleChoiceField(
            Group.objects.order_by("pk"),
            label="Role",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="Each role includes the ones above it.",
        )

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Setting an account's password is as good as having its rights.
        outranked = obj is not None and obj.is_superuser and not _is_superuser(request)
        return super().has_change_permission(request, obj) and not outranked

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        super().save_model(request, obj, form, change)

    @admin.display(ordering="last_name")
    def name(self, user: User) -> str:
        return user.get_full_name()

    @admin.display(description="cool-off", ordering="cooling_off_since")
    def cool_off(self, user: Any) -> str | None:
        if not user.cooling_off_since:
            return None
        left = user.cooling_off_since + settings.AXES_COOLOFF_TIME - timezone.now()
        return format_html('<strong class="problem">{} min left</strong>', ceil(left.total_seconds() / 60))

    def role(self, user: User) -> str:
        return "Every right" if user.is_superuser else ", ".join(group.name for group in user.groups.all())

    @admin.display(description="two-step sign-in", boolean=True)
    def two_step(self, user: Any) -> bool:
        return bool(user.enrolled)

    @admin.action(description="Remove the authenticator of selected users", permissions=["change"])
    def remove_authenticator(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if self.has_change_permission(request, user):
                TOTPDevice.objects.filter(user=user).delete()
                self.log_change(request, user, "Removed the authenticator.")
                messages.success(request, f"{user} can now sign in with a password alone, and enrol again.")
            else:
                messages.error(request, f"{user} has every right. Ask somebody else who does.")

    @admin.action(description="End the sign-in cool-off of selected users", permissions=["change"])
    def unlock(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            end_cool_off(username=user.get_username())
        messages.success(request, "They can try again now.")


def _is_superuser(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))
