"""An admin site with two-step sign-in and password reset."""

from base64 import b32encode
from functools import wraps
from http import HTTPStatus
from typing import Any

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils.safestring import mark_safe
from django_otp import login as mark_verified
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.forms import CodeForm, SignInForm
from accounts.signed_out import UNSENT, drawn_for
from common.admin.site import OnceOnlySite

OPEN_BEFORE_ENROLLING = {"authenticator", "logout"}


def _is_verified(request: HttpRequest) -> bool:
    return getattr(request.user, "otp_device", None) is not None


class SignInSite(OnceOnlySite):
    login_form = SignInForm
    login_template = "accounts/sign_in.html"

    def has_permission(self, request: HttpRequest) -> bool:
        """A session opened before its account enrolled an authenticator has to sign in again."""
        return super().has_permission(request) and (
            _is_verified(request) or not TOTPDevice.objects.filter(user=request.user.pk, confirmed=True).exists()
        )

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def enrol_first(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            page = request.resolver_match and request.resolver_match.url_name
            if settings.REQUIRE_TOTP and not _is_verified(request) and page not in OPEN_BEFORE_ENROLLING:
                return redirect("admin:authenticator")
            return view(request, *args, **kwargs)

        return super().admin_view(enrol_first, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        own = {"mail_configured": settings.MAIL_CONFIGURED, "drawn_for": drawn_for(request)}
        return super().each_context(request) | own

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        unsent = request.POST.get(UNSENT)
        response = super().login(request, {"unsent": unsent, **(extra_context or {})})
        if unsent and isinstance(response, HttpResponseRedirect):
            # The browser takes the unsent form on to its own page.
            response.status_code = HTTPStatus.TEMPORARY_REDIRECT
        return response

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [path("authenticator/", self.admin_view(self.authenticator), name="authenticator"), *super().get_urls()]

    def authenticator(self, request: HttpRequest) -> HttpResponse:
        """Enrols an authenticator, or removes the enrolled one. Either takes a current code."""
        devices = TOTPDevice.objects.filter(user=request.user.pk)
        device = devices.order_by("-confirmed").first() or devices.create(user=request.user, confirmed=False)
        if request.POST.get("to") == ("enrol" if device.confirmed else "remove"):
            # The page was drawn before that was done in another tab, and its code must not now undo it.
            messages.info(request, f"Two-step sign-in is already {'on' if device.confirmed else 'off'}.")
            return redirect("admin:index")
        form = CodeForm(request.POST or None, device)
        if form.is_valid():
            if device.confirmed:
                devices.delete()
                messages.success(request, "Your authenticator is removed.")
            else:
                devices.filter(pk=device.pk).update(confirmed=True)
                mark_verified(request, device)
                messages.success(request, "Two-step sign-in is on. You will need a code whenever you sign in.")
            return redirect("admin:index")

        context = {**self.each_context(request), "title": "Two-step sign-in", "form": form}
        if not device.confirmed:
            code = segno.make(device.config_url).svg_inline(omitsize=True, light="white", svgclass="authenticator-code")
            context |= {"qr_code": mark_safe(code), "key": b32encode(device.bin_key).decode()}
        return TemplateResponse(request, "accounts/authenticator.html", context)
