import logging
import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from volo.server.lanes import Lanes
from volo.server.page_cache import PageCache
from volo.server.proxies import behind_proxies
from volo.server.shared_token import SharedToken

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "volo.settings")

_site = Lanes(get_wsgi_application())
application: WSGIApplication = PageCache(_site, max_bytes=settings.PAGE_CACHE_BYTES, token=SharedToken())
if settings.TRUSTED_PROXIES:
    application = behind_proxies(application, settings.TRUSTED_PROXIES)


def _learn_the_name() -> None:
    """So that a worker can give it even if its first request finds the database away."""
    from volo.website.identity import site_if_possible  # Only now are the models loaded.

    site_if_possible()
    connection.close()  # It must not be forked.


_learn_the_name()

# The server logs each editorial act. A command that makes thousands of them ends with its counts instead.
logging.getLogger("volo.acts").setLevel(logging.INFO)
