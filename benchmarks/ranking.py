"""How many keepers the inbox puts in its top fifth, beside ASReview, and how ranking grows. The README has the method.

    python benchmarks/ranking.py FILE COLUMN [--shuffles N] [--growth LEADS ...]

FILE is a table with title and abstract, and COLUMN holds 1 for each that was kept. The register is built in a temporary
folder, with the starter.
"""

import argparse
import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

import django

HOME = tempfile.TemporaryDirectory(prefix="volo-ranking-")
os.environ.update(VOLO_HOME=HOME.name, DJANGO_SETTINGS_MODULE="volo.settings")
os.environ.pop("DATABASE_URL", None)
sys.path[0] = str(Path(__file__).resolve().parents[1])
django.setup()

from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from benchmarks import data  # noqa: E402
from evidence.importers.starter import load_starter, load_vocabulary  # noqa: E402
from evidence.inbox.scoring import rank_inbox  # noqa: E402
from evidence.models import Lead, LeadStatus  # noqa: E402
from volo.server.setup import migrate  # noqa: E402

DECISIONS = 300


def imported(file: Path, column: str) -> tuple[list[Lead], list[bool]]:
    """Through `import_leads`, which makes one lead of a row that is repeated. That takes the first row's label."""
    with file.open(encoding="utf-8", newline="") as opened:
        rows = [row for row in csv.DictReader(opened) if row["title"].strip()]
    with (table := Path(HOME.name, "leads.csv")).open("w", encoding="utf-8", newline="") as opened:
        writer = csv.writer(opened)
        writer.writerow(["title", "abstract", "url"])
        writer.writerows([row["title"], row["abstract"], f"https://example.org/{n}"] for n, row in enumerate(rows))
    call_command("import_leads", table, stdout=io.StringIO())
    leads = list(Lead.objects.order_by("pk"))
    return leads, [rows[int(lead.url.rpartition("/")[2])][column] == "1" for lead in leads]


def our_order(leads: list[Lead], labels: list[bool], decided: list[int]) -> list[int]:
    Lead.objects.update(status=LeadStatus.OPEN, decided_at=None)
    for label, status in (True, LeadStatus.KEPT), (False, LeadStatus.DISMISSED):
        chosen = [leads[place].pk for place in decided if labels[place] == label]
        Lead.objects.filter(pk__in=chosen).update(status=status, decided_at=timezone.now())
    rank_inbox()
    places = {lead.pk: place for place, lead in enumerate(leads)}
    return [places[pk] for pk in Lead.objects.filter(status=LeadStatus.OPEN).values_list("pk", flat=True)]


def their_orders(leads: list[Lead], labels: list[bool], shuffles: list[list[int]]) -> list[list[int]]:
    texts = [{"title": lead.title, "abstract": lead.abstract} for lead in leads]
    asked = json.dumps({"texts": texts, "labels": labels, "decided": shuffles})
    command = [data.asreview_python(), data.PEERS / "asreview_ranking.py"]
    return list(json.loads(subprocess.check_output(command, input=asked, text=True)))


def found_in_top_fifth(order: list[int], labels: list[bool]) -> float:
    return sum(labels[place] for place in order[: len(order) // 5]) / sum(labels[place] for place in order)


def seconds_to_rank(leads: list[Lead], count: int) -> float:
    """With the same texts over again, up to that many leads, none of them yet ranked."""
    more = islice(cycle(leads), max(count - Lead.objects.count(), 0))
    Lead.objects.bulk_create((Lead(title=each.title, abstract=each.abstract) for each in more), batch_size=1000)
    Lead.objects.update(score=1)
    started = time.process_time()
    rank_inbox()
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("column")
    parser.add_argument("--shuffles", type=int, default=20)
    parser.add_argument("--growth", type=int, nargs="*", default=[], metavar="LEADS", help="in rising order")
    options = parser.parse_args()

    migrate()
    load_vocabulary()
    load_starter()
    leads, labels = imported(options.file, options.column)
    shuffles = [random.Random(seed).sample(range(len(leads)), DECISIONS) for seed in range(options.shuffles)]
    print(f"{len(leads):,} leads, {sum(labels)} of them kept. Keepers in the top fifth, after {DECISIONS} decisions:")
    ours = [our_order(leads, labels, decided) for decided in shuffles]
    for name, orders in ("VOLO", ours), ("ASReview", their_orders(leads, labels, shuffles)):
        print(f"{name:10} {mean(found_in_top_fifth(order, labels) for order in orders):.1%}", flush=True)
    for count in options.growth:
        seconds = seconds_to_rank(leads, count)
        print(f"{Lead.objects.count():,} leads are ranked in {seconds:.1f} s of CPU.", flush=True)


if __name__ == "__main__":
    main()
