"""Runs `inbox_growth` inside a VOLO of its own."""

import json
from tempfile import TemporaryDirectory

from benchmarks.data import in_volo
from benchmarks.processes import WORK, Table


def inbox() -> Table:
    with TemporaryDirectory(dir=WORK) as home:
        settings = {"VOLO_HOME": home, "VOLO_ALLOWED_HOSTS": "testserver"}
        yield from json.loads(in_volo("from benchmarks.inbox_growth import main; main()", settings))
