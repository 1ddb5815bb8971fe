"""A download is written out in full before its first byte is sent.

Once a 200 has gone, a failure can only cut the file short, and the server would still end it as if it were whole.
"""

from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from wsgiref.util import FileWrapper

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponseBase, StreamingHttpResponse

from common.db.locking import read_only_snapshot
from volo.server import Handler

IN_MEMORY_BYTES = 2**20
BLOCK_BYTES = 2**16


def spool_downloads(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            _spool(response)
        return response

    return middleware


def _spool(response: StreamingHttpResponse) -> None:
    with ExitStack() as unless_written:
        file = unless_written.enter_context(SpooledTemporaryFile(IN_MEMORY_BYTES, dir=str(settings.VOLO_HOME)))
        with read_only_snapshot():
            for part in response:
                file.write(part)
        response["Content-Length"] = file.tell()
        file.seek(0)
        response.streaming_content = FileWrapper(file, BLOCK_BYTES)
        unless_written.pop_all()
