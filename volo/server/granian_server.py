"""Runs the site under granian."""

import multiprocessing
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from django.core.management import CommandError
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from volo.server import worker
from volo.server.lanes import THREADS_PER_WORKER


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
    if multiprocessing.get_start_method() == "fork":
        # Loaded here, so that the workers share the memory and answer at once.
        worker.load_site()
        granian.on_startup(on_ready)
    else:
        granian.on_startup(Thread(target=_once_listening, args=[address, on_ready], daemon=True).start)
    granian.serve(target_loader=worker.start, wrap_loader=False)


def _once_listening(address: Address, on_ready: Callable[[], None]) -> None:
    """On Linux the port is shut until a worker has loaded the site."""
    while True:
        with suppress(OSError):
            socket.create_connection(address).close()
            break
        time.sleep(0.1)
    on_ready()
