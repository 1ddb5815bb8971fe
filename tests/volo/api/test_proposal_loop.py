"""What happens to a proposal after it is sent, as its sender sees it."""

import json

import pytest
from django.test import Client

from evidence import acts
from evidence.models import AssessmentDraft, Contributor, Correction, Edition, Record, Token
from tests import factories as make
from tests.forms import words
from tests.volo.api.test_proposals import CITATION, PROPOSAL, URL
from volo.api.proposals.examples import ASSESSMENT, RECORD

pytestmark = pytest.mark.django_db


class Program:
    def __init__(self, name="Assistant"):
        self.contributor = Contributor.objects.create(name=name, kind="model")
        token = Token(contributor=self.contributor, label=name)
        acts.issue_token(token=token, by=make.author())
        self.secret = token.secret
        self.client = Client(headers={"Authorization": f"Bearer {token.secret}"})

    def __call__(self, verb, url=URL, body=None, expect=(200, 201)):
        response = self.client.generic(verb, url, json.dumps(body) if body else "", "application/json")
        assert response.status_code in expect, response.text
        return response.json()


@pytest.fixture
def program(vocabulary):
    make.task("Writing notes", of=make.occupation("Nurse"))
    return Program()


def test_the_references_examples_work_on_the_starter(starter):
    program = Program()
    assert program("POST", URL, RECORD)["warnings"] == []
    assert program("POST", f"{URL}assessments/", ASSESSMENT)["status"] == "waiting"
    assert [each["kind"] for each in program("GET")["results"]] == ["assessment", "record"]


def test_the_new_fields_reach_the_edition(program):
    citation = CITATION | {"opened": "part", "measures": [{"value": "41%", "of": "notes", "where": "page 3"}]}
    said = {"event_end": "2024-06", "countries": ["us", "IE"], "scope": "groups", "groups": ["29"]}
    program(
        "POST", URL, PROPOSAL | said | {"citations": [citation], "findings": [{"occupation": "nurse", "text": "Most."}]}
    )

    edition = Edition.objects.pending().get()
    assert (edition.event_end, edition.countries, edition.groups) == ("2024-06", ("IE", "US"), ("29",))
    assert (edition.citations.get().measures.get().value, edition.findings.get().text) == ("41%", "Most.")


def test_only_a_scope_of_occupations_needs_one(program):
    broad = {name: value for name, value in PROPOSAL.items() if name not in ("occupations", "bearings")}
    program("POST", URL, broad | {"scope": "all"})
    assert list(program("POST", URL, broad, [400])) == ["occupations"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"countries": ["UK"]}, "countries"),
        ({"event_end": "2023"}, "event_end"),
        ({"groups": ["43"]}, "groups"),
        ({"scope": "groups"}, "groups"),
        ({"findings": [{"occupation": "nurse", "text": "Twice."}] * 2}, "findings"),
        ({"corrects": "nothing"}, "corrects"),
        ({"occupations": ["nurse"] * 25_000}, "occupations"),
        ({"citations": [{}] * 60_000}, "citations"),
    ],
)
def test_a_refusal_is_short_names_the_field_and_counts_first(program, change, field, django_assert_max_num_queries):
    with django_assert_max_num_queries(100):
        refusal = program("POST", URL, PROPOSAL | change, [400])
    assert list(refusal) == [field]
    assert len(str(refusal)) < 200
    assert not Record.objects.exists()


def test_an_unopened_source_is_not_verified_and_the_receipt_warns(program, editor_client):
    receipt = program("POST", URL, PROPOSAL | {"headline": "It saved 41%", "citations": [CITATION | {"opened": "no"}]})

    assert not Edition.objects.exists()
    assert Record.objects.get().citations.get().verified_by is None
    assert receipt["status"] == "waiting"
    assert ["41%" in receipt["warnings"][0], "not opened" in receipt["warnings"][1]] == [True, True]
    assert "1 proposed with no verified source" in words(editor_client.get("/admin/"))

    program("PUT", receipt["url"], PROPOSAL)
    assert Edition.objects.pending().get().slug == "a-hospital-drafts-notes-by-machine"


def test_a_record_is_sent_back_revised_and_published(program):
    url = program("POST", URL, PROPOSAL)["url"]
    acts.send_back(Edition.objects.get(), by=make.person(), note="Which hospital?")
    [listed] = program("GET")["results"]
    assert (listed["status"], listed["note"]) == ("sent-back", "Which hospital?")

    revised = program("PUT", url, program("GET", url)["content"] | {"applies": "The county hospital."})
    assert (revised["status"], Record.objects.get().applies) == ("waiting", "The county hospital.")

    acts.publish(edition=Edition.objects.pending().get(), by=make.person())
    receipt = program("GET", url)
    assert (receipt["status"], receipt["slug"]) == ("published", Record.objects.get().slug)
    for verb in ("PUT", "DELETE"):
        assert "already published" in str(program(verb, url, PROPOSAL, [400]))


