"""What the site calls itself."""

from django.utils.functional import lazy
from django.utils.module_loading import import_string

from volo.settings.environment import text

# Where set, these win over what a managing editor has saved. Read the outcome from `volo.website.identity`.
SITE_NAME = text("VOLO_SITE_NAME")
SITE_CONTACT = text("VOLO_CONTACT")
# The public address, such as https://volo.example.org. Left empty, links use the address of each request.
SITE_URL = text("VOLO_SITE_URL").rstrip("/")


def _from_identity(name: str) -> str:
    return str(import_string(f"volo.website.identity.{name}")())


# These two are for code that cannot import the website app. Each is looked up when it is used.
OTP_TOTP_ISSUER = lambda device: _from_identity("site_name")  # noqa: E731
# Sent with every request. BLS turns away a program that gives none, and Crossref serves it more slowly.
CONTACT_EMAIL = lazy(_from_identity, str)("contact_email")
