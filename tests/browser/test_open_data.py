from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import factories


def test_the_api_reference_works_under_the_csp_with_nothing_from_elsewhere(page, live_server):
    factories.published("Tried from the reference")
    complaints, requested = [], []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("request", lambda request: requested.append(request.url))

    response = page.goto(f"{live_server}/api/v1/docs/")
    page.get_by_text("List records", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text("Tried from the reference")
    assert "unsafe" not in response.headers["content-security-policy"]
    assert complaints == []
    assert all(url.startswith((live_server.url, "data:", "blob:")) for url in requested)


def test_the_guide_is_accessible_and_fits_a_phone(page, live_server):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{live_server}/data/")

    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375
