"""A download is written to a file at the database's pace, and sent from that file at the reader's.

So a slow reader holds no snapshot open. The answer begins once the first part is written, and a later failure cuts the
connection. Where a reader could not tell that from the end of the file, all of it is written first.
"""

import logging
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from threading import Condition

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from common.db.locking import read_only_snapshot
from common.downloads import CsvDownload
from volo.server import Handler
from volo.server.hanging_up import way_to_hang_up

FIRST_PART_BYTES = 2**20
BLOCK_BYTES = 2**16

logger = logging.getLogger(__name__)


def spool_downloads(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, CsvDownload):
            _begin(request, response)
        return response

    return middleware


def _begin(request: HttpRequest, response: CsvDownload) -> None:
    hang_up = way_to_hang_up(request) if "volo.afterwards" in request.META else None
    spool = response.streaming_content = Spool(response.lines, hang_up)
    try:
        for size in spool.writing:
            if hang_up and size >= FIRST_PART_BYTES:
                request.META["volo.afterwards"] = spool.finish
                return
    except BaseException:
        spool.close()
        raise
    response["Content-Length"] = spool.size


class Spool:
    """One thread may iterate over it while another is still writing it."""

    def __init__(self, lines: Generator[str, None, None], hang_up: Callable[[], None] | None) -> None:
        self.hang_up = hang_up
        self.file = SpooledTemporaryFile(FIRST_PART_BYTES, dir=str(settings.VOLO_HOME))  # noqa: SIM115
        self.size = self.sent = 0
        self.has_ended = False
        self.changed = Condition()
        self.writing = self._write(lines)

    def _write(self, lines: Generator[str, None, None]) -> Generator[int, None, None]:
        """Yields the size so far. It stops early if the reader has gone."""
        with read_only_snapshot(), closing(lines):
            for line in lines:
                with self.changed:
                    if self.file.closed:
                        return
                    self.size += self.file.write(line.encode())
                    if self.size - self.sent >= BLOCK_BYTES:
                        self.changed.notify()
                yield self.size
        with self.changed:
            if not self.file.closed:
                self.file.flush()
        self._end()

    def finish(self) -> None:
        with suppress(Exception), self._hanging_up_on_failure():
            for _ in self.writing:
                pass
        # Only now: before the connection is cut, the server would end the answer as if it were whole.
        self._end()

    def _end(self) -> None:
        with self.changed:
            self.has_ended = True
            self.changed.notify()

    @contextmanager
    def _hanging_up_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            if self.hang_up:
                self.hang_up()
            logger.exception("A download failed after it had begun.")
            raise

    def __iter__(self) -> "Spool":
        return self

    def __next__(self) -> bytes:
        with self.changed, self._hanging_up_on_failure():
            self.changed.wait_for(lambda: self.has_ended or self.size - self.sent >= BLOCK_BYTES)
            self.file.seek(self.sent)
            block = self.file.read(BLOCK_BYTES)
            self.file.seek(0, os.SEEK_END)
            self.sent += len(block)
        if not block:
            raise StopIteration
        return block

    def close(self) -> None:
        with self.changed, suppress(OSError):
            self.file.close()
