"""Cutting a reader's connection, which is the only way to say that an answer already begun has failed.

Granian has no call for it, and ends an answer that raises as if it were whole. Nor does it say which socket is the
reader's. So any other connection from the same address that has been open all the while is cut too.
"""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.http import HttpRequest

OPEN_FILES = Path("/dev/fd")


def way_to_hang_up(request: HttpRequest) -> Callable[[], None] | None:
    """None where that cannot be done, or the reader would take it for the end of the file."""
    if request.META.get("SERVER_SOFTWARE") != "Granian" or not _is_framed(request) or not OPEN_FILES.is_dir():
        return None
    port, address = int(request.META["SERVER_PORT"]), request.META.get("volo.peer") or request.META["REMOTE_ADDR"]
    peers: dict[int, Any] = {}
    for number in [int(file.name) for file in OPEN_FILES.iterdir()]:
        with suppress(OSError), _borrowed(number) as each:
            is_ours = each.family in (socket.AF_INET, socket.AF_INET6) and each.getsockname()[1] == port
            if is_ours and (peer := each.getpeername())[0] == address:
                peers[number] = peer

    def hang_up() -> None:
        for number, peer in peers.items():
            with suppress(OSError), _borrowed(number) as each:
                if each.getpeername() == peer:
                    each.shutdown(socket.SHUT_RDWR)

    return hang_up if peers else None


def _is_framed(request: HttpRequest) -> bool:
    """Under HTTP/1.0 a body simply ends with its connection. A proxy must say, in `Via`, what its client speaks."""
    via = request.headers.get("Via", "")
    if not via and "X-Forwarded-For" in request.headers:
        return False
    hops = [hop.strip().partition(" ")[0] for hop in via.split(",") if hop]
    versions = {each.removeprefix("HTTP/") for each in (request.META["SERVER_PROTOCOL"], *hops)}
    return versions <= {"1.1", "2", "2.0", "3", "3.0"}


@contextmanager
def _borrowed(number: int) -> Iterator[socket.socket]:
    """Not a copy: closing a copy of SQLite's file would drop its locks."""
    borrowed = socket.socket(fileno=number)
    try:
        yield borrowed
    finally:
        borrowed.detach()
