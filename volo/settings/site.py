"""What the site calls itself."""

from volo.settings.environment import env

SITE_NAME = env.str("VOLO_SITE_NAME", default="VOLO")
# The public address, such as https://volo.example.org. Left empty, links use the address of each request.
SITE_URL = env.str("VOLO_SITE_URL", default="").rstrip("/")
SITE_CONTACT = env.str("VOLO_CONTACT", default="")
