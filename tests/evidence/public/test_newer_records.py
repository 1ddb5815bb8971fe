"""Rule 16: new evidence dates old prose. And a reaffirmation that changes nothing is no news."""

from urllib.parse import urlsplit

import pytest
import time_machine
from django.core.exceptions import ValidationError

from evidence import acts
from evidence.importers.starter import STARTER_AUTHOR
from evidence.models import Answer, Change, Contributor, Edition, Judgement, NoteVersion, Record
from tests import factories as make
from tests.forms import soup, words
from tests.volo.pages.reader import link, read

pytestmark = pytest.mark.django_db


def listed(client, newer):
    """The headlines behind a `newer_records`, which must be as many as it says."""
    if newer is None:
        return set()
    found = client.get(f"/api/v1/records/?{urlsplit(newer['url']).query}").json()["results"]
    assert len(found) == newer["count"] > 0
    return {each["headline"] for each in found}


def told(client, task, query=""):
    job = client.get(f"/api/v1/occupations/{task.occupation.slug}/{query}").json()
    return listed(client, job["newer_records"]), listed(client, job["tasks"][0]["judgement"]["newer_records"])


def dated():
    return [model.objects.dated().count() for model in (Answer, Judgement, NoteVersion)]


def test_readers_are_told_exactly_which_records_are_newer_on_any_day(client):
    with time_machine.travel("2025-01-10 12:00 +0000"):
        task, editor = make.task(), make.person()
        old = make.published("Old", tasks=[task])
        judgement = make.judgement(task, draws_on=[])
        answer = acts.write_answer(occupation=task.occupation, text="Little.", draws_on=[], by=editor)
    with time_machine.travel("2025-02-10 12:00 +0000"):
        make.revised(old.record, means="Less than we said.")
        make.published("Demo", stage="capability", tasks=[task])
        make.published("Aside", tasks={task: "untested"})
        wrong = make.published("Wrong", tasks=[task])
        make.published("Borrowed", scope="all")
        make.submitted("Waiting", tasks=[task])
    with time_machine.travel("2025-03-10 12:00 +0000"):
        acts.retract(record=wrong.record, by=editor, note="It never happened.")
    assert told(client, task) == ({"Demo", "Aside"}, {"Demo"})
    job = client.get(task.occupation.get_absolute_url())
    assert [link.text for link in soup(job).select(".newer a")] == [
        "2 records are newer than this",
        "1 record is newer than this",
    ]
    page = client.get(f"/records/?newer_than=answer-{answer.pk}")
    assert f"Newer than the answer for {task.occupation}" in words(page)

    acts.reaffirm(judgement=judgement, by=editor)
    acts.confirm_answer(answer=answer, by=editor)

    assert told(client, task) == told(client, task, "?as_of=2025-01") == (set(), set())
    assert told(client, task, "?as_of=2025-02") == ({"Demo", "Aside", "Wrong"}, {"Demo", "Wrong"})
    assert dated() == [0, 0, 0]
    for name in "answer-999", "record-1", f"note-{'9' * 30}":
        assert client.get(f"/records/?newer_than={name}").status_code == 400


def test_a_note_is_dated_by_what_follows_its_records_until_it_is_confirmed(client):
    with time_machine.travel("2025-01-10 12:00 +0000"):
        cited, editor = make.published(), make.person(username="ann")
        make.published("Known", follows=cited.record, relation="updates")
        note = make.note("Has it?", cites=[cited]).note
    with time_machine.travel("2025-02-10 12:00 +0000"):
        make.published("Doubt", follows=cited.record, relation="contradicts")
        make.published("Unrelated", occupations=cited.occupations.all())
        note.answer = "In a few places!"
        note.save()
        acts.publish_note(note=note, by=editor, kind="typo", public_note="A mark.")
    page, api = f"/notes/{note.slug}/", f"/api/v1/notes/{note.slug}/"
    link = soup(client.get(page)).select_one(".newer a")
    assert link.text == "1 record is newer than this"
    assert "Doubt" in words(client.get(link["href"]))
    assert listed(client, client.get(api).json()["newer_records"]) == {"Doubt"}
    changes = Change.objects.count()

    acts.confirm_note(note=note, by=editor)

    assert not soup(client.get(page)).select(".newer")
    assert "Confirmed against later records by ann" in words(client.get(page))
    assert "1 record is newer" in words(client.get(f"{page}?as_of=2025-02"))
    assert (Change.objects.count(), note.versions.count()) == (changes, 2)
    with pytest.raises(ValidationError, match="nothing to confirm"):
        acts.confirm_note(note=note, by=editor)


def test_the_starter_is_of_one_age_until_a_waiting_record_is_published(starter):
    assert dated() == [0, 0, 0]
    assert Record.objects.exclude(look_for="").exists()
    waiting = Edition.objects.awaiting_cosignature().filter(bearings__effect="automation", follows=None).first()
    editor = make.person()

    acts.cosign(waiting, by=editor)
    acts.publish(waiting, by=editor)

    assert dated()[:2] == [waiting.occupations.count(), waiting.bearings.exclude(effect="untested").count()]


def test_what_one_later_load_offered_is_of_one_age_in_whichever_order_it_is_published():
    starter, editor, task = Contributor.objects.create(name=STARTER_AUTHOR, kind="model"), make.person(), make.task()
    offered = make.submitted(tasks=[task], by=starter)
    make.judgement(task, by=starter, approved_by=editor)
    acts.publish(offered, by=editor)
    assert dated() == [0, 0, 0]

    acts.publish(make.submitted(tasks=[task], by=starter), by=editor)
    assert dated() == [0, 1, 0]


def test_a_reaffirmation_is_no_news_and_no_approval_of_ones_own_words(client):
    task, editor = make.task("Filing"), make.person(username="ann")
    first = make.published(tasks=[task])
    acts.reaffirm(judgement=make.judgement(task, cites=[first], by=editor), by=editor)
    job = task.occupation.slug

    for address in "/", "/changes/", "/changes.atom", f"/occupations/{job}.atom":
        page = client.get(address)
        assert page.status_code == 200
        assert "Judgement reaffirmed</span>" not in page.text
        assert "reaffirm" not in page.text or address == "/changes/"
    assert [each["kind"] for each in client.get("/api/v1/changes/").json()["results"]] == ["reaffirmation", "judgement"]
    downloads = "/changes.csv", link(read("/changes/"), "Download all of these")
    assert [client.get(each).getvalue().count(b",reaffirmation,") for each in downloads] == [1, 0]
    [asked_for] = client.get("/api/v1/changes/?kind=reaffirmation").json()["results"]
    assert asked_for["judgement"]["approved_by"] is None
    assert "approved by ann" not in words(client.get(f"/occupations/{job}/"))

    more = make.judgement(task, cites=[first, make.published(tasks=[task])], by=editor)
    assert more.change.kind == "judgement"


def test_a_review_that_a_reaffirmation_ended_stays_in_the_judgements_history(client):
    task = make.task()
    cited = make.published(tasks=[task])
    judgement = make.judgement(task, cites=[cited])
    make.revised(cited.record, means="Less than we said.")
    acts.reaffirm(judgement=judgement, by=make.person())

    link = soup(client.get(task.occupation.get_absolute_url())).find("a", string="1 earlier judgement")
    history = words(client.get(link["href"]), f"#earlier-{task.slug}")
    assert "until an editor looked again on" in history
    assert "A record that it cites was corrected" in history
