"""Editors and readers, all at once, and what each was told."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import count, cycle
from threading import Event
from urllib.error import HTTPError

from benchmarks.editor import Editor, RefusedError
from benchmarks.processes import PATIENCE_SECONDS, Server

PAGES = ["/", "/records/", "/records/?stage=pilot", "/occupations/occupation-1/", "/search/?q=work", "/changes/"]
NO_ANSWER = 0
_numbers = count()


@dataclass
class Crowd:
    acknowledged: list[tuple[str, str]] = field(default_factory=list)
    refusals: list[RefusedError] = field(default_factory=list)
    unanswered: list[Exception] = field(default_factory=list)
    statuses: list[int] = field(default_factory=list)

    @contextmanager
    def at_work(self, server: Server, *, editors: list[str], readers: int = 0) -> Iterator[None]:
        stop = Event()
        with ThreadPoolExecutor(len(editors) + readers) as pool:
            jobs = [pool.submit(self._edit, Editor(server.url, cookie), stop) for cookie in editors]
            jobs += [pool.submit(self._read, server, stop) for _ in range(readers)]
            try:
                yield
            finally:
                stop.set()
        for job in jobs:
            job.result()

    def wait_for_an_act(self) -> None:
        before, deadline = len(self.acknowledged), time.monotonic() + PATIENCE_SECONDS
        while len(self.acknowledged) == before and time.monotonic() < deadline:
            if self.refusals and not self.acknowledged:
                raise SystemExit(f"The editors' first act was refused. {self.refusals[0]}")
            time.sleep(0.01)

    @property
    def failures(self) -> int:
        return len(self.refusals) + len(self.unanswered) + sum(status != 200 for status in self.statuses)

    def _edit(self, editor: Editor, stop: Event) -> None:
        while not stop.is_set():
            try:
                for act in _acts(editor, next(_numbers)):
                    self.acknowledged.append(act)
            except RefusedError as refusal:
                self.refusals.append(refusal)
            except (OSError, HTTPException) as error:
                self.unanswered.append(error)
                return

    def _read(self, server: Server, stop: Event) -> None:
        pages = cycle(PAGES)
        while not stop.is_set():
            self.statuses.append(status_of(server, next(pages)))


def _acts(editor: Editor, number: int) -> Iterator[tuple[str, str]]:
    if number % 4 == 3:
        editor.import_drafts(f"batch-{number}")
        yield "imported", f"batch-{number}"
        return
    slug = f"fault-{number}"
    review_page = editor.submit(slug)
    yield "submitted", slug
    editor.publish(review_page)
    yield "published", slug
    if number % 4 == 2:
        editor.retract(review_page)
        yield "retracted", slug


def status_of(server: Server, path: str) -> int:
    try:
        server.get(path)
    except HTTPError as error:
        return error.code
    except (OSError, HTTPException):
        return NO_ANSWER
    return 200
