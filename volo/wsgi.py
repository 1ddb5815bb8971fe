import logging
import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from volo.server.lanes import Lanes
from volo.server.page_cache import PageCache
from volo.server.proxies import behind_proxies
from volo.server.shared_token import SharedToken

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "volo.settings")

_site = Lanes(get_wsgi_application())
application: WSGIApplication = PageCache(_site, max_bytes=settings.PAGE_CACHE_BYTES, token=SharedToken())
if settings.TRUSTED_PROXIES:
    application = behind_proxies(application, settings.TRUSTED_PROXIES)

# The server logs each editorial act. A command that makes thousands of them ends with its counts instead.
logging.getLogger("volo.acts").setLevel(logging.INFO)
