from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evidence import acts
from evidence.models import Record
from tests import factories

pytestmark = pytest.mark.django_db


def get(client, path, **query):
    response = client.get(f"/api/v1/{path}", query)
    assert response.status_code == 200, response.content
    return response.json()


def test_a_record_comes_with_its_limits_provenance_and_assessment(client, varied):
    record = get(client, "records/scribes/")

    assert record["url"] == "http://testserver/records/scribes/"
    assert record["event_date"] == "2024-03"
    assert (record["not_shown"], record["check"]) == ("Nobody counted jobs.", "Ask whether your team does this.")
    assert record["citations"][0]["verified_by"] == record["interpreted_by"] == {"name": "Test model", "kind": "model"}
    assert record["assessment"]["changed"]
    assert record["assessment"]["text"].startswith("Yes.")
    assert [notice["note"] for notice in record["notices"]] == ["A reader has queried this."]
    assert [(later["headline"], later["relation"]) for later in record["followed_by"]] == [
        ("A trust stops", "contradicts")
    ]
    assert [(each["edition"], each["kind"]) for each in record["editions"]] == [(1, "first"), (2, "correction")]
    assert record in get(client, "records/")["results"]


def test_a_judgement_has_its_basis_date_and_flag_wherever_it_appears(client, varied):
    judgements = [
        get(client, "records/scribes/")["bearings"][0]["judgement"],
        get(client, "occupations/nurse/")["tasks"][0]["judgement"],
        get(client, "changes/", kind="judgement")["results"][0]["judgement"],
    ]

    for judgement in judgements:
        assert (judgement["direction"], judgement["basis"]) == ("automating", "evidenced")
        assert judgement["under_review"] is True
        assert judgement["made_at"]


def test_an_earlier_edition_stays(client, varied):
    edition = get(client, "records/scribes/editions/1/")

    assert (edition["headline"], edition["status"]) == ("Scribes write the notes", "superseded")
    assert client.get("/api/v1/records/scribes/editions/3/").status_code == 404


def test_a_retracted_record_leaves_the_list_and_keeps_its_address(client, varied):
    record = get(client, "records/robots/")

    assert record["status"] == record["assessment"]["code"] == "retracted"
    assert record["notices"][0]["note"] == "It never happened."
    assert "robots" not in [each["slug"] for each in get(client, "records/")["results"]]


def test_a_retraction_stands_over_earlier_editions_too(client, varied):
    acts.retract(record=Record.objects.get(slug="scribes"), by=factories.author(), note="Invented.")

    edition = get(client, "records/scribes/editions/1/")

    assert (edition["notices"][0]["note"], edition["assessment"]["code"]) == ("Invented.", "retracted")


def test_old_slugs_redirect_in_one_step(client, varied):
    record = factories.published(slug="a").record
    for slug in ("b", "a", "c"):
        factories.revised(record, slug=slug)
    varied.slug = "护士"
    varied.save()

    assert client.get("/api/v1/records/b/").url == "/api/v1/records/c/"
    assert client.get("/api/v1/records/a/editions/1/").url == "/api/v1/records/c/editions/1/"
    assert client.get("/api/v1/occupations/nurse/", follow=True).json()["slug"] == "护士"


def test_a_link_shows_only_once_both_records_are_published(client):
    earlier = factories.submitted(slug="earlier")
    factories.published(slug="later", follows=earlier.record, relation="updates")
    before = get(client, "records/later/")
    acts.publish(edition=earlier, by=factories.author())
    after = get(client, "records/later/")

    assert (before["follows"], before["relation"]) == (None, None)
    assert (after["follows"]["slug"], after["relation"]) == ("earlier", "updates")


def test_an_occupation_as_of_an_earlier_day(client):
    with time_machine.travel(datetime(2025, 1, 10, tzinfo=UTC)):
        task = factories.task("Old wording", of=factories.occupation("Clerk"))
        edition = factories.published(tasks=[task])
        factories.judgement(task, cites=[edition])
    acts.retract(record=edition.record, by=factories.author(), note="Wrong.")
    factories.judgement(task, "human-led")
    task.title = "New wording"
    task.save()
    factories.task(of=task.occupation)

    [then] = get(client, "occupations/clerk/", as_of="2025-01-10")["tasks"]
    now = get(client, "occupations/clerk/")["tasks"][0]

    assert then["title"] == "Old wording"
    assert (then["judgement"]["direction"], then["judgement"]["under_review"]) == ("automating", False)
    assert now["judgement"]["basis"] == "inference"
    assert now["earlier_judgements"][0]["review_flags"][0]["cause"] == "retracted"
    assert client.get("/api/v1/occupations/clerk/?as_of=2025-01-09").status_code == 404


