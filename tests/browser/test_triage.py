"""Two editors work the inbox at once: one by keys, and one by taps on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from evidence import acts
from evidence.models import Lead
from tests import factories as make
from tests.browser.signed_in import admin_page
from tests.documents import FILLER
from tests.evidence.inbox.feeds import arrive

INBOX = "/admin/evidence/lead/"
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def statuses(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)
    return "".join(status[0] for status in Lead.objects.values_list("status", flat=True))


def test_keys_taps_undo_and_back(transactional_db, new_context, live_server):
    make.occupation("Welder")
    details = {"abstract": FILLER * 3, "authors": ["A. Writer"], "published": "2025-03"}
    leads = [
        arrive(f"Robots and the wages of welders, part {n}", f"https://example.org/{n}", **details) for n in range(6)
    ]
    acts.score_leads(scores=[(lead.pk, 1 / (2 + n), "Welders lack evidence") for n, lead in enumerate(leads)])
    accounts = [make.user("Editor", first_name=name) for name in ("Ann", "Bob")]
    with (
        admin_page(new_context, live_server, accounts[0], viewport={"width": 1280, "height": 900}) as ann,
        admin_page(new_context, live_server, accounts[1], **PHONE) as bob,
    ):
        ann.goto("/admin/")
        ann.get_by_role("link", name="6 open leads").click()
        ann.wait_for_selector(".lead.current")
        bob.goto(INBOX)
        loads = []
        ann.on("load", loads.append)
        ann.keyboard.type("kdd")
        assert statuses(ann) == "kddooo"
        ann.keyboard.type("u")
        expect(ann.locator("#count")).to_have_text("4")
        assert (statuses(ann), loads) == ("kdoooo", [])

        rows = bob.locator(".lead")
        rows.first.get_by_role("button", name="Dismiss").tap()
        expect(rows.first).to_contain_text("Ann has just kept it")
        expect(rows.nth(1)).to_contain_text("Dismissed by Ann")
        expect(bob.get_by_role("button", name="Undo")).to_have_count(0)
        bob.wait_for_timeout(500)
        rows.nth(2).get_by_role("button", name="Dismiss").dblclick(delay=60)
        assert statuses(bob) == "kddooo"
        assert bob.evaluate("document.documentElement.scrollWidth") == 375

        ann.keyboard.type("k")
        expect(ann.locator(".lead").nth(2)).to_contain_text("Bob has just dismissed it")
        ann.keyboard.type("u")
        assert statuses(ann) == "kddooo"
        found = Axe().run(ann, context=".inbox", options={"preload": False, "resultTypes": ["violations"]})
        assert [rule["id"] for rule in found.response["violations"]] == []

        ann.keyboard.press("ArrowDown")
        ann.keyboard.type("w")
        ann.wait_for_url("**/record/add/?source=*")
        expect(ann.locator(".named")).to_contain_text("Welder")
        ann.go_back()
        expect(ann.locator(".lead")).to_have_count(2)
        assert statuses(ann) == "kddkoo"

        ann.route("**/decide/", lambda route: route.abort())
        ann.keyboard.type("d")
        expect(ann.locator(".lead").first).to_contain_text("That was not saved")
