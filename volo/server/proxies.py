"""Who a request is from, when it comes through a proxy."""

import re
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from granian.utils.proxies import wrap_wsgi_with_proxy_headers

WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
# Stands for a hop such as "unknown". Leaving that out would promote the one before it, which a reader can forge.
NOBODY = "0.0.0.0"


def behind_proxies(site: WSGIApplication, trusted: list[str]) -> WSGIApplication:
    forwarded: WSGIApplication = wrap_wsgi_with_proxy_headers(site, trusted)

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["volo.peer"] = environ.get("REMOTE_ADDR")
        if hops := environ.get("HTTP_X_FORWARDED_FOR"):
            environ["HTTP_X_FORWARDED_FOR"] = ",".join(_bare_address(hop.strip()[:100]) for hop in hops.split(","))
        return forwarded(environ, start_response)

    return application


@lru_cache(maxsize=1000)
def _bare_address(hop: str) -> str:
    """Some proxies add the client's port, or an IPv6 zone."""
    if parts := WITH_PORT.fullmatch(hop):
        hop = parts[1] or parts[2]
    try:
        return str(ip_address(hop.partition("%")[0]))
    except ValueError:
        return NOBODY
