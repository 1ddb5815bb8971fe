from datetime import timedelta

import pytest
from django.contrib import admin
from django.utils import timezone

from evidence import acts
from evidence.models import Copy
from tests import factories as make
from tests.forms import soup, words
from volo.desk.trays import TRAYS

pytestmark = pytest.mark.django_db


def desk(client):
    """Each tray's count, checked against the queue and the list that it opens."""
    counts = {}
    for link in soup(client.get("/admin/")).select(".desk a"):
        count, label = link.text.split(" ", 1)
        page = client.get(link["href"], follow=True)
        if as_a_list := soup(page).find("a", string="See them as a list"):
            assert words(page, ".progress") == f"{count} to go"
            page = client.get(as_a_list["href"])
        assert page.context["cl"].result_count == int(count)
        counts[label] = int(count)
    return counts


def test_each_editor_sees_the_records_that_wait_for_them():
    ann, bob, cat = make.person("Editor"), make.person("Editor"), make.person("Contributor")
    make.submitted(tier="secondary", by=ann)
    make.submitted(tier="secondary", by=cat)
    make.submitted(by=cat)
    acts.send_back(make.submitted(by=cat), by=ann, note="More, please.")

    cosign = "awaiting a co-signature that I may give"
    assert desk(make.signed_in(ann.user)) == {cosign: 1, "ready to publish": 1}
    assert desk(make.signed_in(bob.user)) == {cosign: 2, "ready to publish": 1}
    assert desk(make.signed_in(cat.user)) == {"ready to publish": 1, "sent back to me": 1}


def test_a_retracted_source_shows_its_records_and_judgements(editor, editor_client):
    task, source = make.task(), make.source()
    make.judgement(task, cites=[make.published(tasks=[task], source=source)])
    make.draft(source=source)
    acts.retract_source(source=source, by=editor, note="Withdrawn.")
    assert desk(editor_client) == {
        "citing a retracted source": 2,
        "judgement under review": 1,
        "draft not yet submitted": 1,
    }


def test_only_a_new_record_that_tests_a_task_counts_as_newer(editor_client):
    task = make.task()
    old = make.published(tasks=[task])
    make.judgement(task, cites=[old])
    make.revised(old.record, kind="typo", headline="Respelt")
    make.published(tasks={task: "untested"})
    assert desk(editor_client) == {}

    make.published(tasks={task: "against"})
    assert desk(editor_client) == {"task with newer evidence than its judgement": 1}

    acts.reaffirm(judgement=task.judgements.get(), by=make.author())
    assert desk(editor_client) == {}


def test_overdue_judgements_and_open_reports(editor_client):
    today = timezone.localdate()
    make.judgement(make.task(), review_on=today - timedelta(days=1))
    make.judgement(make.task(), review_on=today)
    acts.receive_report(edition=make.published(), text="Wrong year.", sender="a reader")
    assert desk(editor_client) == {"judgement past its review date": 1, "open reader report": 1}


def test_every_tray_opens_a_list_that_knows_its_filter(editor_client):
    links = soup(editor_client.get("/admin/")).select(".empty-trays a")
    assert len(links) == len(TRAYS)
    for link in links:
        page = editor_client.get(link["href"])
        assert page.status_code == 200
        assert not soup(page).select(".messagelist"), link
        assert not words(page, "#content h1").startswith("Select")


def test_the_menu_holds_every_list_once_under_a_few_headings(editor_client):
    page = soup(editor_client.get("/admin/"))
    sections = [each.select("tr[class^=model-] th a") for each in page.select("#content-main .module")]
    links = [link["href"] for section in sections for link in section]

    # Copies are reached from their sources.
    assert len(links) == len(set(links)) == len(admin.site._registry.keys() - {Copy})
    assert links[0] == "/admin/evidence/record/"
    assert max(map(len, sections)) <= 5
