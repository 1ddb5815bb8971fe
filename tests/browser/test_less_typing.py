"""Entering a record on its form: what it costs in clicks, and a broad record from end to end."""

import pytest
from playwright.sync_api import expect

from evidence.models import Edition, Source
from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.evidence.admin.pages import RECORDS

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")
# What `enter_the_long_way` counts on the form of release 0.1.0, where it was the only way.
CLICKS_AT_FIRST = 33
DOI = "10.5555/depot"


class Mouse:
    """Counts a click for each press, each box that is typed in without having the focus, and each list opened."""

    def __init__(self):
        self.clicks = 0

    def click(self, target):
        self.clicks += 1
        target.click()

    def type(self, box, text):
        if not box.evaluate("box => box === document.activeElement"):
            self.click(box)
        box.fill(text)

    def select(self, box, label):
        if box.get_attribute("size"):
            self.click(box.get_by_role("option", name=label, exact=True))
        else:
            self.clicks += 2
            box.select_option(label=label)

    def search(self, page, field, text):
        self.click(page.locator(f"#id_{field} + .select2"))
        page.locator(".select2-container--open .select2-search__field").last.fill(text)
        self.click(page.locator(".select2-results").get_by_role("option", name=text).first)


@pytest.fixture
def page(new_context, live_server, editor):
    job = make.occupation("Parcel handler", group="53")
    for title in "Stowing", "Loading", "Sweeping":
        make.task(title, of=job)
    with admin_page(new_context, live_server, editor.user) as page:
        page.goto(f"{RECORDS}add/")
        expect(page.locator("#id_headline")).to_be_focused()
        yield page


def write(page, mouse, headline="A depot’s robots stow most parcels"):
    mouse.type(page.locator("#id_headline"), headline)
    mouse.select(page.locator("#id_stage"), "Deployment")
    mouse.select(page.locator("#id_technology"), "Physical automation")
    mouse.type(page.locator("#id_event_date"), "2025-01")
    for section in ("applies", "means", "not_shown", "to_check"):
        mouse.type(page.locator(f"#id_{section}"), "Some words.")


def enter_the_long_way(page, mouse, editor):
    mouse.search(page, "bearings-0-task", "Stowing")
    mouse.select(page.locator("#id_bearings-0-effect"), "Points to automation")
    mouse.click(page.locator("#bearings-group .add-row a"))
    mouse.search(page, "bearings-1-task", "Loading")
    mouse.select(page.locator("#id_bearings-1-effect"), "Mixed")
    with page.expect_popup() as opened:
        mouse.click(page.locator("#add_id_citations-0-source"))
    expect(opened.value.locator("#id_url")).to_be_focused()
    details = {"url": f"https://doi.org/{DOI}", "identifier": DOI, "title": "A depot", "publisher": "A journal"}
    for name, text in {**details, "published": "2025"}.items():
        mouse.type(opened.value.locator(f"#id_{name}"), text)
    mouse.click(button(opened.value, "Save"))
    expect(page.locator("#id_citations-0-source")).to_contain_text("A depot")
    mouse.select(page.locator("#id_citations-0-tier"), "Primary")
    mouse.click(page.locator("#citations-0 summary"))
    mouse.search(page, "citations-0-verified_by", editor.name)
    mouse.type(page.locator("#id_citations-0-read"), "Pages 4 to 6")


def cite(page, mouse):
    mouse.type(page.locator("#id_citations-0-new_url"), DOI)
    expect(page.locator("#id_citations-0-new_title")).to_have_value("A depot")
    mouse.select(page.locator("#id_citations-0-tier"), "Primary")
    mouse.click(page.locator("#id_citations-0-sign"))
    mouse.type(page.locator("#id_citations-0-read"), "Pages 4 to 6")


def enter_the_short_way(page, mouse, editor):
    mouse.click(page.get_by_role("button", name="Stowing: Points to automation"))
    mouse.click(page.get_by_role("button", name="Loading: Mixed"))
    cite(page, mouse)


@pytest.fixture
def depot(outside):
    outside.work(DOI, title="A depot", **{"container-title": "A journal", "issued": {"date-parts": [[2025]]}})


@pytest.mark.parametrize(
    ("enter", "most"), [(enter_the_long_way, CLICKS_AT_FIRST), (enter_the_short_way, CLICKS_AT_FIRST / 2)]
)
def test_a_record_with_one_new_source_and_two_tasks(page, editor, depot, enter, most):
    mouse = Mouse()
    write(page, mouse)
    mouse.search(page, "occupations", "Parcel handler")
    enter(page, mouse, editor)
    mouse.click(button(page, "Save and submit"))

    expect(page.locator(".messagelist")).to_contain_text("Submitted.")
    edition, source = Edition.objects.get(), Source.objects.get()
    assert dict(edition.bearings.values_list("task__title", "effect")) == {"Stowing": "automation", "Loading": "mixed"}
    assert (source.identifier_key, source.publisher, source.published) == (f"doi:{DOI}", "A journal", "2025")
    assert edition.citations.get().verified_by == editor
    print(f"{mouse.clicks} clicks")
    assert mouse.clicks <= most


def test_the_form_carries_on_when_the_look_up_is_away(page):
    page.locator("#id_headline").fill("Robots")
    page.locator("#id_citations-0-new_url").fill(DOI)
    expect(page.locator("#citations-group")).to_contain_text("doi.org could not be asked")
    page.locator("#id_citations-0-new_title").fill("A depot")
    page.locator("#id_citations-0-tier").select_option("primary")
    button(page, "Save").click()
    expect(page.locator(".messagelist")).to_contain_text("added successfully")
    assert Source.objects.get().identifier == DOI


def test_a_broad_record_is_questioned_measured_published_and_found(page, depot):
    mouse, headline = Mouse(), "Robots stowed 41% of a country’s parcels"
    write(page, mouse, headline)
    page.get_by_text("End date, date reported and region").first.click()
    page.locator("#id_event_end").fill("2025-06")
    mouse.search(page, "countries", "Ireland")
    page.locator("#id_scope").select_option("groups")
    mouse.search(page, "groups", "Transport")
    cite(page, mouse)
    button(page, "Save and submit").click()
    expect(page.locator(".concerns")).to_contain_text("“41%”, and no measure holds")

    page.get_by_role("link", name="Open the working copy").click()
    page.locator("#measures-group .add-row a").click()
    for name, text in {"value": "41%", "of": "of parcels stowed by robots", "where": "page 3"}.items():
        page.locator(f"#id_measures-0-{name}").fill(text)
    button(page, "Save and submit").click()
    expect(page.locator(".passages")).to_contain_text("Cited at page 3")
    expect(page.locator(".concerns")).to_have_count(0)
    button(page, "Publish").click()
    expect(page.locator(".messagelist")).to_contain_text("Published.")

    for address in ("/records/", "/records.csv", "/records.atom", "/api/v1/records/"):
        for query, found in {"country=IE&group=53": True, "country=FR": False, "group=43": False}.items():
            answer = page.request.get(f"{address}?{query}")
            assert (answer.status, "Robots stowed 41%" in answer.text()) == (200, found), (address, query)
    page.goto("/occupations/parcel-handler/")
    page.get_by_role("link", name="Borrowed records").click()
    expect(page.locator("#borrowed").get_by_role("link", name=headline)).to_be_visible()
