import logging
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import PasswordResetForm, UserChangeForm
from django.contrib.auth.models import Group
from django.contrib.auth.signals import user_login_failed
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User

logger = logging.getLogger("volo.mail")

RESET_MAIL_INTERVAL = timedelta(minutes=5)
WRONG_CODE = "That code is wrong or already used. Wait for your authenticator’s next one and enter it."


class CodeField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})
        super().__init__(max_length=12, widget=widget, **kwargs)


@transaction.atomic
def accepts(device: TOTPDevice, code: str) -> bool:
    # Locked, so that two requests cannot both spend one code.
    return bool(TOTPDevice.objects.select_for_update().get(pk=device.pk).verify_token(code.replace(" ", "")))


class SignInForm(AdminAuthenticationForm):
    code = CodeField(label="Authenticator code, if you have set one up", required=False)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        user = self.get_user()
        if user and (device := TOTPDevice.objects.filter(user=user, confirmed=True).first()):
            if not data.get("code"):
                raise ValidationError("This account uses two-step sign-in. Enter your authenticator’s code as well.")
            if not accepts(device, data["code"]):
                # A wrong code counts towards the cool-off like a wrong password.
                user_login_failed.send(__name__, credentials={"username": user.get_username()}, request=self.request)
                raise ValidationError(WRONG_CODE)
            # django-otp marks the session as verified when it finds this at sign-in.
            user.otp_device = device  # type: ignore[attr-defined]
        return data


class CodeForm(forms.Form):
    code = CodeField(label="The code that your authenticator shows now")

    def __init__(self, data: Any, device: TOTPDevice) -> None:
        super().__init__(data)
        self.device = device

    def clean_code(self) -> None:
        if not accepts(self.device, self.cleaned_data["code"]):
            raise ValidationError(WRONG_CODE)


class OwnAccountForm(UserChangeForm[User]):
    """Asks before somebody gives up a right that only another could give back."""

    giving_up = forms.BooleanField(required=False, label="Yes, give up my own rights")

    def clean(self) -> None:
        super().clean()
        data, was = self.cleaned_data, self.initial
        roles = Group.objects.filter(pk__in=[group.pk for group in data.get("groups", [])])
        has_every_right = data.get("is_superuser", False)
        manages = has_every_right or roles.filter(permissions__codename="change_user").exists()
        if data.get("is_active") and manages and has_every_right == was.get("is_superuser", False):
            return
        managers = Q(is_superuser=True) | Q(groups__permissions__codename="change_user")
        others = User.objects.filter(managers, is_active=True).exclude(pk=self.instance.pk)
        if not (data.get("is_active") and manages) and not others.exists():
            self.add_error("groups", "Nobody else could manage accounts. Make somebody a managing editor first.")
        elif not data.get("giving_up"):
            self.add_error("giving_up", "This is your own account, and you could not undo this. Tick here to go on.")


class ResetForm(PasswordResetForm):
    def get_users(self, email: str) -> Iterator[User]:
        now = timezone.now()
        for user in super().get_users(email):
            due = User.objects.filter(pk=user.pk).exclude(reset_mailed_at__gt=now - RESET_MAIL_INTERVAL)
            if due.update(reset_mailed_at=now):
                yield user

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        """Django's own hides a failure, and a mail that never left must not count against the next try."""
        subject = "".join(render_to_string(subject_template_name, context).splitlines())
        try:
            send_mail(subject, render_to_string(email_template_name, context), from_email, [to_email])
        except OSError:
            logger.exception("The password reset mail for account %s was not sent.", context["user"].pk)
            User.objects.filter(pk=context["user"].pk).update(reset_mailed_at=None)
