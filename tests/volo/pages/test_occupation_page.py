import json
from datetime import date

import pytest

from evidence import acts
from evidence.models import Stage
from tests import factories as make
from tests.volo.pages.reader import headlines, link, read, words

PAGE = "/occupations/clerk/"
DETAILS = PAGE + "details/"


@pytest.fixture
def clerk():
    return make.occupation("Clerk", summary="Keeps the files.")


def test_the_summary_counts_directions_and_evidence(clerk):
    typing, filing, greeting, _ = (make.task(of=clerk) for _ in range(4))
    make.judgement(typing, cites=[make.published(tasks=[typing])])
    make.judgement(filing)
    make.judgement(greeting, "human-led")
    make.judgement(retired := make.task("Telex", of=clerk), "new")
    retired.retired = True
    retired.save()

    page = read(PAGE)

    assert words(page.select_one(".answer")) == (
        "Of this job’s 4 tasks, we judge that 2 are automating and 1 is still human-led. 1 has not been judged."
    )
    assert "1 of our 3 judgements is evidenced. The rest is “≈ Platform inference”: our own reasoning" in words(
        page.select_one(".sure")
    )
    assert "By Test model (model)" in words(page.select_one(".summary"))
    assert "Telex" in words(read(DETAILS).select_one("#retired"))
    assert "Telex" not in words(read(DETAILS).select_one("#map"))
    described = json.loads(page.select_one("script[type='application/ld+json']").string)
    assert (described["@type"], len(described["responsibilities"])) == ("Occupation", 4)


def test_the_furthest_stage_follows_the_stage_table(clerk):
    make.task(of=clerk)
    for stage in ("capability", "pilot", "forecast"):
        make.published(stage=stage, occupations=[clerk])
    assert words(read(PAGE).select_one(".summary .stage")) == "Pilot"

    Stage.objects.filter(slug="forecast").update(on_ladder=True, name="Guess", colour="rose")
    furthest = read(PAGE).select_one(".summary .stage")
    assert (words(furthest), furthest["class"]) == ("Guess", ["stage", "rose"])


def test_nothing_on_file_is_not_called_safe(clerk):
    searched, _ = make.task(of=clerk), make.task(of=clerk)
    acts.note_empty_search(task=searched, searched_on=date(2025, 3, 4), note="Trade press.", by=make.author())

    page = read(PAGE)

    assert [words(cell) for cell in read(DETAILS).select(".map td")] == [
        "Searched on 4 March 2025, found nothing",
        "Nothing on file, never searched",
    ]
    assert "not a sign that the job is safe" in words(page.select_one(".answer"))
    assert "Trade press." in words(page.select_one(".task"))


def test_every_count_on_the_map_opens_exactly_its_records(clerk):
    task, other = make.task(of=clerk), make.task(of=clerk)
    make.judgement(task, "automating")
    for effect in ("automation", "augmentation", "against", "mixed", "untested"):
        make.published(effect, tasks={task: effect})
    make.published("trial", stage="pilot", tasks=[task, other])
    make.published("general", stage="forecast", occupations=[clerk])

    page = read(DETAILS)

    opened = [(words(cell), set(headlines(cell["href"]))) for cell in page.select(".map tbody td a")]
    assert opened == [
        ("1", {"trial"}),
        ("4", {"automation", "augmentation", "against", "mixed"}),
        ("▼2 against", {"augmentation", "against"}),
        ("1", {"trial"}),
    ]
    assert [len(headlines(cell["href"])) for cell in page.select(".map tfoot a")] == [1, 5, 1]
    assert [words(cell) for cell in page.select(".map tfoot a")] == ["1", "5", "1"]
    assert "general" in words(page.select_one("#whole-job"))


def test_a_task_lists_both_sides_with_the_cited_first(clerk):
    task = make.task(of=clerk)
    cited = make.published("Cited", tasks=[task], event_date="2020")
    for number in range(4):
        make.published(f"Newer {number}", tasks=[task])
    make.published("Contrary", tasks={task: "against"})
    make.judgement(task, "augmented", reason="A first guess.")
    make.judgement(task, cites=[cited], reason="It is routine.", would_change="A rollback.")

    section = read(PAGE).select_one(".task")

    assert [words(each) for each in section.select(".for a")] == ["Cited", "Newer 3", "Newer 2"]
    assert [words(each) for each in section.select(".against a")] == ["Contrary"]
    assert len(headlines(link(section, "See all 5"))) == 5
    assert "Evidenced One record, 2020; one record against. It is routine. What would change it A rollback." in words(
        section
    )
    address, anchor = link(section, "1 earlier judgement").split("#")
    assert "Being augmented ≈ Platform inference A first guess." in words(read(address).find(id=anchor))


def test_a_review_shows_with_its_cause_wherever_the_judgement_does(clerk):
    task = make.task(of=clerk)
    cited, other = make.published("Withdrawn", slug="gone", tasks=[task]), make.published(tasks=[task])
    judgement = make.judgement(task, cites=[cited, other])
    acts.retract(record=cited.record, by=make.author(), note="It was wrong.")

    for address in (PAGE, other.get_absolute_url()):
        assert "A record that it cites was retracted." in words(read(address))
    for address in ("/occupations/", "/changes/"):
        assert "under review" in words(read(address))
    section = read(PAGE).select_one(".task")
    assert link(section, "Withdrawn") == "/records/gone/editions/1/"
    assert "Since retracted" in words(section)

    acts.reaffirm(judgement=judgement, by=make.author())
    assert "review" not in words(read(PAGE).select_one(".summary"))


def test_the_timeline_draws_an_imprecise_date_as_a_span(clerk):
    for day in ("2023", "2024-03", "2024-07-02"):
        make.published(occupations=[clerk], event_date=day)

    timeline = read(DETAILS).select_one("#timeline")

    year, month = ((float(span["x"][:-1]), float(span["width"][:-1])) for span in timeline.select("rect"))
    assert year == pytest.approx((0, 50), abs=0.2)
    assert month == pytest.approx((58.2, 4.1), abs=0.2)
    assert float(timeline.circle["cx"][:-1]) == pytest.approx(75, abs=0.2)
    assert words(timeline.details.dd) == "2023; March 2024; 2 July 2024"


def test_checks_are_gathered_except_from_reversed_records(clerk):
    first = make.published(occupations=[clerk], to_check="Count the robots.")
    make.published(occupations=[clerk], to_check="Count the people.", follows=first.record, relation="reverses")

    assert [words(check) for check in read(DETAILS).select(".checks .prose")] == ["Count the people."]


def test_old_addresses_redirect_in_one_hop(client, clerk):
    for slug in ("b", "clerk", "文员"):
        clerk.slug = slug
        clerk.save()

    for slug in ("clerk", "b"):
        assert client.get(f"/occupations/{slug}/?as_of=2024")["Location"] == clerk.get_absolute_url() + "?as_of=2024"
    read(clerk.get_absolute_url())
    read("/occupations/nobody/", 404)


def test_the_list_keeps_catalogue_only_occupations_apart(clerk):
    make.judgement(make.task(of=clerk))
    make.published(occupations=[clerk]), make.submitted(occupations=[clerk])
    make.occupation("Baker", group="35")

    page = read("/occupations/")

    assert [words(card) for card in page.select(".cards > li")] == [
        "Clerk Automating 1 0 of 1 task evidenced · 1 record"
    ]
    assert "Baker" not in words(page)
    assert link(read("/occupations/" + link(page, "Food and drink")), "Baker") == "/occupations/baker/"
    read("/occupations/?catalogue=99", 400)
