import logging
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from volo.running.page_cache import PageCache

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "volo.settings")

application = PageCache(get_wsgi_application(), max_bytes=settings.PAGE_CACHE_BYTES)
if settings.TRUSTED_PROXIES:
    application = wrap_wsgi_with_proxy_headers(application, settings.TRUSTED_PROXIES)

# The server logs each editorial act. A command that makes thousands of them ends with its counts instead.
logging.getLogger("volo.acts").setLevel(logging.INFO)
