"""Outgoing mail, for password resets and for readers who follow."""

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from volo.settings.environment import text

MAIL_CONFIGURED = bool(text("EMAIL_URL"))
MAIL_FROM_GIVEN = text("VOLO_MAIL_FROM")
DEFAULT_FROM_EMAIL = MAIL_FROM_GIVEN or "volo@localhost"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10

if MAIL_CONFIGURED:
    try:
        if text("EMAIL_URL").partition("://")[0] not in Env.EMAIL_SCHEMES:
            raise ValueError
        globals().update(Env.email_url_config(text("EMAIL_URL")))
    except ValueError:
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT.") from None
