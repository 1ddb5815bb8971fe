"""How well numbers are found in real pages, and changes noticed. A stand-in on loopback serves the pages."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import in_volo
from benchmarks.processes import WORK, Table


def tables(folder: Path) -> Iterator[tuple[str, Table]]:
    with TemporaryDirectory(dir=WORK) as home:
        settings = {"VOLO_HOME": home, "VOLO_ALLOW_PRIVATE_LINKS": 1, "VOLO_ALLOWED_HOSTS": "testserver"}
        printed = in_volo(f"from benchmarks.copies.trial import main; main({str(folder.resolve())!r})", settings)
    for title, rows in json.loads(printed).items():
        yield title, iter(rows)
