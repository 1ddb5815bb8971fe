"""What the first person to look up a job waits for, after a server starts."""

from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from benchmarks import data, sites
from benchmarks.load import Pace
from benchmarks.processes import Table
from benchmarks.verdicts import at_most

# Exact, approximate and misspelt. No word comes twice, so no search finds its answer ready.
JOBS = (
    *("barista", "senior copywriter", "dental hygenist", "lorry driver", "shop assistant", "welder"),
    *("night security guard", "pharmasist", "payroll clerk", "primary school teacher", "florist"),
)


def first_search(catalogue: Path, pace: Pace) -> Table:
    yield ["Milliseconds", "First search", "A later one", "× a later one"]
    firsts, later = [], []
    for run in range(pace.runs):
        with sites.volo({"VOLO_HOME": data.catalogue(catalogue)}, cache=False, workers=1) as server:
            first, *rest = (server.seconds(f"/search/?{urlencode({'q': job})}") for job in JOBS[run:] + JOBS[:run])
        firsts.append(1000 * first)
        later.append(1000 * median(rest))
    first, usual = median(firsts), median(later)
    yield ["Find my job, with the catalogue", f"{first:.1f}", f"{usual:.1f}", at_most(first / usual, 10)]
