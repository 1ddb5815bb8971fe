"""Whether a later text still bears a measure out."""

import pytest

from evidence.sources.copies.revisions import revision_of
from evidence.sources.copies.texts import Text
from evidence.sources.lookups import Sought
from tests.documents import FILLER

CLAIM = Sought("13%", "fall in employment of young workers", "")
SAID = "As of 3 May, employment of young workers fell 13% in exposed jobs."
ELSEWHERE = "Some 13% of firms in the sample were banks."
OLD = Text([f"{SAID} {ELSEWHERE}"], "Home\nSave 20% today")


@pytest.mark.parametrize(
    ("article", "rest"),
    [
        (f"{SAID} {ELSEWHERE}", "News\nSave 13% today"),
        (f"{SAID.replace('3 May', '9 June')} {ELSEWHERE}", ""),
        (f"{SAID} {ELSEWHERE.replace('13', '17')}", ""),
        (f"{SAID.replace('%', ' per cent')} {ELSEWHERE}", ""),
        (f"In 2025, across 40 exposed jobs, there was a 13% fall in young workers’ employment. {ELSEWHERE}", ""),
        (f"{SAID} As of 9 June, employment of young workers fell 14% in exposed jobs.", ""),
        (ELSEWHERE, SAID),
    ],
    ids=["menus", "a date", "another 13%", "spelling", "rewording", "a later figure added", "moved out of the article"],
)
def test_a_change_elsewhere_is_none(article, rest):
    assert revision_of(CLAIM, OLD, Text([article], rest)) is None


@pytest.mark.parametrize(
    ("article", "rest", "now"),
    [
        (SAID.replace("13", "16"), "", "16%"),
        (f"{SAID.replace('13', '16')} {ELSEWHERE}", "", "16%"),
        (SAID.replace("13", "16"), SAID, "16%"),
        (SAID.replace("13% in exposed jobs", "16% in exposed jobs, and not 13% as we said"), "", "16%"),
        (f"{SAID.replace('fell', 'rose')} {ELSEWHERE}", "", "a rise of 13%"),
        (f"The young now have 16% fewer posts. {ELSEWHERE}", "", ""),
        (ELSEWHERE, "", ""),
    ],
    ids=["alone", "stands elsewhere", "stands in a teaser", "stands beside", "turned", "rewritten", "dropped"],
)
def test_a_changed_figure_is_always_noticed(article, rest, now):
    revision = revision_of(CLAIM, OLD, Text([article], rest))
    assert (revision.old.text, revision.now) == (SAID, now)


def test_a_figure_is_followed_in_a_paragraph_that_was_not_taken_for_the_article_but_not_in_an_advertisement():
    claim, rest = (
        Sought("13%", "something"),
        "Save {}% on your first year.\n" + FILLER + " Their pay fell {}%.",
    )
    old = Text([ELSEWHERE], rest.format(13, 13))
    assert revision_of(claim, old, Text([ELSEWHERE], rest.format(13, 16))).now == "16%"
    assert revision_of(claim, old, Text([ELSEWHERE], rest.format(16, 13))) is None
    assert revision_of(claim, old, Text([ELSEWHERE], "")) is None


def test_figures_that_swap_places_in_a_table_have_changed():
    old, new = (Text(["An article."], f"Job | 2023 | 2024\nNurses | {row}") for row in ("13% | 16%", "16% | 13%"))
    assert revision_of(Sought("13%", "use in 2023", ""), old, new).now == "16%"


@pytest.mark.parametrize("old", [f"{SAID} {SAID}", "Employment fell 13% for young men and 13% for young women."])
def test_a_figure_that_stood_twice_has_changed_if_either_has(old):
    new = "16".join(old.rsplit("13", 1))
    assert revision_of(CLAIM, Text([old]), Text([new])).now == "16%"


def test_with_no_earlier_copy_the_quote_shows_what_changed():
    quoted = CLAIM._replace(quote="employment of young workers fell 13%")
    revision = revision_of(quoted, None, Text([f"{SAID.replace('13', '16')} {ELSEWHERE}"]))
    assert (revision.old, revision.new.marked, revision.only_the_quote) == (None, "16%", False)
    assert revision_of(quoted, None, Text([SAID.replace("fell", "dropped")])).only_the_quote
    assert revision_of(quoted, None, OLD) is None