def test_a_revision_does_not_overwrite_an_editors_amendment_or_show_it(program):
    url = program("POST", URL, PROPOSAL)["url"]
    make.edit(Record.objects.get(), means="Marker", by=make.person())
    assert "An editor is amending" in str(program("PUT", url, PROPOSAL | {"means": "Other."}, [400]))
    assert "Marker" not in str(program("GET", url))


@pytest.mark.parametrize(
    ("url", "body"), [(URL, PROPOSAL), (f"{URL}assessments/", ASSESSMENT)], ids=["record", "draft"]
)
def test_only_its_sender_can_see_or_withdraw_it(program, url, body):
    other, mine = Program("Other"), program("POST", url, body)["url"]
    for verb in ("GET", "PUT", "DELETE"):
        other(verb, mine, body, [404])
    assert other("GET")["count"] == 0

    assert [program("DELETE", mine)["status"] for _ in range(2)] == ["withdrawn"] * 2
    assert not Edition.objects.pending().exists()
    assert not AssessmentDraft.objects.open().exists()
    assert program("POST", url, body, [201])["url"] != mine


def test_a_declined_or_deleted_record_reads_as_declined(program):
    program("POST", URL, PROPOSAL)
    acts.decline(Edition.objects.get(), by=make.person(), note="On file already.")
    program("POST", URL, PROPOSAL | {"citations": [CITATION | {"opened": "no"}]})
    Record.objects.filter(editions=None).delete()
    receipts = [(each["status"], each["note"]) for each in program("GET")["results"]]
    assert receipts == [("declined", ""), ("declined", "On file already.")]


def test_revisions_and_assessments_count_towards_the_hours_limit(program, settings):
    settings.PROPOSALS_PER_HOUR = 2
    url = program("POST", URL, PROPOSAL)["url"]
    program("PUT", url, PROPOSAL | {"means": "Other."})
    program("POST", f"{URL}assessments/", ASSESSMENT, [429])
    assert not AssessmentDraft.objects.exists()


def test_a_correction_touches_nothing_until_it_is_accepted(program):
    program("POST", URL, PROPOSAL)
    acts.publish(edition=(live := Edition.objects.get()), by=(editor := make.person()))
    pending = acts.submit(record=make.edit(live.record, not_shown="Marker"), by=editor, kind="typo", note="Typo.")
    other, before = Program("Other"), list(Record.objects.values())

    assert "already says" in str(other("POST", URL, PROPOSAL | {"corrects": live.slug}, [400]))
    receipt = other("POST", URL, PROPOSAL | {"corrects": live.slug, "headline": "Four hospitals draft notes"})

    assert (list(Record.objects.values()), Edition.objects.pending().get()) == (before, pending)
    assert ("Marker" in str(other("GET", receipt["url"])), "Four" in receipt["warnings"][0]) == (False, True)
    acts.accept_correction(correction=Correction.objects.get(), by=editor)
    record = Record.objects.get()
    assert (record.headline, record.not_shown) == ("Four hospitals draft notes", "Marker")
    assert record.citations.get().verified_by == program.contributor
    acts.publish(edition=acts.submit(record=record, by=editor, kind="correction", note="Four."), by=editor)
    assert other("GET", receipt["url"])["status"] == "published"


def test_a_token_finds_published_sources_and_its_own_and_no_others(program):
    live = make.published(source=make.source(title="Public report", identifier="10.1234/public"))
    make.submitted(source=make.source(title="Secret report", url=CITATION["source"]["url"]))

    def found(q):
        return [(each["title"], each["records"]) for each in program("GET", f"{URL}sources/?q={q}")["results"]]

    assert found("https://doi.org/10.1234/PUBLIC") == found("report") == [("Public report", [live.slug])]
    assert found("example.org/r") == []
    assert "Secret" not in str(program("POST", URL, PROPOSAL))
    assert found("example.org/r") == [("A report", [])]


def test_the_queue_shows_nothing_of_others_drafts(program):
    hygienist, other = make.occupation("Dental hygienist"), Program("Other")
    before = other("GET", f"{URL}queue/")
    program("POST", f"{URL}assessments/", ASSESSMENT)
    make.submitted(occupations=[hygienist])

    assert other("GET", f"{URL}queue/") == before
    assert [(each["slug"], each["has_draft"]) for each in program("GET", f"{URL}queue/")["results"]] == [
        ("dental-hygienist", True)
    ]
