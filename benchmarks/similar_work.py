"""How many catalogue entries show similar work, and a seeded sample of pairs to label. The README here has both.

    VOLO_HOME=… python benchmarks/similar_work.py [--seed N]

It reads a register that has the starter and the catalogue, and writes nothing. Use a new seed after any tuning.
"""

import argparse
import os
import random
import sys
from pathlib import Path

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "volo.settings")
sys.path[0] = str(Path(__file__).resolve().parents[1])
django.setup()

from evidence.public.occupations.similar_work import similar_work  # noqa: E402
from occupations.models import Entry, Occupation, Statement, Task  # noqa: E402

SAMPLE = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=8)
    options = parser.parse_args()

    entries = Entry.objects.filter(retired=False, pk__in=Statement.objects.current().values("entry"))
    found = {entry: similar_work(entry.occupation_id) for entry in entries}
    assessed = set(Occupation.objects.assessed().values_list("pk", flat=True))
    unassessed = [its for entry, its in found.items() if entry.occupation_id not in assessed]
    for name, shown in (("Entries with statements", list(found.values())), ("Those not assessed", unassessed)):
        print(f"{name}: {len(shown)}, of which {sum(map(bool, shown)) / len(shown):.1%} show similar work")

    pairs = [(entry, each) for entry, its in found.items() for each in its]
    tasks = Task.objects.select_related("occupation").in_bulk()
    print(f"\n{SAMPLE} of {len(pairs):,} pairs. Does the first occupation do the work of that task too?")
    for number, (entry, each) in enumerate(random.Random(options.seed).sample(pairs, SAMPLE), 1):
        print(f"{number}. {entry.title} | {tasks[each.task_id]}. {tasks[each.task_id].description}")


if __name__ == "__main__":
    main()
