from datetime import date
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evidence.dates import PartialDate
from tests import factories as make
from tests.volo.pages.reader import headlines, link, read, words


@pytest.mark.parametrize("path", ["/records/", "/changes/"])
@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("occupation=bogus", "“bogus”"),
        ("occupation=a%00b", "occupation: Null characters"),
        ("occupation=" + ",".join(map(str, range(60))), "at most 50"),
        ("as_of=0000", "“0000”"),
        ("as_of=9999-01-01", "9999-01-01 is in the future"),
        ("page=0", "“0”"),
        ("page=" + "9" * 30, "is not a page number"),
    ],
)
def test_an_invalid_value_is_a_400_that_names_it(path, query, named):
    assert named in words(read(f"{path}?{query}", 400).select_one("[role=alert]"))


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("stage=bogus", "“bogus”. Choose from: capability, pilot"),
        ("stage=bogus&stage=pilot", "“bogus”"),
        ("technology=<b>steam", "“<b>steam”"),
        ("from=2025-02-30", "“2025-02-30”"),
        ("from=2025-02-30&from=2024", "“2025-02-30”"),
        ("to=03/04/2025", "day first or month first"),
        ("from=2025&to=2024-06", "“2025” is later than “to”"),
        ("task=nobody/nothing", "“nobody/nothing”"),
        ("bearing=sideways", "“sideways”"),
        ("q=a%00", "q: Null characters"),
        ("q=" + "a" * 201, "at most 200"),
    ],
)
def test_an_invalid_record_filter_shows_no_records(query, named):
    make.published("Would be listed")

    page = read(f"/records/?{query}", 400)

    assert named in words(page.select_one("[role=alert]"))
    assert "Would be listed" not in words(page)


def test_a_refusal_keeps_what_was_typed():
    form = read("/records/?stage=pilot&from=2025-02-30&q=robots", 400).select_one(".filters")

    assert form.select_one("[name=from][aria-invalid]")["value"] == "2025-02-30"
    assert form.select_one("[name=q]")["value"] == "robots"
    assert [box["value"] for box in form.select("[checked]")] == ["pilot"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("from=2024-03-02&to=2024-03-02", {"2024", "2024-03", "2024-03-02"}),
        ("from=2024-03-15&to=2024-03-20", {"2024", "2024-03"}),
        ("from=2024-04-01&to=2024-04-15", {"2024"}),
        ("from=March 2024&to=2024", {"2024", "2024-03", "2024-03-02"}),
        ("to=2023", set()),
        ("from=2025", set()),
    ],
)
def test_a_date_matches_where_its_period_overlaps(query, found):
    for day in ("2024", "2024-03", "2024-03-02"):
        make.published(day, event_date=day)

    assert set(headlines(f"/records/?{query}")) == found


def test_a_month_is_shown_as_a_month():
    make.published(event_date="2024-03")

    assert str(read("/records/").select_one("#records time")) == '<time datetime="2024-03">March 2024</time>'


def test_order_repetition_case_and_old_slugs_change_nothing():
    job = make.occupation(slug="old")
    job.slug = "护士"
    job.save()
    for stage in ("pilot", "adoption", "forecast"):
        make.published(stage, stage=stage, occupations=[job])
    make.published("elsewhere", stage="pilot")

    for query in (
        "stage=pilot&stage=adoption&occupation=护士",
        "occupation=old&stage=adoption&stage=&stage=pilot&stage=pilot&occupation=护士&from=2024&from=2024&q=",
        "stage=Adoption, PILOT&occupation=OLD&utm_source=x",
    ):
        assert headlines(f"/records/?{query}") == ["adoption", "pilot"]


def test_slugs_that_differ_only_in_case_stay_apart():
    for slug in ("IT", "it"):
        make.published(slug, tasks=[make.task("Support", of=make.occupation(slug=slug))])

    assert headlines("/records/?occupation=IT") == headlines("/records/?task=IT/support") == ["IT"]
    assert headlines("/records/?occupation=it") == ["it"]


