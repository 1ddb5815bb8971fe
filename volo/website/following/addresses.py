"""Email addresses as readers type them."""

import re
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _

# No quotes, routes, encoded words or numeric hosts: each is another way to spell somebody else's mailbox.
_PLAIN = re.compile(r"\A[\w.+'&=#$*/^{}|~-]+@(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+\Z", re.ASCII)
_PASTED = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>]*)>?", re.IGNORECASE)


class AddressField(forms.EmailField):
    default_error_messages = {
        "required": _("Give your email address."),
        "invalid": _("Give one email address, like name@example.org."),
    }

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if pasted := _PASTED.fullmatch(text):
            text = pasted[1].strip()
        name, at, domain = text.rpartition("@")
        try:
            return name + at + punycode(domain).lower()
        except UnicodeError:
            raise forms.ValidationError(self.error_messages["invalid"], "invalid") from None

    def validate(self, value: Any) -> None:
        super().validate(value)
        RegexValidator(_PLAIN, self.error_messages["invalid"])(value)


def mailbox_of(address: str) -> str:
    """The same for every spelling that may reach one person: any letter case, +tag or dots. Only for limits."""
    name, _at, domain = address.lower().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{'gmail.com' if domain == 'googlemail.com' else domain}"
