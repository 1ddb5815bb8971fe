"""How often Find my job is right, beside plain full-text search. docs/search.md explains the method.

    python benchmarks/job_titles.py path/to/db_30_3_text [--split dev] [--misses]

Tune on `--split dev` only. It builds a register of its own in a temporary folder.
"""

import argparse
import hashlib
import io
import os
import random
import re
import sqlite3
import statistics
import string
import sys
import tempfile
import time
import tomllib
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from unittest import mock

import django

HOME = tempfile.TemporaryDirectory(prefix="volo-job-titles-")
os.environ.update(VOLO_HOME=HOME.name, DJANGO_SETTINGS_MODULE="volo.settings")
os.environ.pop("DATABASE_URL", None)
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402

from evidence.starter import load_starter, load_vocabulary  # noqa: E402
from occupations.models import Entry, EntryTitle, JobTitle, Occupation  # noqa: E402
from volo.search import loading  # noqa: E402
from volo.search.lexicon import forms_of, name_of, words_of  # noqa: E402
from volo.search.titles import resolve  # noqa: E402
from volo.search.words import stem  # noqa: E402

SEED = 1
TENTHS = {"test": 0, "dev": 1}
LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

# Takes what was typed and gives O*NET codes, best first.
Finder = Callable[[str], list[str]]
# What was typed, and the beginnings of the codes that count as right.
Questions = dict[str, tuple[str, ...]]


def bucket(text: str, buckets: int) -> int:
    return int(hashlib.sha256(f"{SEED}:{text}".encode()).hexdigest(), 16) % buckets


def identities(title: str) -> tuple[str, str]:
    """Titles that share either are the same title, whatever the order, endings or spacing of their words."""
    words = words_of(title)
    return " ".join(sorted(map(stem, words))), name_of(words)


def hold_out(split: str) -> Questions:
    """Deletes a tenth of the titles, under every occupation, source and spelling, and returns them."""
    kept = chain(Entry.objects.values_list("title", flat=True), *loading.everyday_titles().values())
    cannot_go = {identity for title in kept for identity in identities(title)}
    rows = [(row, forms_of(row.title, row.short_title)) for row in EntryTitle.objects.select_related("entry")]
    # While tuning, the test tenth is out of sight altogether.
    going = {
        forms[0]: tenth
        for _, forms in rows
        if cannot_go.isdisjoint(identities(forms[0]))
        and (tenth := bucket(identities(forms[0])[0], 10)) in (TENTHS[split], TENTHS["test"])
    }
    gone = {identity for title in going for identity in identities(title)}
    codes, doomed = defaultdict(set), set()
    for row, forms in rows:
        for identity in gone.intersection(identity for form in forms for identity in identities(form)):
            codes[identity].add(row.entry.code)
            doomed.add(row.pk)
    EntryTitle.objects.filter(pk__in=doomed).delete()
    asked = {identities(title)[0]: title for title, tenth in sorted(going.items()) if tenth == TENTHS[split]}
    indexed = loading.current_lexicon().by_name
    if leaked := [title for title in asked.values() if name_of(words_of(title)) in indexed]:
        sys.exit(f"Held-out titles are still in the index: {leaked}")
    return {title: tuple(code for each in identities(title) for code in codes[each]) for title in asked.values()}


def find_my_job(text: str) -> list[str]:
    return [each.onet_code.code for each in resolve(text).occupations if each.onet_code]


def baselines() -> dict[str, Finder]:
    """SQLite's FTS5 with Porter stemming and BM25, over the same titles, matching any of the words."""
    pages = {each.pk: each.onet_code.code for each in Occupation.objects.prefetch_related("codes") if each.onet_code}
    titles = [(title.occupation, title.text) for each in loading.current_lexicon().by_name.values() for title in each]
    joined = defaultdict(list)
    for occupation, title in titles:
        joined[occupation].append(title)

    def finder(rows: Iterable[tuple[int, str]]) -> Finder:
        index = sqlite3.connect(":memory:")
        index.execute("CREATE VIRTUAL TABLE titles USING fts5(occupation UNINDEXED, title, tokenize=porter)")
        index.executemany("INSERT INTO titles VALUES (?, ?)", rows)

        def find(text: str) -> list[str]:
            query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", text))
            found = index.execute("SELECT occupation FROM titles(?) ORDER BY rank LIMIT 200", [query])
            return [pages[occupation] for (occupation,) in dict.fromkeys(found)]

        return find

    return {
        "FTS5, a row per title": finder(titles),
        "FTS5, a row per occupation": finder((pk, "; ".join(each)) for pk, each in joined.items()),
    }


