"""What the site calls itself."""

from volo.settings.environment import text

SITE_NAME = text("VOLO_SITE_NAME") or "VOLO"
# The public address, such as https://volo.example.org. Left empty, links use the address of each request.
SITE_URL = text("VOLO_SITE_URL").rstrip("/")
SITE_CONTACT = text("VOLO_CONTACT")
