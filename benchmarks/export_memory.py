"""Peak memory of each export, on a synthetic register and on one with ten times the records.

    python -m benchmarks.export_memory [--records N]

Each export runs in a process of its own. The last row holds the CSV in memory on purpose, to show what growth would
look like. Exits with 1 if a real export grows by more than a tenth.
"""

import argparse
import sys

from benchmarks import data

TARGET_RATIO = 1.1
CONTROL = "control: CSV held in memory"
EXPORTS = {
    "/records.csv": "size = sum(map(len, get('/records.csv')))",
    "/data/register.zip": "size = sum(map(len, get('/data/register.zip')))",
    CONTROL: "size = len(b''.join(get('/records.csv')))",
}
PROGRAM = """
import resource, shutil
from django.conf import settings
from django.test import Client

shutil.rmtree(settings.VOLO_HOME / "bundle", ignore_errors=True)
get = Client(headers={{"Host": "localhost"}}).get
{export}
print(size, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def measure(export: str, records: int) -> tuple[float, float]:
    """The download's size and the process's peak resident memory, in megabytes."""
    size, peak = map(int, data.in_volo(PROGRAM.format(export=export), {"VOLO_HOME": data.register(records)}).split())
    # macOS counts bytes, and Linux kilobytes.
    return size / 1024**2, peak / (1024**2 if sys.platform == "darwin" else 1024)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--records", type=int, default=data.SMALLEST, help="in the smaller register")
    records, missed = parser.parse_args().records, False
    print(f"From {records:,} records to {records * 10:,}:")
    for name, export in EXPORTS.items():
        (small, before), (large, after) = measure(export, records), measure(export, records * 10)
        print(f"{name}: {small:.1f} to {large:.1f} MB sent, {before:.0f} to {after:.0f} MB peak, {after / before:.2f}x")
        missed |= name != CONTROL and after / before > TARGET_RATIO
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
