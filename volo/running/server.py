"""Runs the site under granian."""

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import NamedTuple, Self
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import Error, connection
from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from volo.running.lanes import THREADS_PER_WORKER as THREADS_PER_WORKER
from volo.search import loading

# How long a busy thread may keep the others waiting. At Python's usual 5 ms, a download would slow every kept page.
SWITCH_SECONDS = 0.001
# From glibc's malloc.h.
M_ARENA_MAX = -8


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            parts = urlsplit(f"//{text}")
            if parts.hostname and parts.port and parts.netloc == text:
                return cls(parts.hostname, parts.port)
        except ValueError:
            pass
        raise CommandError(f"--bind must be HOST:PORT, such as 127.0.0.1:8000, not “{text}”.")

    @property
    def url_host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    def __str__(self) -> str:
        return f"{self.url_host}:{self.port}"


def claim(address: Address) -> socket.socket:
    """Proves that the port is free. Granian would not notice: it shares a port with any other granian."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CommandError(f"Cannot listen on {address}: {reason}. Choose another address with --bind.") from error


def run(address: Address, *, workers: int, on_ready: Callable[[], None]) -> None:
    _share_one_heap()
    # Loaded here, so that forked workers share the memory and answer at once. They must not share a connection.
    get_internal_wsgi_application()
    _warm_up()
    granian = Granian(
        "volo.wsgi:application",
        address=address.host,
        port=address.port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    granian.on_startup(on_ready)
    granian.serve(target_loader=_start_worker, wrap_loader=False)


def _share_one_heap() -> None:
    """Left to itself, glibc gives threads heaps of their own, and each keeps the most that it ever needed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _warm_up() -> None:
    reverse("record", args=["any"])  # Imports every view, and compiles the addresses.
    with suppress(Error):
        loading.warm_up()
    connection.close()
    # The collector would otherwise walk all this again and again, and copy it into each worker as it did.
    gc.freeze()


def _start_worker() -> WSGIApplication:
    sys.setswitchinterval(SWITCH_SECONDS)
    Thread(target=_stop_with_parent, daemon=True).start()
    return get_internal_wsgi_application()


def _stop_with_parent() -> None:
    """If the server is killed outright, its workers must not linger and hold the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)
