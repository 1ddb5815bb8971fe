"""Following a job from its page to leaving it, on a narrow phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import factories as make
from tests.browser.test_public_pages import UNBROKEN, WCAG_22_AA
from tests.mail_server import path_in, serving_mail
from tests.servers import wait_until
from tests.volo.following.readers import follow


@pytest.fixture
def smtp(settings):
    yield from serving_mail(settings)


@pytest.mark.parametrize("scripts", [True, False], ids=["with axe", "without scripts"])
def test_a_reader_follows_and_leaves(new_context, live_server, transactional_db, smtp, scripts):
    page = new_context(java_script_enabled=scripts, viewport={"width": 320, "height": 640}).new_page()

    def sees(heading):
        expect(page.locator("h1")).to_have_text(heading)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        if scripts:
            assert Axe().run(page, options=WCAG_22_AA).response["violations"] == []

    make.task(of=make.occupation("Nurse")), make.task(of=make.occupation(UNBROKEN, slug="long"))
    page.goto(f"{live_server}/occupations/nurse/")
    page.get_by_role("link", name="Follow this job").click()
    sees("Follow by email")
    page.get_by_label("Your email address").fill("ada@example.org")
    page.keyboard.press("Enter")
    sees("Check your mail")
    page.go_back()
    page.get_by_label("Your email address").fill("ada@example.org")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Check your mail")

    wait_until(lambda: smtp.received)
    page.goto(live_server + path_in(smtp.received[0], "confirm"))
    sees("Follow Nurse?")
    page.get_by_role("button", name="Yes, follow").dblclick()
    sees("You are following Nurse")
    follow("ada@example.org", "long")
    page.get_by_role("link", name="Unsubscribe").click()
    sees("Unsubscribe")
    page.get_by_role("button", name="Nurse").click()
    expect(page.locator(".followed")).to_have_text(UNBROKEN)
    page.get_by_role("button", name="Unsubscribe and erase").click()
    sees("You are unsubscribed")
    assert len(smtp.received) == 1
