"""What the overview opens with, and the way from a function to its tasks."""

import pytest

from evidence.models import Judgement
from occupations.models import BusinessFunction, Occupation, Task
from tests import factories as make
from tests.volo.pages.reader import headlines, link, read, words

pytestmark = pytest.mark.usefixtures("picture")


def named(address):
    return [words(each.p) for each in read(address).select("#shown li")]


def test_it_opens_with_what_is_evidenced_and_names_nothing_that_is_under_review():
    review = Task.objects.get(title="Review")
    trials = [make.published("A trial", tasks=[review], design=design) for design in ("randomised", "survey")]
    make.judgement(review, cites=trials)
    make.judgement(Task.objects.get(title="Driving"), cites=[make.published(tasks=[Task.objects.get(title="Driving")])])
    assert Judgement.objects.as_of(None).filter(basis="evidenced", under_review=True).count() == 2

    page = read("/overview/")

    assert [each["id"] for each in page.select(".results > section")] == [
        *("shown", "missing", "tasks", "filing", "period")
    ]
    assert "judgements of 5 tasks. 2 are under review" in words(page.find(id="shown"))
    assert named("/overview/") == ["Developer: Review", "Van driver: Driving"]
    assert "Two sources, one a randomised trial" in words(page.select_one("#shown li"))
    assert "A model’s judgement, unreviewed." in words(page.select_one("#shown li"))
    assert named("/overview/?group=43") == ["Secretary: Letters"]
    assert named("/overview/?as_of=2025-03") == ["Agent: Calls", "Developer: Code"]
    experiments = page.select("#missing a.number")[-1]
    assert (words(experiments), headlines(experiments["href"])) == ("1", ["A trial"])
    assert "cause: 0 of 1." in words(read("/overview/?design=survey").find(id="missing"))


def test_it_says_where_evidence_is_missing():
    missing = read("/overview/?group=21,43,53").find(id="missing")

    assert "2 tasks have only a platform inference" in words(missing)
    assert "1 task has not been judged." in words(missing)
    assert words(missing).endswith("No task is evidenced in: Community and social work; Transport and warehousing.")
    assert "No task is evidenced in" not in words(read("/overview/?occupation=van-driver").find(id="missing"))


def test_a_function_leads_to_its_tasks():
    typing = BusinessFunction.objects.create(title="Typing", slug="typing")
    typing.occupations.set(Occupation.objects.filter(title="Secretary"))

    page = read("/functions/typing/")

    assert [words(each) for each in read(link(page, "All its 2 tasks")).select(".entries h3")] == ["Letters", "Diary"]
    assert [words(each) for each in read(page.select_one(".bars a")["href"]).select(".entries h3")] == ["Letters"]
    assert [each["href"] for each in page.select(".members details li a")] == [
        *("/occupations/secretary/#task-letters", "/occupations/secretary/#task-diary")
    ]
