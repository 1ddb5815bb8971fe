"""What spares search most of its work must never change what it finds."""

from random import Random

import pytest
from rapidfuzz.distance import OSA

from tests import factories
from volo.search.excerpts import excerpt, highlight
from volo.search.hits import TASKS
from volo.search.job_titles.lexicon import Lexicon
from volo.search.job_titles.misspellings import titles_within_a_slip
from volo.search.job_titles.names import Standing, Title
from volo.search.query import parse


@pytest.mark.parametrize(
    ("word", "q"),
    [
        ("Dying", "die"),
        ("skies", "sky"),
        ("ability", "abilities"),
        ("ORGANIZE", "organised"),
        ("labour", "labor"),
        ("centre", "center"),
        ("Paediatric", "pediatric"),
        ("anaesthesia", "anesthesia"),
        ("tyres", "tire"),
        ("oestrogen", "estrogen"),
        ("O'Neill", "oneill"),
        ("1,000,000", "1000000"),
        ("Café", "cafe"),
        ("C++", "c++"),
    ],
)
def test_a_word_is_marked_however_far_it_is_from_its_stem(word, q):
    text, marked = f"a <b> ({word})\nhere", f"<mark>{word.replace(chr(39), '&#x27;')}</mark>"
    assert highlight(text, parse(q)) == f"a &lt;b&gt; ({marked})\nhere"
    assert marked in excerpt(["Nothing to see.", text], parse(q))


def test_a_title_is_found_wherever_its_slips_fall():
    chance, name = Random(1), "upholsterer"
    others = ["upholdxxxxx", "xxxxxsterer", "welder"]
    titles = [Title(text, pk, Standing.REPORTED) for pk, text in enumerate([*others, name], 1)]
    lexicon = Lexicon(has_catalogue=True).plus(titles)

    def slip(text):
        at = chance.randrange(len(text) - 1)
        return text[:at] + chance.choice([text[at + 1] + text[at], text[at + 1], "q" + text[at + 1]]) + text[at + 2 :]

    for typed in {slip(slip(name)) for _ in range(300)} | {slip(name) for _ in range(100)}:
        if 0 < OSA.distance(typed, name) <= (2 if len(typed) >= 10 else 1):
            assert [title.text for title in titles_within_a_slip(lexicon, [typed])] == [name], typed


@pytest.mark.django_db
def test_better_matches_that_are_not_shown_crowd_out_none_that_are():
    job = factories.occupation()
    shown = factories.task("Sweeping up around the ovens at night", of=job)
    for number in range(5):
        factories.task(f"Ovens {number}", of=job, retired=True)
    assert TASKS.best_ids(parse("ovens"), 2) == [shown.pk]
