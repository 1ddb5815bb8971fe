"""How long a download of the whole register keeps its reader waiting, as the register grows."""

import time
from statistics import median

from benchmarks import data, sites
from benchmarks.load import Pace
from benchmarks.processes import DIRECT, PATIENCE_SECONDS, Table
from benchmarks.verdicts import at_most

TARGET = 5


def first_byte(large: int, pace: Pace) -> Table:
    yield ["Milliseconds", f"{data.SMALLEST:,} records", f"{large:,} records", "× slower"]
    runs = [[_waits(records) for records in (data.SMALLEST, large)] for _ in range(pace.runs)]
    for place, name in enumerate(("byte", "record")):
        few, many = (1000 * median(waits[place] for waits in side) for side in zip(*runs, strict=True))
        yield [f"First {name} of `/records.csv`", f"{few:,.0f}", f"{many:,.0f}", at_most(many / few, TARGET)]


def _waits(records: int) -> tuple[float, float]:
    """On a server of its own, since one may go on with a download that its reader has left."""
    with sites.volo({"VOLO_HOME": data.register(records)}, cache=False, workers=1) as server:
        # A day's records, so that loading the code is not timed.
        server.get("/records.csv?from=2024-06-03&to=2024-06-03")
        started = time.perf_counter()
        with DIRECT.open(f"{server.url}/records.csv", timeout=PATIENCE_SECONDS) as response:
            response.read(1)
            byte = time.perf_counter() - started
            response.readline()  # The headings, which could be sent before any work is done.
            if not response.readline():
                raise SystemExit(f"The download has no records. See {server.log}.")
            return byte, time.perf_counter() - started
