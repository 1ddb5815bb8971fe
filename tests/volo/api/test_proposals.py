import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import timezone

from evidence import acts
from evidence.models import Edition, Proposal, Record, Source, Token
from tests import factories
from tests.forms import Form

pytestmark = pytest.mark.django_db
URL = "/api/v1/proposals/"
CITATION = {"source": {"title": "A report", "url": "https://example.org/r"}, "tier": "primary", "read": "Page 2"}
PROPOSAL = {
    "headline": "A hospital drafts notes by machine",
    "stage": "deployment",
    "technology": "cognitive-automation",
    "event_date": "March 2024",
    "occupations": ["nurse"],
    "applies": "One hospital.",
    "means": "Less typing.",
    "not_shown": "Fewer nurses.",
    "check": "Time your notes.",
    "citations": [CITATION],
    "bearings": [{"task": "nurse/writing-notes", "effect": "augmentation"}],
}


@pytest.fixture
def record(vocabulary):
    factories.task("Writing notes", of=factories.occupation("Nurse"))
    return PROPOSAL


def post(secret, body):
    data = body if isinstance(body, bytes) else json.dumps(body)
    return Client().post(URL, data, "application/json", headers={"Authorization": f"Bearer {secret}"})


def test_a_proposal_reaches_the_desk_signed_by_the_tokens_contributor(client, token, record):
    other = factories.person().pk
    response = post(token.secret, record | {"interpreted_by": other, "citations": [CITATION | {"verified_by": other}]})

    edition = Edition.objects.pending().get()
    assert (response.status_code, response.json()["signed_by"]["kind"]) == (201, "model")
    assert edition.submitted_by == edition.interpreted_by == edition.citations.get().verified_by == token.contributor
    assert (edition.event_date, edition.to_check) == ("2024-03", "Time your notes.")
    assert edition.bearings.get().effect == "augmentation"
    assert client.get("/api/v1/records/").json()["count"] == 0


def test_a_retry_makes_no_duplicate(token, record):
    first = post(token.secret, record)
    again = post(token.secret, dict(reversed(record.items())))

    assert (again.status_code, again.json()) == (200, first.json())
    assert Record.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_make_no_duplicate_and_do_not_pass_the_limit(token, record, settings):
    settings.PROPOSALS_PER_HOUR = 2

    def send(number):
        try:
            return post(token.secret, record | {"headline": f"Event {number % 3}"}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(send, range(6)))

    assert Record.objects.count() == 2
    assert statuses.count(429) == 2
    assert max(statuses) == 429


def test_it_changes_no_existing_record_or_source(token, record):
    source = factories.source(title="The real title", url="https://example.org/r")
    live = factories.published(record["headline"], source=source)

    response = post(token.secret, record | {"slug": live.slug, "citations": [CITATION, CITATION | {"read": "Page 3"}]})

    assert response.status_code == 201
    assert Source.objects.get().title == "The real title"
    assert list(live.record.editions.all()) == [live]
    assert Record.objects.get(slug=live.slug).version == live.record.version
    assert Edition.objects.pending().get().citations.get().read == "Page 2\n\nPage 3"


def test_an_address_of_the_greatest_length_in_any_script_is_no_server_error(token, record):
    url = "https://example.org/" + "".join(map(chr, Random(1).choices(range(0x4E00, 0x9FFF), k=980)))

    response = post(token.secret, record | {"citations": [CITATION | {"source": {"title": "T", "url": url}}]})

    assert response.status_code == 201 or "url" in response.text


