from playwright.sync_api import expect

from evidence.models import Lead, Watch
from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.evidence.inbox.feeds import SITE, item, rss, watched


def test_an_editor_samples_a_feed_narrows_it_and_reads_it(new_context, live_server, outside):
    make.occupation("Welder")
    make.source(url="https://a.example/1")
    robots = item("Robots and the wages of welders in four countries", "https://a.example/1", pubDate="2024-03-15")
    outside.pages["/news"] = (200, rss(robots, item("Interest rates", "https://a.example/2")))
    watched(outside, (500,), "/broken")
    with admin_page(new_context, live_server, make.user("Editor")) as page:
        page.goto("/admin/evidence/watch/add/")
        page.get_by_label("Address or search").fill(f"{SITE}/news")
        page.keyboard.press("Enter")
        expect(page.get_by_text("It gives 2 items.")).to_be_visible()
        page.get_by_label("Only with these words").fill("robot")
        page.reload()
        expect(page.get_by_text("are not saved yet")).to_be_visible()
        button(page, "Show a sample").click()
        expect(page.get_by_text("Your words take 1 of its 2 items.")).to_be_visible()
        button(page, "Start watching").dblclick()
        button(page, "Read now").dblclick()
        expect(page.get_by_text("leads added: 1")).to_be_visible()
        page.get_by_role("link", name="Open the inbox").click()
        expect(page.locator(".lead", has_text="Robots and the wages")).to_contain_text("Already a source")
    assert (Watch.objects.count(), Lead.objects.count()) == (2, 1)
