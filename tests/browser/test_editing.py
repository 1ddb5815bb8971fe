"""An editor's whole job, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from occupations.models import Dataset
from tests import factories as make
from tests.evidence.assessments.drafts import entry

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")


@pytest.fixture
def sign_in(new_context, live_server):
    errors = []

    def open_admin(account):
        page = new_context(base_url=live_server.url).new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.goto("/admin/")
        page.get_by_label("Username").fill(account.username)
        page.get_by_label("Password").fill(make.PASSWORD)
        press(page, "Log in")
        return page

    yield open_admin
    assert errors == []


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def choose(page, field, text):
    page.locator(f"#id_{field} + .select2").click()
    page.locator(".select2-container--open .select2-search__field").last.fill(text)
    page.locator(".select2-results").get_by_role("option", name=text).click()


def write_record(page, account, tier):
    page.goto("/admin/evidence/record/add/")
    page.get_by_label("Headline").fill("A depot’s robots stow most parcels")
    page.get_by_label("Stage").select_option(label="Deployment")
    page.get_by_label("Technology").select_option(label="Physical automation")
    page.get_by_label("Event date").fill("March 2024")
    choose(page, "occupations", "Parcel handler")
    for section in ("Where this applies", "What this means", "What it does not yet show", "What you can check"):
        page.get_by_label(section).fill(f"Words for “{section}”.")
    choose(page, "bearings-0-task", "Stowing")
    page.locator("#id_bearings-0-effect").select_option(label="Points to automation")

    with page.expect_popup() as opened:
        page.locator("#add_id_citations-0-source").click()
    opened.value.get_by_label("Title:").fill("The depot’s annual report")
    opened.value.get_by_label("URL:", exact=True).fill("https://example.org/depot")
    press(opened.value, "Save")
    expect(page.locator("#id_citations-0-source")).to_contain_text("annual report")
    page.locator("#id_citations-0-tier").select_option(tier)
    page.locator("#citations-0 summary").click()
    choose(page, "citations-0-verified_by", account.username)
    page.locator("#id_citations-0-read").fill("Pages 4 to 6")
    press(page, "Save and submit")


def test_from_a_new_occupation_to_a_published_record(sign_in):
    account = make.user("Editor")
    page = sign_in(account)
    page.goto("/admin/occupations/occupation/add/")
    page.locator("#id_title").fill("Parcel handler")
    page.locator("#id_tasks-0-title").fill("Stowing")
    page.locator("#id_tasks-0-description").fill("Putting parcels on shelves.")
    press(page, "Save")

    write_record(page, account, "primary")
    expect(page.frame_locator("iframe").get_by_role("heading", level=1)).to_contain_text("robots stow")
    press(page, "Publish")
    expect(page.locator(".messagelist")).to_contain_text("Published.")

    record = page.get_by_role("link", name="robots stow").first
    for url in (
        "/occupations/parcel-handler/#task-stowing",
        "/records/?stage=deployment&from=2024-03-15&to=2024-03-20",
    ):
        page.goto(url)
        expect(record).to_be_visible()
    for url in ("/records/?stage=pilot", "/records/?stage=deployment&from=2024-04"):
        page.goto(url)
        expect(record).to_have_count(0)


def test_from_a_secondary_source_to_a_flagged_judgement(sign_in):
    make.task("Stowing", of=make.occupation("Parcel handler"))
    first_account = make.user("Editor")
    first, second = sign_in(first_account), sign_in(make.user("Editor"))

    write_record(first, first_account, "secondary")
    press(first, "Co-sign")
    expect(first.get_by_role("alert")).to_contain_text("You cannot co-sign")

    second.reload()
    second.get_by_role("link", name="1 awaiting a co-signature that I may give").click()
    second.get_by_role("button", name="Co-sign and publish").click()
    expect(second.locator(".messagelist")).to_contain_text("Co-signed and published")

    second.goto("/admin/")
    second.get_by_role("link", name="1 task with evidence and no judgement").click()
    second.get_by_role("link", name="Judge it").click()
    second.get_by_label("Automating").check()
    second.get_by_role("checkbox", name="robots stow").first.check()
    second.get_by_role("textbox", name="Reason").first.fill("One depot does it by machine.")
    second.get_by_label("What would change it").fill("The depot going back.")
    press(second, "Publish the judgement")
    expect(second.locator(".messagelist")).to_contain_text("The judgement is public.")
    second.goto("/occupations/parcel-handler/")
    task = second.locator("#task-stowing")
    expect(task).to_contain_text("Evidenced")
    expect(task).not_to_contain_text(re.compile("under review", re.IGNORECASE))

    first.get_by_role("link", name="Open the working copy").click()
    first.get_by_role("link", name="Retract").click()
    expect(first.locator(".warning")).to_contain_text("Stowing (Automating)")
    first.get_by_label("Public note").fill("The report was about another depot.")
    press(first, "Retract the record")
    expect(first.locator(".messagelist")).to_contain_text("Retracted.")

    first.goto("/admin/")
    expect(first.get_by_role("link", name="1 judgement under review")).to_be_visible()
    second.reload()
    expect(task).to_contain_text(re.compile("under review", re.IGNORECASE))


def test_on_a_phone_the_desk_keeps_each_figure_whole(sign_in):
    jobs = Dataset.objects.create(slug="jobs").measures.create(column="all", unit="jobs")
    jobs.figures.create(subject="29-1292", value=1_234_567)
    entry("29-1292.00", "Lighthouse Keepers", statements=())
    page = sign_in(make.user("Editor"))
    page.set_viewport_size({"width": 375, "height": 700})

    lines = page.get_by_role("cell", name="1,234,567").evaluate(
        "cell => { const text = new Range(); text.selectNodeContents(cell); return text.getClientRects().length }"
    )

    assert lines == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 375
