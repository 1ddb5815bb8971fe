"""Hosts, proxies, HTTPS, the content security policy and the limits on a request."""

from ipaddress import ip_network
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from volo.settings.environment import items, whole_number
from volo.settings.site import SITE_URL

try:
    _site = urlsplit(SITE_URL)
    if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
        raise ValueError
except ValueError:
    raise ImproperlyConfigured(f"VOLO_SITE_URL must look like https://volo.example.org, not “{SITE_URL}”.") from None

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *items("VOLO_ALLOWED_HOSTS")]
HOSTS_CONFIGURED = bool(SITE_URL or items("VOLO_ALLOWED_HOSTS"))
if _site.hostname:
    ALLOWED_HOSTS.append(_site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

try:
    TRUSTED_PROXIES = [str(ip_network(proxy, strict=False)) for proxy in items("VOLO_TRUSTED_PROXIES")]
except ValueError as _error:
    raise ImproperlyConfigured(f"VOLO_TRUSTED_PROXIES: {_error}.") from None

if _site.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # Only a trusted proxy can say that a request came over TLS. Without one, the redirect would never end.
    SECURE_SSL_REDIRECT = bool(TRUSTED_PROXIES)
    SECURE_HSTS_SECONDS = whole_number("VOLO_HSTS_DAYS", default=30) * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CSRF_FAILURE_VIEW = "volo.server.refusals.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# An occupation's form has a row of fields for each of its tasks and job titles.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
