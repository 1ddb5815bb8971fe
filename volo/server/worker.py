"""What each of the server's processes does as it starts.

A worker that is not forked, as on macOS and from Python 3.14, imports this module before Django is set up. So nothing
that needs a model is imported at its top.
"""

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import sys
from contextlib import suppress
from functools import cache
from threading import Thread
from wsgiref.types import WSGIApplication

import django
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import Error, connection
from django.urls import reverse

from volo.server import OBJECTS_BETWEEN_COLLECTIONS

# How long a busy thread may keep the others waiting. At Python's usual 5 ms, a download would slow every cached page.
SWITCH_SECONDS = 0.001
# From glibc's malloc.h.
M_ARENA_MAX = -8


def start() -> WSGIApplication:
    sys.setswitchinterval(SWITCH_SECONDS)
    Thread(target=_stop_with_parent, daemon=True).start()
    return load_site()


@cache
def load_site() -> WSGIApplication:
    """Ready to answer at once, and holding no connection, so that it can be forked."""
    _share_one_heap()
    django.setup()
    from volo.search.job_titles import loading

    site = get_internal_wsgi_application()
    reverse("record", args=["any"])  # Imports every view, and compiles the addresses.
    with suppress(Error):
        loading.warm_up()
    connection.close()
    # The collector would otherwise walk all this again and again, and copy it into each forked worker as it did.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    return site


def _share_one_heap() -> None:
    """Left to itself, glibc gives threads heaps of their own, and each keeps the most that it ever needed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _stop_with_parent() -> None:
    """If the server is killed outright, its workers must not linger and hold the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)
