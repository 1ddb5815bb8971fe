"""Sending one request: only to an address that has been checked, through any proxy, and by a deadline."""

import ipaddress
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpcore2
import httpx2
from django.conf import settings

from common.http.errors import NoAnswerError, OutOfBoundsError, UnknownHostError

_PORTS = {"http": 80, "https": 443}
# Gateways turn the last 32 bits of these into an IPv4 address.
_TRANSLATED = (ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::ffff:0:0/96"))


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def dial(address: str, port: int, seconds: float) -> httpcore2.NetworkStream:
    return httpcore2.SyncBackend().connect_tcp(address, port, seconds)


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if any(ip in network for network in _TRANSLATED):
        ip = ipaddress.IPv4Address(ip.packed[-4:])
    elif isinstance(ip, ipaddress.IPv6Address) and ip.is_site_local:
        return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


@dataclass
class Transport(httpx2.BaseTransport):
    """httpx's own would look a name up again after it was checked, and times each read but not the whole."""

    # The host and port that the operator chose, which may be private.
    trusted: bytes

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url, deadline = request.url, request.extensions["deadline"]
        proxy = _proxy_for(url)
        addresses = self._addresses(url, proxy)
        pool = httpcore2.ConnectionPool(_encryption(), proxy, network_backend=_Dialler(addresses, deadline, proxy))
        target = httpcore2.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        with ExitStack() as stack:
            stack.enter_context(pool)
            response = stack.enter_context(pool.stream(request.method, target, headers=request.headers.raw))
            body = _Body(response, stack.pop_all())
        return httpx2.Response(response.status, headers=response.headers, stream=body)

    def _addresses(self, url: httpx2.URL, proxy: httpcore2.Proxy | None) -> list[str]:
        """Those to dial: the proxy's or else the host's. Either way, the host's are checked first."""
        anywhere = url.netloc == self.trusted or settings.ALLOW_PRIVATE_LINKS
        try:
            addresses = [] if proxy and anywhere else resolve(url.raw_host.decode(), url.port or _PORTS[url.scheme])
        except socket.gaierror:
            if proxy:
                raise OutOfBoundsError("its host name is not known here, so the proxy was not asked for it") from None
            raise UnknownHostError("its host name is not known") from None
        if not (anywhere or all(map(is_public, addresses))):
            raise OutOfBoundsError("it leads to a private address")
        try:
            return resolve(proxy.url.host.decode(), proxy.url.origin.port) if proxy else addresses
        except socket.gaierror:
            raise NoAnswerError("the proxy’s host name is not known") from None


def _proxy_for(url: httpx2.URL) -> httpcore2.Proxy | None:
    proxies = getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address or proxy_bypass(url.netloc.decode()):
        return None
    address = address if "://" in address else f"http://{address}"
    if not address.startswith(("http://", "https://")):
        raise NoAnswerError("the proxy is not an http or https one")
    proxy = httpx2.Proxy(address)
    return httpcore2.Proxy(str(proxy.url), proxy.raw_auth)


@dataclass
class _Dialler(httpcore2.NetworkBackend):
    addresses: list[str]
    deadline: float
    proxy: httpcore2.Proxy | None

    def connect_tcp(self, host: str, port: int, *args: Any, **kwargs: Any) -> httpcore2.NetworkStream:
        *others, last = self.addresses
        for address in others:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return _Line(dial(address, port, _left(self.deadline) / 2), self.deadline)
        try:
            return _Line(dial(last, port, _left(self.deadline)), self.deadline)
        except httpcore2.ConnectError:
            if self.proxy:
                raise NoAnswerError("the proxy could not be reached") from None
            raise


@dataclass
class _Line(httpcore2.NetworkStream):
    """Each step gets only the time that is left, so a server cannot hold it by sending a byte at a time."""

    stream: httpcore2.NetworkStream
    deadline: float
    heard: bool = False

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        data = self.stream.read(max_bytes, _left(self.deadline))
        if not (data or self.heard):
            # httpcore would take hanging up for a malformed answer.
            raise httpcore2.ReadError
        self.heard = True
        return data

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self.stream.write(buffer, _left(self.deadline))

    def close(self) -> None:
        self.stream.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        try:
            return _Line(self.stream.start_tls(ssl_context, server_hostname, _left(self.deadline)), self.deadline)
        except httpcore2.ConnectError:
            raise NoAnswerError("its certificate or encryption is faulty") from None


@dataclass
class _Body(httpx2.SyncByteStream):
    response: httpcore2.Response
    connection: ExitStack

    def __iter__(self) -> Iterator[bytes]:
        return self.response.iter_stream()

    def close(self) -> None:
        self.connection.close()


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise httpcore2.TimeoutException
    return seconds


@cache
def _encryption() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
