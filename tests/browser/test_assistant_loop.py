"""An assistant drafts over MCP and an editor decides in a browser, from the queue to an evidenced task."""

import pytest
from playwright.sync_api import expect

from evidence import acts
from evidence.models import Contributor, Token
from tests import factories as make
from tests.browser.test_editing import press, sign_in  # noqa: F401
from tests.occupations.releases import run
from tests.occupations.world import write_world
from tests.volo.exports.parsing import body, bundle_tables, with_client
from volo.mcp.server import build

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")


@pytest.fixture
def assistant(tmp_path):
    run("import_catalogue", write_world(tmp_path))
    token = Token(contributor=Contributor.objects.create(name="Drafter", kind="model"), label="Assistant")
    acts.issue_token(token=token, by=make.author())

    def call(tool, **arguments):
        result = with_client(build(token.secret), lambda client: client.call_tool(tool, arguments))
        assert not result.is_error, result.content[0].text
        return result.structured_content

    return call


def all_that_is_public(client, slug):
    paths = ["/", "/occupations/", f"/occupations/{slug}/", f"/occupations/{slug}.atom", "/changes/", "/overview/"]
    paths += ["/search/?q=cutting", f"/api/v1/occupations/{slug}/", "/api/v1/changes/", "/sitemap-occupations.xml"]
    return str([*(body(client.get(path)) for path in paths), bundle_tables(body(client.get("/data/register.zip")))])


def open_waiting(page, tray, title):
    page.get_by_role("link", name=tray).click()
    expect(page.locator(".tray h1")).to_have_text(title)
    expect(page.frame_locator("iframe").get_by_role("heading", level=1)).to_be_visible(timeout=30_000)


def test_the_whole_loop(assistant, sign_in, client):  # noqa: F811
    job = assistant("list_queue")["results"][0]
    slug, statements = job["slug"], assistant("get_statements", slug=job["slug"])["statements"]
    judgement = {"direction": "human-led", "reason": "Marker says so.", "would_change": "A cutting machine."}
    task = {"title": "Cutting", "description": "Cutting cloth.", "statements": [each["id"] for each in statements]}
    draft = {"slug": slug, "answer": "Little has changed.", "tasks": [task | {"judgement": judgement}]}
    receipt = assistant("propose_assessment", assessment=draft)
    own = {"kind": receipt["kind"], "id": receipt["id"]}
    assert "Marker" not in all_that_is_public(client, slug)

    page = sign_in(make.user("Editor", first_name="Ada", last_name="Editor"))
    open_waiting(page, "1 assessment draft waiting", job["title"])
    page.get_by_label("Note, if you turn it down").fill("Give a real reason.")
    press(page, "Send back")
    expect(page.locator(".messagelist")).to_contain_text("ent back")

    returned = assistant("get_proposal", **own)
    assert (returned["status"], returned["note"]) == ("sent-back", "Give a real reason.")
    returned["content"]["tasks"][0]["judgement"]["reason"] = "Cloth stretches under a blade."
    assert assistant("revise_proposal", **own, content=returned["content"])["status"] == "waiting"

    page.goto("/admin/")
    loads = []
    page.on("load", loads.append)
    open_waiting(page, "1 assessment draft waiting", job["title"])
    page.get_by_role("link", name="Amend").click()
    page.get_by_role("textbox", name="Reason").first.fill("Cloth stretches, so a hand must guide the blade.")
    with page.expect_event("load"):
        press(page, "Publish")
    assert len(loads) <= 3
    assert assistant("list_proposals")["results"][0]["status"] == "published"

    record = {
        **dict.fromkeys(["applies", "means", "not_shown", "check"], "Plain words."),
        **{"headline": "A workshop cuts by laser", "stage": "deployment", "technology": "physical-automation"},
        **{"event_date": "2025", "occupations": [slug]},
        "bearings": [{"task": f"{slug}/cutting", "effect": "automation"}],
        "citations": [
            {"source": {"title": "Report", "url": "https://example.org/r"}, "tier": "primary", "read": "All"}
        ],
    }
    assert assistant("propose_record", record=record)["warnings"] == []
    page.goto("/admin/")
    open_waiting(page, "ready to publish", record["headline"])
    press(page, "Publish")
    expect(page.locator(".messagelist")).to_contain_text("Published")

    cites = [assistant("list_proposals")["results"][0]["slug"]]
    moved = {"direction": "automating", "reason": "A workshop has handed it to a laser.", "cites": cites}
    assistant("propose_assessment", assessment={"slug": slug, "tasks": [{"slug": "cutting", "judgement": moved}]})
    page.goto("/admin/")
    open_waiting(page, "1 assessment draft waiting", job["title"])
    with page.expect_event("load"):
        press(page, "Publish")

    page.goto(f"/occupations/{slug}/")
    shown = page.locator("#task-cutting")
    expect(shown).to_contain_text("Evidenced")
    expect(shown).to_contain_text("Drafted by Drafter (model), approved by Ada Editor (person).")
    assert "Marker" not in all_that_is_public(client, slug)