def test_an_unassessed_occupation_is_not_called_safe(client, varied):
    factories.occupation("Baker")

    assert [each["slug"] for each in get(client, "occupations/", assessed="false")["results"]] == ["baker"]
    assert get(client, "occupations/")["count"] == 2
    assert "not a sign of safety" in get(client, "occupations/baker/")["caveat"]


def test_others_figures_come_apart_from_the_evidence_and_with_their_credit(client, varied):
    answer = get(client, "occupations/nurse/background/")
    [figure] = [each for each in answer["profiles"][0]["figures"] if each["measure"]["name"] == "Median pay"]
    [statement] = answer["profiles"][0]["statements"]

    assert "None is evidence" in answer["caveat"]
    assert (figure["value"], figure["broader"], figure["measure"]["dataset"]["licence"]) == (90_000, True, "CC0")
    assert (statement["figures"][0]["value"], statement["figures"][0]["label"]) == (None, "Not published")


def test_resolving_a_title(client, varied):
    answer = get(client, "resolve/", title="ward sister")

    assert answer["match"] == "exact"
    assert (answer["results"][0]["slug"], answer["results"][0]["onet_code"]) == ("nurse", "29-1141.00")
    assert get(client, "resolve/", title="zzzqqq") == {"match": "none", "results": []}


@pytest.mark.parametrize(
    ("address", "field"),
    [
        ("records/?stage=bogus", "stage"),
        ("records/?from=2025-02-30", "from"),
        ("records/?from=2025&to=2024", "from"),
        ("records/?q=%00", "q"),
        ("records/?page=0", "page"),
        ("records/?page=" + "9" * 50, "page"),
        ("changes/?kind=100%25", "kind"),
        ("occupations/?assessed=perhaps", "assessed"),
        ("occupations/nurse/?as_of=0000", "as_of"),
        ("resolve/", "title"),
        ("resolve/?title=a%00", "title"),
    ],
)
def test_an_invalid_value_is_named(client, varied, address, field):
    response = client.get(f"/api/v1/{address}")

    assert (response.status_code, list(response.json())) == (400, [field])


def test_every_address_in_the_index_answers(client, varied):
    statuses = {name: client.get(url).status_code for name, url in get(client, "").items()}

    refused = {name: status for name, status in statuses.items() if status != 200}
    assert refused == {"resolve": 400, "proposals": 401, "leads": 401}
    assert "detail" in client.get("/api/v1/nothing/").json()
    assert client.get("/api/v1/records").url == "/api/v1/records/"


@pytest.mark.parametrize("path", ["records/", "occupations/nurse/", "schema/"])
def test_any_site_may_read_and_nothing_depends_on_who_asks(client, varied, editor_client, path):
    response = editor_client.get(f"/api/v1/{path}", headers={"Origin": "https://example.org", "Accept": "text/html"})

    assert response["Access-Control-Allow-Origin"] == "*"
    assert response["Cache-Control"].startswith("public")
    assert not response.cookies
    assert response.content == client.get(f"/api/v1/{path}").content


@pytest.mark.parametrize(
    "address",
    [
        *(f"/api/v1/{path}/" for path in ("records", "changes", "occupations", "occupations/nurse")),
        *("/records.atom", "/changes.atom", "/occupations/nurse.atom"),
    ],
)
def test_more_rows_take_no_more_queries(client, varied, django_assert_num_queries, address):
    with CaptureQueriesContext(connection) as few:
        assert client.get(address).status_code == 200
    expected = len(few)
    edition = None
    for _ in range(3):
        task = factories.task(of=varied)
        link = {"follows": edition.record, "relation": "updates"} if edition else {}
        edition = factories.published(tasks=[task, factories.task()], **link)
        factories.judgement(task, cites=[edition])
        factories.revised(edition.record, headline="Corrected")

    with django_assert_num_queries(expected):
        client.get(address)
