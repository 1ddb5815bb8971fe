"""The inbox under a token, and that nobody without one gets a word of it (rule 19)."""

import io
from zipfile import ZipFile

import pytest
from django.test import Client

from evidence import acts
from evidence.models import Copy, Edition, Lead, Source, Token
from tests import factories as make
from tests.documents import web_page
from tests.evidence.inbox.feeds import arrive
from tests.occupations.releases import run
from tests.volo.api.test_proposal_loop import Program, program  # noqa: F401
from tests.volo.api.test_proposals import CITATION, PROPOSAL, URL
from tests.volo.exports.parsing import ask, with_client
from tests.volo.test_every_route import addresses
from volo.api.proposals.strangers import WARNING
from volo.mcp.server import build

pytestmark = pytest.mark.django_db
LEADS, STORY = "/api/v1/leads/", "http://news.example/story"


@pytest.fixture
def assistant(program):  # noqa: F811
    return program


def citing(url, **more):
    measures = [{"value": "13%", "of": "jobs", "where": "its start"}]
    return PROPOSAL | {
        "citations": [CITATION | {"source": {"title": "Secret", "url": url}, "measures": measures}],
        **more,
    }


def test_a_token_lists_and_suggests_but_cannot_decide(assistant, editor, settings):
    low, kept, gone = (arrive(title) for title in ("Nurses and robots", "Kept", "Gone"))
    acts.score_leads(scores=[(low.pk, 0.1, ""), (kept.pk, 0.5, "Like those kept")])
    acts.decide_lead(lead=kept, status="kept", by=editor)
    acts.decide_lead(lead=gone, status="dismissed", by=editor)
    listed = assistant("GET", LEADS)["results"]
    said = [(each["id"], each["status"], each["occupations"], each["warning"]) for each in listed]
    assert said == [(kept.pk, "kept", [], WARNING), (low.pk, "open", ["nurse"], WARNING)]
    assert [each["id"] for each in assistant("GET", f"{LEADS}?status=open")["results"]] == [low.pk]
    assert "bogus" in assistant("GET", f"{LEADS}?status=bogus", expect=[400])["status"][0]

    settings.PROPOSALS_PER_HOUR = 1
    first = assistant("POST", LEADS, {"url": STORY}, expect=[201])
    assert assistant("POST", LEADS, {"url": f"{STORY}?utm_source=x", "title": "New"}, expect=[200]) == first
    assistant("POST", LEADS, {"title": "One too many"}, expect=[429])
    for field, body in (
        ("url", {"url": "file:x"}),
        ("url", {"title": " "}),
        ("status", {"title": "A", "status": "kept"}),
    ):
        assert field in assistant("POST", LEADS, body, expect=[400])
    assert Lead.objects.count() == 4

    acts.issue_token(token=(staff := Token(contributor=make.person("Staff"), label="Staff")), by=editor)
    for path in LEADS, f"{LEADS}{low.pk}/text/":
        assert Client().get(path, headers={"Authorization": f"Bearer {staff.secret}"}).status_code == 403
        refused = Client().get(path, headers={"Origin": "https://example.org"})
        assert (refused.status_code, "Access-Control-Allow-Origin" in refused) == (401, False)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("by_tool", [False, True])
def test_paging_skips_nothing_while_editors_decide(assistant, editor, by_tool):
    size = 25 if by_tool else 70
    leads = Lead.objects.bulk_create(Lead(title=f"Lead {number}", score=number % 4 / 7) for number in range(size))
    server = build(assistant.secret)

    def page(onwards):
        if not by_tool:
            return (answer := assistant("GET", onwards or LEADS))["results"], answer["next"]
        answer = with_client(server, lambda client: client.call_tool("list_leads", {"after": onwards}))
        return answer.structured_content["results"], answer.structured_content["after"]

    met, onwards = [], None
    while onwards or not met:
        listed, onwards = page(onwards)
        met += [each["id"] for each in listed]
        acts.decide_open_leads(leads=list(Lead.objects.filter(pk__in=met[1:])), status="dismissed", by=editor)
    assert sorted(met) == [lead.pk for lead in leads]
    assert "after" in assistant("GET", f"{LEADS}?after=1_nan", expect=[400])


