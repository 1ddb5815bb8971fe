"""What the admin's pages for editorial acts have in common."""

from collections.abc import Callable
from typing import Any, cast

from csp.constants import SELF
from csp.decorators import csp_replace
from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.models import User
from common.once import RESUME
from evidence.models import Contributor

# For a view that another of the admin's pages shows in a frame.
framed = method_decorator([xframe_options_sameorigin, csp_replace({"frame-ancestors": [SELF]})])


def signer(request: HttpRequest) -> Contributor:
    return Contributor.for_user(cast(User, request.user))


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(f"evidence.{permission}"):
        raise PermissionDenied


def attempt(request: HttpRequest, form: forms.BaseForm, act: Callable[[], object], done: str) -> bool:
    """Do the act if the form is valid. A refusal goes on the form, which keeps what the editor typed."""
    if RESUME in request.POST or not form.is_valid():
        return False
    try:
        act()
    except ValidationError as refusal:
        form.add_error(None, refusal.messages)
        return False
    messages.success(request, done)
    return True


def admin_page(
    model_admin: admin.ModelAdmin[Any], request: HttpRequest, template: str, title: str, **context: Any
) -> HttpResponse:
    site = model_admin.admin_site
    request.current_app = site.name
    return TemplateResponse(
        request, template, {**site.each_context(request), "opts": model_admin.opts, "title": title, **context}
    )


def seen(request: HttpRequest) -> str:
    """The stamp of what the page that sent this request showed, for the act to check."""
    return request.POST.get("seen", "")