def test_no_answer_tells_a_draft_from_nothing(token, record):
    linking = record | {"follows": "secret", "relation": "updates"}
    before = post(token.secret, linking).json()
    factories.submitted(record["headline"], slug="secret")

    assert post(token.secret, linking).json() == before
    assert list(before) == ["follows"]
    receipt = post(token.secret, record).json()
    assert (receipt["warnings"], receipt["slug"]) == ([], None)
    assert "secret" not in str(receipt)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"headline": "x" * 301}, "headline"),
        ({"headline": "a\0b"}, "headline"),
        ({"stage": "bogus"}, "stage"),
        ({"stage": "a\0"}, "stage"),
        ({"technology": {"slug": 1}}, "technology"),
        ({"event_date": "0000"}, "event_date"),
        ({"event_date": "2999"}, "event_date"),
        ({"event_date": 10**30}, "event_date"),
        ({"interpreted_on": "2999-01-01"}, "interpreted_on"),
        ({"check": " "}, "check"),
        ({"means": "x" * 10_001}, "means"),
        ({"occupations": []}, "occupations"),
        ({"occupations": ["nurse"] * 51}, "occupations"),
        ({"relation": "updates"}, "follows"),
        ({"citations": []}, "citations"),
        ({"citations": [CITATION | {"read": ""}]}, "read"),
        ({"citations": [CITATION | {"source": {"title": "T", "url": "javascript:alert(1)"}}]}, "url"),
        ({"bearings": [{"task": "nurse/nothing", "effect": "mixed"}]}, "task"),
        ({"bearings": [{"task": "nurse/writing-notes", "effect": "mixed"}] * 2}, "bearings"),
        ({"state": "live"}, "state"),
        ({"cosigned_by": 1}, "cosigned_by"),
    ],
)
def test_an_invalid_field_comes_back_by_name_and_nothing_is_saved(token, record, change, field):
    response = post(token.secret, record | change)

    assert response.status_code == 400
    assert f'"{field}":' in response.text
    assert not Record.objects.exists()
    assert not Source.objects.exists()


def test_all_the_missing_fields_are_named_at_once(token, record):
    assert set(post(token.secret, {}).json()) == set(record) - {"bearings"}


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"null", b"\xff", b"[" * 100_000, b'{"\\ud800": 1}', b"9" * 5000], ids=range(8)
)
def test_a_body_that_is_no_record_is_refused(token, body):
    assert post(token.secret, body).status_code == 400


def test_an_outsized_body_is_refused(token, record, settings):
    response = post(token.secret, record | {"means": "x" * settings.PROPOSAL_MAX_BYTES})

    assert response.status_code == 413
    assert str(settings.PROPOSAL_MAX_BYTES) in response.json()["detail"]


def test_a_body_of_unknown_length_is_refused_as_such(client, token):
    headers = {"Authorization": f"Bearer {token.secret}", "Transfer-Encoding": "chunked"}

    assert client.generic("POST", URL, headers=headers).status_code == 411


def test_the_rate_is_limited_by_the_hour(token, record, settings):
    settings.PROPOSALS_PER_HOUR = 1
    second = record | {"headline": "Another"}
    post(token.secret, record)

    refused = post(token.secret, second)

    assert refused.status_code == 429
    assert post(token.secret, record).status_code == 200
    with time_machine.travel(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert post(token.secret, second).status_code == 201


def test_a_session_or_a_wrong_token_is_not_enough(editor_client, token, record):
    assert editor_client.post(URL, record, "application/json").status_code == 401
    assert post(token.digest, record).status_code == 401
    assert post("é", record).status_code == 401


def test_a_deactivated_persons_token_stops_working(editor, record):
    token = Token(contributor=editor, label="Script")
    acts.issue_token(token=token, by=editor)
    assert post(token.secret, record).status_code == 201

    editor.user.is_active = False
    editor.user.save()

    assert post(token.secret, record).status_code == 401


def test_a_token_opens_nothing_else(client, token):
    headers = {"Authorization": f"Bearer {token.secret}"}
    address = f"/api/v1/records/{factories.published().slug}/"

    assert {client.generic(verb, address, headers=headers).status_code for verb in ("PUT", "POST", "DELETE")} == {405}
    assert client.get("/admin/", headers=headers).status_code == 302


def test_a_token_is_shown_once_stored_hashed_and_revoked_in_the_admin(record):
    manager = factories.signed_in(factories.user("Managing editor"))
    page = manager.post("/admin/evidence/token/add/", {"label": "Agent", "contributor": factories.author().pk})
    [secret] = re.findall(r"volo_[-\w]{43}", page.text)
    token = Token.objects.get()

    assert "no-store" in page["Cache-Control"]
    assert secret not in str(list(Token.objects.values()))
    assert secret not in manager.get(f"/admin/evidence/token/{token.pk}/change/").text
    assert post(secret, record).status_code == 201

    Form(manager, "/admin/evidence/token/").fill(action="revoke", _selected_action=token.pk).press("index", "0")

    assert post(secret, record).status_code == 401
    assert 'alt="False"' in manager.get("/admin/evidence/token/").text
    assert Proposal.objects.count() == 1


def test_an_editor_cannot_issue_tokens(vocabulary):
    assert factories.signed_in(factories.user("Editor")).get("/admin/evidence/token/add/").status_code == 403
