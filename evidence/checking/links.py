"""Whether a link still leads anywhere."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from http import HTTPStatus
from itertools import zip_longest
from threading import Lock
from typing import NamedTuple

from common import outside
from evidence.identity import url_key

AT_ONCE = 8
PAUSE = 0.5  # Seconds between two requests to one site.
# 503 is not among them: with it, as with 403 and 429, sites turn programs away.
_SERVER_FAULTS = (500, 502, 504, *range(520, 531))


class Health(Enum):
    ALIVE = "alive"
    GONE = "gone"
    # Dead only if it stays so.
    SILENT = "silent"
    # The site is there but will not say, as when it turns programs away.
    UNKNOWN = "unknown"
    OUT_OF_BOUNDS = "out of bounds"


class Verdict(NamedTuple):
    health: Health
    cause: str = ""
    answered: bool = False


def try_link(url: str) -> Verdict:
    try:
        status = outside.try_link(url)
    except outside.SilenceError as error:
        return Verdict(Health.SILENT, str(error))
    except outside.OutOfBoundsError as error:
        return Verdict(Health.OUT_OF_BOUNDS, str(error))
    except outside.NoAnswerError as error:
        return Verdict(Health.UNKNOWN, str(error))
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        health = Health.ALIVE
    elif status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        health = Health.GONE
    elif status in _SERVER_FAULTS:
        health = Health.SILENT
    else:
        health = Health.UNKNOWN
    return Verdict(health, f"it answered with the status {status}", answered=True)


def try_links(urls: Collection[str], *, tick: Callable[[], object]) -> dict[str, Verdict]:
    """Several sites at once, but one request at a time to each."""
    by_site = defaultdict(list)
    for url in urls:
        by_site[url_key(url).partition("/")[0]].append(url)
    turns = {url: lock for links in by_site.values() for lock in [Lock()] for url in links}
    firsts = {links[0] for links in by_site.values()}

    def visit(url: str) -> Verdict:
        with turns[url]:
            time.sleep(0 if url in firsts else PAUSE)
            verdict = try_link(url)
        tick()
        return verdict

    in_turn = [url for each in zip_longest(*by_site.values()) for url in each if url]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return dict(zip(in_turn, pool.map(visit, in_turn), strict=True))
