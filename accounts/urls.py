"""Password reset, under the names that Django's own templates link to. It exists only where mail is configured."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.admin import site
from django.contrib.auth import views
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import path

from accounts.forms import ResetForm


def _with_mail(view_class: Any, **options: Any) -> Callable[..., HttpResponseBase]:
    view: Callable[..., HttpResponseBase] = view_class.as_view(**options)

    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_CONFIGURED:
            raise Http404
        return view(request, **kwargs)

    return guarded


_ask = _with_mail(views.PasswordResetView, form_class=ResetForm, extra_email_context={"site_name": site.site_title})

urlpatterns = [
    path("", _ask, name="password_reset"),
    path("sent/", _with_mail(views.PasswordResetDoneView), name="password_reset_done"),
    path("done/", _with_mail(views.PasswordResetCompleteView), name="password_reset_complete"),
    path("<uidb64>/<token>/", _with_mail(views.PasswordResetConfirmView), name="password_reset_confirm"),
]