def test_from_a_lead_to_its_copy_to_a_record(copying, assistant, editor):
    copying.pages["/story"] = copying.pages["/kept"] = (200, web_page("Jobs fell 13%."))
    lead, kept, idle, dead = (arrive(url=f"http://news.example/{name}") for name in ("story", "kept", "idle", "dead"))
    acts.decide_lead(lead=kept, status="kept", by=editor)

    def text(of, expect=200):
        return assistant("GET", f"{LEADS}{of.pk}/text/", expect=[expect])

    assert all("ask again" in text(each, 404)["detail"] for each in (lead, dead))
    assert copying.requests == []
    run("copy_sources", "--dry-run")
    assert not Source.objects.exists()
    run("copy_sources")
    assert not Source.objects.filter(url=idle.url).exists()
    assert ("Jobs fell 13%." in text(lead)["results"][0]["text"], text(kept)["warning"]) == (True, WARNING)
    assert text(dead, 404)["detail"].startswith("No copy:")
    assert not Source.objects.filter(is_proposed=False).exists()
    asked = len(copying.requests)
    run("copy_sources", "--due")
    assert len(copying.requests) == asked

    assert "lead" in assistant("POST", URL, citing(STORY, lead=999), expect=[400])
    [measure] = assistant("POST", URL, citing(STORY, lead=lead.pk))["measures"]
    assert (measure["lookup"], measure["warning"]) == ("found", WARNING)
    other = Program("Other")
    told = [other("GET", f"{URL}sources/?q={STORY}")["results"], other("GET", LEADS)["results"]]
    assert [[each["url"] for each in rows if each["pending"]] for rows in told] == [[STORY], [STORY]]
    assert ("Secret" in str(told), other("GET", f"{URL}sources/?q=Secret")["results"]) == (False, [])

    acts.publish(edition := Edition.objects.get(), by=editor)
    [recorded] = other("GET", f"{LEADS}?status=recorded")["results"]
    assert (recorded["id"], recorded["records"], recorded["pending"]) == (lead.pk, [edition.slug], False)
    acts.decide_lead(lead=kept, status="dismissed", by=editor)
    run("copy_sources", "--due")
    assert list(Copy.objects.values_list("source__url", flat=True)) == [STORY]


def test_a_record_from_a_lead_may_cite_another_document_and_a_declined_one_is_not_pending(assistant, editor):
    lead = arrive("A story of a study", STORY)
    assistant("POST", URL, citing("https://example.org/first", lead=lead.pk))
    acts.decline(Edition.objects.get(), by=editor, note="No.")
    assert [each["pending"] for each in assistant("GET", LEADS)["results"]] == [False]
    assistant("POST", URL, citing("https://example.org/study", lead=lead.pk))
    acts.publish(edition := Edition.objects.pending().get(), by=editor)
    assert Lead.objects.values_list("status", "record").get() == ("recorded", edition.record_id)


def test_a_lead_gives_no_upload_and_no_private_address(assistant, editor):
    source = make.source(url=STORY)
    make.copy(source, "Uploaded.", origin="uploaded")
    lead = arrive("A story", STORY)
    assistant("GET", f"{LEADS}{lead.pk}/text/", expect=[404])
    source.url = "https://example.org/still-private"
    acts.save_source(source=source, by=editor)
    make.copy(source, "Under embargo.")
    for path in f"{LEADS}{lead.pk}/text/", f"{URL}sources/{source.pk}/text/":
        assistant("GET", path, expect=[404])


def test_the_tasks_that_most_need_evidence(assistant, editor):
    searched, waiting, evidenced, inferred = (make.task(title) for title in ("Searched", "Waiting", "Done", "Inferred"))
    acts.note_empty_search(task=searched, searched_on=make.published(tasks=[waiting]).interpreted_on, by=editor)
    make.judgement(evidenced, cites=[make.published(tasks=[evidenced])])
    make.judgement(inferred)
    make.submitted(tasks=[inferred])
    listed = [(each["title"], each["basis"], each["records"]) for each in assistant("GET", f"{URL}tasks/")["results"]]
    assert sorted(listed[:2]) == [("Inferred", "inference", 0), ("Writing notes", None, 0)]
    assert listed[2:] == [("Waiting", None, 1), ("Searched", None, 0)]


@pytest.mark.django_db(transaction=True)
def test_the_tools_tell_what_the_api_tells(assistant):
    make.copy(make.source(url=STORY), "Zanzibar.")

    async def work(client):
        lead = (await client.call_tool("suggest_lead", {"url": STORY, "title": "Zanzibar"})).structured_content
        calls = ("list_leads", {}), ("read_lead", {"id": lead["id"]}), ("list_tasks_needing_evidence", {})
        return lead, *[(await client.call_tool(*call)).structured_content for call in calls]

    lead, listed, text, tasks = with_client(build(assistant.secret), work)
    assert listed["results"] == [lead] == assistant("GET", LEADS)["results"]
    assert text["results"] == assistant("GET", f"{LEADS}{lead['id']}/text/")["results"]
    assert tasks["results"] == assistant("GET", f"{URL}tasks/")["results"]
    assert {each["warning"] for each in (lead, listed, text)} == {WARNING}
    for tool, arguments in ("list_leads", {}), ("read_lead", {"id": lead["id"]}), ("suggest_lead", {"url": STORY}):
        assert "needs a token" in ask(tool, **arguments).content[0].text


def test_no_route_gives_a_word_of_a_lead_without_a_token(client, assistant):
    source, task = make.source(url=STORY), make.task(of=make.occupation("Kite maker", slug="kites"))
    lead = arrive("Zanzibar kite makers", STORY, abstract="Zanzibar.", authors=["Zanzibar"], publisher="Zanzibar")
    make.published("Kites", slug="kites", source=source, tasks=[task])
    client.post("/suggest/", {"url": "https://example.org/zanzibar", "note": "Zanzibar."})
    assert "anzibar" in str(assistant("GET", LEADS))
    for path in *addresses(), f"{LEADS}{lead.pk}/text/", "/search/?q=kite":
        body = client.get(path).getvalue()
        if body.startswith(b"PK"):
            body = b"".join(map(ZipFile(io.BytesIO(body)).read, ZipFile(io.BytesIO(body)).namelist()))
        assert b"anzibar" not in body, path
