"""Asking another server for something, within bounds of time, size and reach."""

import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri

TIME_LIMIT = 8.0  # Seconds, for a request and all its redirects.
SIZE_LIMIT = 5_000_000
REDIRECT_LIMIT = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_PORTS = {"http": 80, "https": 443}
# Gateways turn the last 32 bits of these into an IPv4 address.
_TRANSLATED = (ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::ffff:0:0/96"))


class NoAnswerError(Exception):
    """Nothing usable came back. The message says why, as the end of a sentence."""


class SilenceError(NoAnswerError):
    """The host is unknown, refused the connection or took too long."""


class OutOfBoundsError(NoAnswerError):
    """The address is not on the public web, so nothing was sent to it."""


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes = b""
    location: str = ""


def ask_service(url: str, *, accept: str = "application/json") -> Answer:
    """The operator chose the service, so it may be on a private network. Where it redirects to may not."""
    return _follow(url, accept=accept, trusted=urlsplit(url).netloc, read=True)


def try_link(url: str) -> int:
    """The status at the end of a link that somebody typed. GET, since many servers mishandle HEAD."""
    return _follow(url, accept="*/*", trusted=None, read=False).status


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def dial(address: str, port: int, seconds: float) -> socket.socket:
    return socket.create_connection((address, port), seconds)


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if any(ip in network for network in _TRANSLATED):
        ip = ipaddress.IPv4Address(ip.packed[-4:])
    elif isinstance(ip, ipaddress.IPv6Address) and ip.is_site_local:
        return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def _follow(url: str, *, accept: str, trusted: str | None, read: bool) -> Answer:
    deadline = time.monotonic() + TIME_LIMIT
    try:
        for _ in range(REDIRECT_LIMIT + 1):
            parts = urlsplit(url)
            with _connection(parts, deadline, anywhere=parts.netloc == trusted) as connection:
                answer = _get(connection, parts, accept, read)
            if not answer.location:
                return answer
            url = urljoin(url, answer.location)
    except socket.gaierror:
        raise SilenceError("its host name is not known") from None
    except TimeoutError:
        raise SilenceError(f"it did not answer within {TIME_LIMIT:g} seconds") from None
    except ssl.SSLError:
        raise NoAnswerError("its certificate or encryption is faulty") from None
    except OSError:
        raise SilenceError("the connection was refused or broken") from None
    except (HTTPException, ValueError):
        raise NoAnswerError("its address or its answer makes no sense") from None
    raise NoAnswerError("it redirects without end")


@contextmanager
def _connection(parts: SplitResult, deadline: float, *, anywhere: bool) -> Iterator[HTTPConnection]:
    if parts.scheme not in _PORTS or not parts.hostname:
        raise OutOfBoundsError("it leads to something other than an http or https address")
    host, port = parts.hostname.encode("idna").decode(), parts.port or _PORTS[parts.scheme]
    addresses = resolve(host, port)
    if not (anywhere or settings.ALLOW_PRIVATE_LINKS or all(map(is_public, addresses))):
        raise OutOfBoundsError("it leads to a private address")

    with ExitStack() as stack:
        connection = stack.enter_context(closing(HTTPConnection(host, port)))
        connection.default_port = _PORTS[parts.scheme]
        # To the very address that was checked: asked again, a name could give another.
        connection.sock = _dial_any(addresses, port, deadline)
        stack.enter_context(_cut_off(connection.sock, deadline))
        if parts.scheme == "https":
            connection.sock = _encryption().wrap_socket(connection.sock, server_hostname=host)
        yield connection


def _dial_any(addresses: list[str], port: int, deadline: float) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            return dial(address, port, _left(deadline) / 2)
    return dial(addresses[-1], port, _left(deadline))


@contextmanager
def _cut_off(line: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's timeout is for each read, so a server that sends a byte at a time could hold it for ever."""

    def hang_up() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    line.settimeout(_left(deadline))
    with line.dup() as handle:
        timer = threading.Timer(_left(deadline), hang_up)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            # Whatever came of a line that was cut, the cause was time.
            _left(deadline)


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


def _get(connection: HTTPConnection, parts: SplitResult, accept: str, read: bool) -> Answer:
    target = iri_to_uri((parts.path or "/") + (f"?{parts.query}" if parts.query else ""))
    agent = f"VOLO (+{iri_to_uri(settings.SITE_URL)})" if settings.SITE_URL else "VOLO"
    connection.request("GET", target, headers={"Accept": accept, "User-Agent": agent})
    with connection.getresponse() as response:
        if response.status in _REDIRECTS:
            # Headers are read as Latin-1, whatever bytes they hold.
            location = quote(response.getheader("Location", ""), safe="/#%[]=:;$&()+,!?*@'~", encoding="latin-1")
            return Answer(response.status, location=location)
        body = response.read(SIZE_LIMIT + 1) if read else b""
    if len(body) > SIZE_LIMIT:
        raise NoAnswerError("its answer is too long")
    return Answer(response.status, body)


@cache
def _encryption() -> ssl.SSLContext:
    return ssl.create_default_context()
