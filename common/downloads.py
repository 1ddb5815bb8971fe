from collections.abc import Generator
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


class CsvDownload(StreamingHttpResponse):
    """A spreadsheet of any length. The server reads all its `lines` from one snapshot, and then closes them."""

    def __init__(self, lines: Generator[str, None, None], filename: str) -> None:
        saved_as = {"Content-Disposition": content_disposition_header(True, filename) or ""}
        # The chain keeps Django from closing them too, while another thread may still be reading them.
        super().__init__(chain(lines), "text/csv; charset=utf-8", headers=saved_as)
        self.lines = lines