def report(heading: str, questions: Questions, finders: dict[str, Finder], *, misses: bool = False) -> None:
    print(f"\n{heading} ({len(questions):,})\n{'':30}  Top 1  Top 3  Not found  Median ms")
    for name, find in finders.items():
        first = three = nothing = 0
        times = []
        for text, right in questions.items():
            started = time.process_time()
            codes = find(text)[:3]
            times.append(time.process_time() - started)
            hits = [code.startswith(right) for code in codes]
            first, three, nothing = first + any(hits[:1]), three + any(hits), nothing + (not codes)
            if misses and find is find_my_job and (not any(hits) if right else codes):
                print(f"    {text}: {[each.title for each in resolve(text).occupations[:3]]}")
        top_1, top_3, not_found = (count / len(questions) for count in (first, three, nothing))
        print(f"{name:30} {top_1:6.1%} {top_3:6.1%} {not_found:10.1%} {statistics.median(times) * 1000:10.1f}")


def nonsense(split: str) -> list[str]:
    rng = random.Random(f"{SEED}:{split}")

    def word() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 10)))

    return [" ".join(word() for _ in range(rng.randint(1, 3))) for _ in range(500)]


def forget_the_lexicon() -> None:
    loading._catalogue.cache_clear()
    loading._with_editors_titles.cache_clear()


def report_cost() -> None:
    forget_the_lexicon()
    started = time.process_time()
    loading.current_lexicon()
    whole = time.process_time() - started
    JobTitle.objects.create(occupation=Occupation.objects.all()[0], title="A new title")
    started = time.process_time()
    loading.current_lexicon()
    edited = time.process_time() - started
    forget_the_lexicon()
    tracemalloc.start()
    loading.current_lexicon()
    megabytes = tracemalloc.get_traced_memory()[0] >> 20
    print(f"\nIndex: {whole:.2f} s of CPU to load, {edited:.3f} s after an edit, {megabytes} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", help="An O*NET release, as import_onet takes it.")
    parser.add_argument("--split", choices=TENTHS, default="test")
    parser.add_argument("--misses", action="store_true", help="List the common jobs and non-jobs that went wrong.")
    options = parser.parse_args()

    def half(texts: Iterable[str]) -> list[str]:
        return [text for text in texts if bucket(text, 2) == TENTHS[options.split]]

    def finders() -> dict[str, Finder]:
        return {"Find my job": find_my_job, **baselines()}

    call_command("migrate", verbosity=0)
    # Without the starter register, whose editors' titles could give a held-out one away.
    with transaction.atomic():
        call_command("import_onet", options.release, stdout=io.StringIO())
        report("Held-out O*NET titles", hold_out(options.split), finders())
        transaction.set_rollback(True)

    load_vocabulary()
    load_starter()
    call_command("import_onet", options.release, stdout=io.StringIO())
    common = {text: tuple(LISTS["common"][text]) for text in half(LISTS["common"])}
    with mock.patch.object(loading, "everyday_titles", dict):
        report("Common jobs, without everyday_titles.toml", common, finders(), misses=options.misses)
    forget_the_lexicon()
    everything = finders()
    report("Common jobs, as shipped", common, everything, misses=options.misses)
    report("Non-jobs", dict.fromkeys(half(LISTS["non_jobs"]), ()), everything, misses=options.misses)
    report("Random letters", dict.fromkeys(nonsense(options.split), ()), everything, misses=options.misses)
    report_cost()


if __name__ == "__main__":
    main()
