"""Parsing a stranger's file, or other heavy work, in a process of its own, with bounds on time and memory.

A parser that hangs, crashes or swells then takes nothing with it, and the caller never has to import it.
"""

import logging
import os
import pickle
import pkgutil
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import Any

SECONDS = 60
MEGABYTES = 1024
_OUT_OF_MEMORY = 3

logger = logging.getLogger(__name__)


class UnreadableError(Exception):
    """The message says why, as the end of a sentence. A function that runs in the child may raise it too."""


def run(function: str, *arguments: Any, seconds: int = SECONDS, megabytes: int = MEGABYTES) -> Any:
    """Calls `package.module:function`, which must not need Django to be set up. Values travel by pickle."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({function!r}, {seconds}, {megabytes})"],
            input=pickle.dumps(arguments),
            # Or a numeric library would reserve memory for a thread on every core.
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"reading it took over {seconds} seconds") from None
    if child.returncode == _OUT_OF_MEMORY:
        raise UnreadableError(f"reading it took over {megabytes:,} MB of memory")
    if child.returncode:
        last_words = child.stderr[-1000:].decode(errors="replace")
        logger.warning("%s ended with the status %s: %s", function, child.returncode, last_words)
        raise UnreadableError("it could not be read, and may be damaged")
    result = pickle.loads(child.stdout)
    if isinstance(result, UnreadableError):
        raise result
    return result


def serve(function: str, seconds: int, megabytes: int) -> None:
    """The child's side."""
    # In case the parent has died, and so cannot end it.
    signal.alarm(seconds + 5)
    _bound_memory(megabytes * 2**20)
    # Whatever a library prints must not get into the answer.
    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        result = pkgutil.resolve_name(function)(*pickle.load(sys.stdin.buffer))
    except UnreadableError as refusal:
        result = refusal
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    with answer:
        pickle.dump(result, answer)


def _bound_memory(limit: int) -> None:
    """Linux refuses memory past the limit. macOS does not, so a thread also watches what has been used."""
    Thread(target=_watch_memory, args=[_peak_memory() + limit], daemon=True).start()
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (limit, resource.getrlimit(resource.RLIMIT_DATA)[1]))


def _watch_memory(limit: int) -> None:
    while _peak_memory() <= limit:
        time.sleep(0.02)
    os._exit(_OUT_OF_MEMORY)


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
