"""The register as of an earlier day, and the log of how it has changed."""

from datetime import UTC, date, datetime

import pytest
import time_machine

from evidence import acts
from evidence.models import Stage
from occupations.models import Task
from tests import factories as make
from tests.contents import built_once
from tests.volo.exports.parsing import body, csv_rows
from tests.volo.pages.reader import headlines, link, read, words


def on(day, hour=12):
    return time_machine.travel(datetime(2025, 3, day, hour, tzinfo=UTC))


@pytest.fixture(autouse=True)
@built_once
def _history(_register):
    with on(1):
        task = make.task("Typing", of=make.occupation("Clerk"))
        make.judgement(task, "human-led", reason="Nobody has tried.")
    with on(2, hour=23):
        edition = make.published("All letters typed", slug="letters", tasks=[task])
        make.judgement(task, cites=[edition], reason="One office did.")
    with on(3):
        make.revised(edition.record, headline="Some letters typed", note="Not all.")
        task.title = "Word processing"
        task.save()
        filing = make.task("Filing", of=task.occupation)
    with on(4):
        acts.retract(record=edition.record, by=make.author(), note="None were.")
        acts.note_empty_search(task=filing, searched_on=date(2025, 3, 1), by=make.author())
        make.judgement(make.task("Baking", of=make.occupation("Baker")))


def test_an_occupation_shows_what_readers_saw_that_day():
    before, first, second, third = (read(f"/occupations/clerk/?as_of=2025-{day}") for day in ("02", *_DAYS))

    assert "No editor had assessed" in words(before)
    assert "Nobody has tried." in words(first)
    assert "letters" not in words(first)
    assert "as it stood at the end of 2 March 2025" in words(second.select_one(".dated"))
    assert [words(task.h3) for task in second.select(".task")] == ["Typing"]
    assert link(second.select_one(".task"), "All letters typed") == "/records/letters/editions/1/"
    assert "Under review" not in words(second)
    assert headlines(read(link(second, "Evidence map")).select_one(".map .count")["href"]) == ["All letters typed"]
    assert [words(task.h3) for task in third.select(".task")] == ["Word processing", "Filing"]
    assert "was corrected" in words(third)
    assert "was retracted" not in words(third)
    assert "found nothing" not in words(third)
    assert "found nothing" in words(read(link(third, "as it is today")))


_DAYS = ("03-01", "03-02", "03-03")


def test_records_are_listed_and_opened_as_they_were(client):
    assert [headlines(f"/records/?as_of=2025-03-0{day}") for day in (1, 2, 3, 4)] == [
        [],
        ["All letters typed"],
        ["Some letters typed"],
        [],
    ]
    assert client.get("/records/letters/?as_of=2025-03-02")["Location"] == "/records/letters/editions/1/"
    assert "“soon”" in words(read("/occupations/clerk/?as_of=soon", 400))


def test_changes_are_newest_first_and_filter():
    def kinds(query):
        return [words(entry.select_one(".tag")) for entry in read(f"/changes/?{query}").select(".entries > li")]

    assert kinds("") == ["First judgement", "Retraction", "Correction", "Judgement", "First judgement"]
    assert kinds("occupation=clerk") == ["Retraction", "Correction", "Judgement", "First judgement"]
    assert kinds("occupation=clerk&kind=correction&kind=retraction") == ["Retraction", "Correction"]
    assert kinds("as_of=2025-03-02") == ["Judgement", "First judgement"]
    page = read("/changes/")
    assert words(page.select_one(".move")) == "Was Still human-led ≈ Platform inference Became Automating Evidenced"
    assert words(read(link(page, "What changed in edition 2")).select_one(".comparison ins")) == "Some"


def test_a_period_that_is_not_over_says_so(client):
    with on(5):
        for period in ("2025-03-05", "2025-03-06", "2025-03", "2025"):
            for path in ("/occupations/clerk/", "/records/", "/changes/"):
                banner = words(read(f"{path}?as_of={period}").select_one(".dated"))
                assert "is not over" in banner
                assert "as it stood" not in banner
            assert client.get(f"/api/v1/occupations/clerk/?as_of={period}").json()["may_change"]
        assert not client.get("/api/v1/occupations/clerk/?as_of=2025-03-04").json()["may_change"]


def test_a_past_day_has_its_own_names_and_marks_what_came_later(client):
    with on(5):
        stage = Stage.objects.create(slug="rumour", name="Rumour", definition="Hearsay.")
        task = Task.objects.get(title="Baking")
        edition = make.published("Ovens", stage="rumour", tasks=[task])
    with on(6):
        Stage.objects.create(slug="later", name="Later stage", definition="Added since.")
        acts.add_notice(record=edition.record, by=make.author(), note="Queried.")
        make.published(follows=edition.record, relation="reverses")
        make.revised(edition.record, means="Less.")
        for row, name in [(stage, "name"), (task, "title"), (task.occupation, "title"), (make.author(), "name")]:
            setattr(row, name, "Later name")
            row.save()

    query = "as_of=2025-03-05&occupation=baker"
    pages = [f"/records/?{query}&stage=rumour", f"/changes/?{query}", "/occupations/baker/?as_of=2025-03-05"]
    exports = [f"{path}?{query}" for path in ("/records.csv", "/records.atom", "/changes.csv", "/changes.atom")]
    in_api = [f"/api/v1/{path}/?{query}" for path in ("records", "changes")]
    in_api.append("/api/v1/occupations/baker/?as_of=2025-03-05")
    for address in (*pages, *exports, *in_api):
        text = body(client.get(address)).decode()
        assert "Later name" not in text, address
        assert "Later stage" not in text, address
    for address in (pages[0], pages[2]):
        tags = [words(tag) for tag in read(address).select(":is(#records, .cited) .tag")]
        assert tags == ["Since replaced", "Since reversed", "Notice added since"]
    [record] = client.get(in_api[0]).json()["results"]
    assert (record["status"], len(record["followed_by"]), len(record["notices"])) == ("superseded", 1, 1)


def test_changes_take_a_range_of_dates_and_have_a_spreadsheet(client):
    page = read("/changes/?from=2025-03-02&to=2025-03-03")

    assert [words(entry.select_one(".tag")) for entry in page.select(".entries > li")] == ["Correction", "Judgement"]
    correction, judgement = csv_rows(body(client.get(link(page, "CSV"))))
    assert (correction["record"], correction["edition"], correction["note"]) == ("letters", "2", "Not all.")
    assert (judgement["previous_direction"], judgement["direction"]) == ("human-led", "automating")
    assert client.get("/api/v1/changes/?from=2025-03-04").json()["count"] == 2
    refused = read("/changes/?from=2025-03-04&to=2025-03-01", 400)
    assert "Swap the two dates" in words(refused)
    assert refused.select_one("input[name=from]")["value"] == "2025-03-04"
