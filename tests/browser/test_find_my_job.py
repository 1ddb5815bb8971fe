import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import factories
from tests.occupations.releases import run, write_release


@pytest.fixture
def home(live_server, transactional_db, tmp_path):
    run("import_onet", write_release(tmp_path / "release"))
    return f"{live_server}/"


def test_the_suggestions_work_by_keyboard_and_by_pointer(page, home):
    factories.published("Kites flown by robots", tasks=[factories.task("Flying kites")])
    complaints = []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(home)
    box, options = page.get_by_role("combobox", name="Find your job"), page.get_by_role("option")

    box.press_sequentially("kit")
    expect(options).to_have_count(2)
    expect(page.get_by_role("status")).to_have_text("Suggestions: 2")
    box.press("ArrowUp")
    expect(box).to_have_attribute("aria-activedescendant", options.last.get_attribute("id"))
    assert Axe().run(page).violations_count == 0
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    expect(box).to_have_value("kit")

    box.fill("kite")
    box.press("Enter")
    expect(page.get_by_role("link", name="Kites flown by robots")).to_be_visible()
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    box.press("ArrowDown")
    expect(options).to_have_count(2)
    box.press("ArrowDown")
    box.press("Enter")
    expect(page).to_have_url(f"{home}occupations/kite-makers/")

    page.goto(home)
    box.fill("gas la")
    options.click()
    expect(page).to_have_url(f"{home}occupations/lamplighters/")
    assert complaints == []


def test_a_job_is_two_steps_from_home_without_javascript(new_context, home):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(home)

    page.get_by_role("searchbox", name="Find your job").fill("kitewright")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Kite Makers").click()

    expect(page.get_by_text("No editor has assessed this occupation yet")).to_be_visible()
    page.get_by_role("link", name="What it involves").click()
    expect(page.get_by_text("Cut sails from cloth.")).to_be_visible()
