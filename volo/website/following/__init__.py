"""Following a job, or everything, with only an email address. No address is ever logged or shown."""

from django.conf import settings


def is_offered() -> bool:
    """A link in a mail needs the site's own address: a request's Host header is whatever its sender chose."""
    return bool(settings.MAIL_CONFIGURED and settings.SITE_URL)
