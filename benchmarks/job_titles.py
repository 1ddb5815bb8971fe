"""How often Find my job is right, beside plainer methods. benchmarks/README.md explains each set of questions.

    python benchmarks/job_titles.py FOLDER [--split dev] [--sample N] [--misses]

FOLDER is as import_catalogue takes it. Sets whose files it lacks are left out. Tune on `--split dev` only. The
register is built in a temporary folder.
"""

import argparse
import io
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from unittest import mock

import django

HOME = tempfile.TemporaryDirectory(prefix="volo-job-titles-")
os.environ.update(VOLO_HOME=HOME.name, DJANGO_SETTINGS_MODULE="volo.settings")
os.environ.pop("DATABASE_URL", None)
sys.path[0] = str(Path(__file__).resolve().parents[1])
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402

from benchmarks import job_title_questions as asked  # noqa: E402
from benchmarks.job_title_baselines import Finder, Titles, full_text, n_grams  # noqa: E402
from benchmarks.job_title_questions import Questions  # noqa: E402
from evidence.importers.starter import load_starter, load_vocabulary  # noqa: E402
from occupations.models import ConceptLabel, Occupation  # noqa: E402
from volo.search.job_titles import catalogue_titles  # noqa: E402
from volo.search.job_titles.index import Layer  # noqa: E402
from volo.search.job_titles.loading import current_lexicon  # noqa: E402
from volo.search.job_titles.names import name_of, words_of  # noqa: E402
from volo.search.job_titles.resolving import resolve  # noqa: E402

LANGUAGES = {"de": "German", "fr": "French"}


def find_my_job(text: str) -> list[str]:
    return [each.onet_code.code for each in resolve(text).occupations if each.onet_code]


def titles_in(layers: Iterable[Layer], language: str = "") -> Titles:
    codes = {each.pk: each.onet_code.code for each in Occupation.objects.prefetch_related("codes") if each.onet_code}
    titles = (title for layer in layers for title in layer.titles(range(len(layer))))
    return [(codes[each.occupation], each.text) for each in titles if language in ("", each.language)]


def report(heading: str, questions: Questions, baselines: dict[str, Finder], options: argparse.Namespace) -> None:
    texts = sorted(questions, key=lambda text: asked.bucket(text, 2**32))[: options.sample]
    print(f"\n{heading} ({len(texts):,})\n{'':30}  Top 1  Top 3  Not found  Median ms", flush=True)
    for name, find in {"Find my job": find_my_job, **baselines}.items():
        first = three = nothing = 0
        times = []
        for text in texts:
            started = time.process_time()
            codes = find(text)[:3]
            times.append(time.process_time() - started)
            hits = [code.startswith(questions[text]) for code in codes]
            first, three, nothing = first + any(hits[:1]), three + any(hits), nothing + (not codes)
            if options.misses and find is find_my_job and (not any(hits) if questions[text] else codes):
                print(f"    {text}: {[each.title for each in resolve(text).occupations[:3]]}")
        top_1, top_3, not_found = (count / len(texts) for count in (first, three, nothing))
        print(f"{name:30} {top_1:6.1%} {top_3:6.1%} {not_found:10.1%} {statistics.median(times) * 1000:10.1f}")


def report_held_out(options: argparse.Namespace) -> None:
    languages = [each for each in LANGUAGES if ConceptLabel.objects.filter(language=each).exists()]
    labels = {language: asked.hold_out_labels(language, options.split) for language in languages}
    titles = asked.hold_out(options.split)
    catalogue_titles.index_titles()
    lexicon = current_lexicon()
    for questions in (titles, *labels.values()):
        if leaked := [text for text in questions if lexicon.named(name_of(words_of(text)))]:
            sys.exit(f"Held-out titles are still in the index: {leaked}")

    report("Held-out O*NET titles", titles, full_text(titles_in(lexicon.english)), options)
    for language, questions in labels.items():
        baselines = n_grams(titles_in([lexicon.foreign], language))
        report(f"Held-out {LANGUAGES[language]} titles", questions, baselines, options)


def report_as_shipped(options: argparse.Namespace) -> None:
    split, titles = options.split, titles_in(current_lexicon().english)
    by_letters, by_words = n_grams(titles), full_text(titles)
    report("The largest occupations", asked.listed("largest", split), {}, options)
    report("The same, with one slip", asked.with_slips(asked.listed("largest", split)), by_letters, options)
    for index in sorted(Path(options.folder).rglob("soc2020volume2*.xlsx"))[-1:]:
        report("British titles, by ISCO group", asked.british(index, split), by_letters, options)
    report("Non-jobs", dict.fromkeys(asked.half(asked.LISTS["non_jobs"], split), ()), by_words, options)
    report("Random letters", dict.fromkeys(asked.nonsense(split), ()), by_words, options)
    report("Common jobs", asked.listed("common", split), by_words, options)
    with mock.patch.object(catalogue_titles, "everyday_titles", dict):
        catalogue_titles.index_titles()
    report("The same, without everyday_titles.toml", asked.listed("common", split), {}, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--split", choices=asked.PARTS, default="test")
    parser.add_argument("--sample", type=int, help="Ask at most this many questions of each set.")
    parser.add_argument("--misses", action="store_true", help="List what went wrong.")
    options = parser.parse_args()

    call_command("migrate", verbosity=0)
    is_folder = Path(options.folder).is_dir()
    call_command("import_catalogue" if is_folder else "import_onet", options.folder, stdout=io.StringIO())
    # Without the starter register, whose editors' titles could give a held-out one away.
    with transaction.atomic():
        report_held_out(options)
        transaction.set_rollback(True)
    load_vocabulary()
    load_starter()
    report_as_shipped(options)


if __name__ == "__main__":
    main()
