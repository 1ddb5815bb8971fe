"""From a pasted link to a submitted record, counting every press and every box that is not prose."""

import pytest
from playwright.sync_api import expect

from evidence.models import Copy, Edition, Source
from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.documents import web_page
from tests.evidence.admin.pages import RECORDS, form_url

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")
LINK = "http://news.example/story"
SENTENCE = "Robots stowed 41% of all parcels, at 12 depots."
STORY = web_page(
    "Staff at Example Post now work beside robots.",
    f"{SENTENCE} Injuries fell by about 9%.",
    title="Robots at the depot",
    head='<meta name="author" content="Ada Example"><meta property="og:site_name" content="Example Press">'
    '<meta property="article:published_time" content="2025-03-04T10:00:00Z">',
)
PROSE = {"headline": "Robots stowed 41% of a post’s parcels"}
PROSE |= dict.fromkeys(["applies", "means", "not_shown", "to_check"], "Some words.")


@pytest.fixture
def page(new_context, live_server, editor):
    job = make.occupation("Parcel handler")
    for title in "Stowing", "Loading", "Sweeping":
        make.task(title, of=job)
    with admin_page(new_context, live_server, editor.user, permissions=["clipboard-read", "clipboard-write"]) as page:
        yield page


def test_from_a_pasted_link_to_a_submitted_record_in_at_most_ten_actions(page, editor, copying):
    copying.pages["/story"] = (200, STORY)
    page.goto(RECORDS)
    page.locator(".object-tools").get_by_role("link", name="Add record").click()
    page.evaluate("link => navigator.clipboard.writeText(link)", LINK)
    expect(page.locator("#id_link")).to_be_focused()
    text, actions = page.frame_locator("iframe"), []

    def press(target):
        actions.append(target)
        target.click()

    actions.append(page.keyboard.press("ControlOrMeta+V"))
    expect(text.locator("body")).to_contain_text("Ada Example · Example Press · 4 March 2025", timeout=15_000)
    expect(page.locator("#id_citations-0-sign")).not_to_be_checked()
    for name, words in PROSE.items():
        page.locator(f"#id_{name}").fill(words)
    press(page.get_by_role("option", name="Deployment"))
    press(page.get_by_role("option", name="Physical automation"))
    press(button(page, "As the source: 2025-03-04"))
    # The longest way: nothing names the job, so it is searched for.
    actions.append(page.locator(".fieldBox.field-occupations input[type=search]").press_sequentially("parcel"))
    press(page.locator(".select2-results").get_by_role("option", name="Parcel handler"))
    press(page.get_by_role("button", name="Stowing: Points to automation"))
    press(text.get_by_role("button", name="41%"))
    press(button(page.get_by_role("group", name="Sign it as primary"), "The passages quoted"))
    expect(page.get_by_role("group", name="Sign it as secondary")).to_be_hidden()
    press(button(page, "Save and submit"))

    expect(page.locator(".messagelist")).to_contain_text("Submitted.")
    edition = Edition.objects.get()
    citation = edition.citations.get()
    measure = edition.measures.values_list("value", "of", "quote", "where").get()
    assert measure == ("41%", "of all parcels", SENTENCE, "paragraph 2")
    assert (citation.verified_by, citation.tier, citation.opened) == (editor, "primary", "part")
    assert citation.read == "The passages quoted: paragraph 2."
    assert (edition.occupations.get().title, edition.bearings.get().task.title) == ("Parcel handler", "Stowing")
    assert len(actions) == 10

    page.go_back()
    expect(page.locator(".messagelist")).to_contain_text("You already added")
    page.go_back()
    expect(page.locator("#id_link")).to_have_value(LINK)
    button(page, "Start").dblclick()
    expect(text.get_by_role("button", name="41%")).to_be_visible(timeout=15_000)
    page.locator("#id_headline").fill("Robots join parcel handlers")
    page.locator("#id_headline").blur()
    expect(button(page.locator(".named"), "Parcel handler")).to_be_visible()
    assert Source.objects.count() == Copy.objects.count() == Edition.objects.count() == 1


def test_numbers_are_picked_from_a_long_pdf_and_kept_through_a_reload_and_on_a_phone(page):
    source = make.source(title="A report with a long title, on the robots that stow parcels at the depots of a post")
    make.copy(source, pages=[*["Nothing here."] * 211, f"{SENTENCE} Injuries fell by about 9%.", *["The end."] * 88])
    page.goto(form_url(make.draft(source=source)))
    text, values = page.frame_locator("iframe"), page.locator("[name^=measures-][name$=-value]:visible")

    text.get_by_label("Words to find").fill("parcels")
    button(text, "Find").click()
    text.get_by_role("link", name="Page 212 of the PDF").click()
    expect(text.get_by_label("Page")).to_have_value("212")
    button(text, "fell by about 9%").dblclick()
    text.get_by_text("Robots stowed").select_text()
    expect(text.locator("#choice button")).to_have_text(["41%", "12"])
    text.locator("#choice button").last.click()
    expect(page.locator("#id_measures-1-of")).to_be_focused()
    page.reload()

    expect(page.locator("#content")).to_contain_text("Your changes are as you left them")
    assert [box.input_value() for box in values.all()] == ["fell by about 9%", "12"]
    expect(page.locator("#id_measures-1-where")).to_have_value("page 212 of the PDF")
    expect(page.locator("#id_measures-1-quote")).to_have_value(SENTENCE)
    expect(text.get_by_label("Page")).to_have_value("212")
    page.set_viewport_size({"width": 375, "height": 700})
    box = page.locator("#id_measures-1-source").bounding_box()
    assert box["width"] > 250
    assert box["x"] + box["width"] <= page.evaluate("document.documentElement.scrollWidth") == 375