def test_a_record_with_two_tasks_and_two_occupations_counts_once():
    tasks = [make.task(), make.task()]
    make.published("Once", tasks=tasks)
    both = {"occupation": [task.occupation.slug for task in tasks], "task": [task.reference for task in tasks]}

    page = read(f"/records/?{urlencode(both, doseq=True)}")

    assert words(page.select_one(".results h2")) == "1 record"
    assert len(page.select("#records > li")) == 1
    assert _counts(page, "stage")["deployment"] == 1
    assert list(_counts(page, "occupation").values()) == [1, 1]


def test_filters_come_off_one_at_a_time_and_paging_keeps_them():
    for number in range(21):
        make.published(f"Robot {number}", stage="pilot")
    make.published("Robot elsewhere", stage="forecast")

    page = read("/records/?stage=pilot&stage=adoption&from=2024&q=robot")
    second = read("/records/" + link(page, "Next"))

    assert (len(page.select("#records > li")), len(second.select("#records > li"))) == (20, 1)
    assert link(second.select_one(".chips"), "Pilot") == "/records/?q=robot&stage=adoption&from=2024"
    assert link(second.select_one(".chips"), "From 2024") == "/records/?q=robot&stage=pilot&stage=adoption"
    assert link(second, "CSV") == "/records.csv?q=robot&stage=pilot&stage=adoption&from=2024"
    read("/records/?page=3", 404)


def test_over_a_long_list_only_chosen_occupations_are_counted(monkeypatch):
    monkeypatch.setattr("volo.filters.facets.OCCUPATION_COUNT_LIMIT", 1)
    job = make.occupation(slug="chosen")
    make.published(occupations=[job, make.occupation()]), make.published()

    assert _counts(read("/records/"), "occupation") == {}
    assert _counts(read("/records/?occupation=chosen"), "occupation") == {"chosen": 1}


STAGES, TECHNOLOGIES = ["pilot", "adoption", "forecast"], ["cognitive-automation", "self-service"]
DATES = ["2012", "2015-06", "2021-12-31", "2022", "2022-01-01", "2022-07", "2024-02-29"]


@pytest.fixture
def varied():
    jobs = [make.occupation(slug=slug) for slug in "ab"]
    return [
        make.published(
            stage=STAGES[n % 3], technology=TECHNOLOGIES[n % 2], event_date=DATES[n % 7], occupations=jobs[n % 4 > 1 :]
        )
        for n in range(14)
    ]


@settings(max_examples=12)
@given(
    stage=st.lists(st.sampled_from(STAGES), max_size=2),
    technology=st.lists(st.sampled_from(TECHNOLOGIES), max_size=1),
    occupation=st.lists(st.sampled_from("ab"), max_size=1),
    start=st.sampled_from(["", "2015-06-15", "2022-03"]),
    end=st.sampled_from(["", "2022-07-01", "2024"]),
)
def test_every_count_and_bar_opens_that_many_records(varied, stage, technology, occupation, start, end):
    chosen = {"stage": stage, "technology": technology, "occupation": occupation, "from": start, "to": end}

    def expected(query):
        first = PartialDate(start).start if start else date.min
        last = PartialDate(end).end if end else date.max
        return sum(
            each.stage.slug in (query["stage"] or STAGES)
            and each.technology.slug in (query["technology"] or TECHNOLOGIES)
            and any(job.slug in (query["occupation"] or "ab") for job in each.occupations.all())
            and PartialDate(each.event_date).start <= last
            and PartialDate(each.event_date).end >= first
            for each in varied
        )

    page = read(f"/records/?{urlencode(chosen, doseq=True)}")

    assert len(page.select("#records > li")) == expected(chosen)
    for name in ("stage", "technology", "occupation"):
        for value, count in _counts(page, name).items():
            assert count == expected({**chosen, name: [value]})
    bars = page.select(".years td a")
    assert sum(int(words(bar)) for bar in bars) == expected(chosen)
    for bar in bars:
        assert len(headlines(bar["href"])) == int(words(bar))


def _counts(page, name):
    boxes = page.select(f".choice [name={name}]")
    return {box["value"]: int(words(box.parent.select_one(".muted"))) for box in boxes}
