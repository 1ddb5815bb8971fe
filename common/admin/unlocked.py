"""Slow work in the middle of an admin POST, such as fetching a page, with the register's lock let go.

The view is undone as far as it had got, the work is done, and the view is run again, this time getting the result.
So the work is done only for a form that passed its checks, and what the view then writes is still written once.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import nullcontext
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse

T = TypeVar("T")


class _NotDoneYet(Exception):
    def __init__(self, key: Hashable, work: Callable[[], Any]) -> None:
        self.key, self.work = key, work


def unlocked(request: HttpRequest, work: Callable[[], T], *, key: Hashable = None) -> T:
    """What `work` returns or raises. Call it before adding any message, which could not be undone.

    `key` names what the work is about, where a view has several pieces, or another editor may change that meanwhile.
    """
    done: dict[Hashable, Future[T]] = request.META["volo.unlocked"]
    if key not in done:
        raise _NotDoneYet(key, work)
    return done[key].result()


def with_unlocked_work(request: HttpRequest, locked_view: Callable[[], HttpResponse]) -> HttpResponse:
    done: dict[Hashable, Future[Any]] = request.META.setdefault("volo.unlocked", {})
    posted, notes = request.POST, set(request.META)
    try:
        while True:
            try:
                return locked_view()
            except _NotDoneYet as wanted:
                # The server lets another editor's request take this one's turn meanwhile.
                with request.META.get("volo.step_aside", nullcontext)():
                    done[wanted.key] = _outcome_of(wanted.work)
            request.POST = posted
            for note in [name for name in request.META if name.startswith("volo.") and name not in notes]:
                del request.META[note]
    finally:
        # A result may be a large file, and the request lingers until the garbage collector comes.
        done.clear()


def _outcome_of(work: Callable[[], T]) -> Future[T]:
    outcome: Future[T] = Future()
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)
    return outcome
