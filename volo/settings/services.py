"""The outside services that an editor or operator can have VOLO ask. Readers never cause a call."""

from django.core.exceptions import ImproperlyConfigured

from volo.settings.environment import switch, text


def _service(name: str, default: str) -> str:
    """Empty for one that is turned off."""
    address = text(name) or default
    if address.lower() == "off":
        return ""
    if not address.startswith(("http://", "https://")):
        raise ImproperlyConfigured(f"{name} must be an http:// or https:// address, or “off”, not “{address}”.")
    return address.rstrip("/")


DOI_URL = _service("VOLO_DOI_URL", "https://doi.org")
CROSSREF_URL = _service("VOLO_CROSSREF_URL", "https://api.crossref.org")
WAYBACK_URL = _service("VOLO_WAYBACK_URL", "https://archive.org")
ALLOW_PRIVATE_LINKS = switch("VOLO_ALLOW_PRIVATE_LINKS")
