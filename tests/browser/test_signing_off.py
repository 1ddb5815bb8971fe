import pytest
from playwright.sync_api import expect

from evidence.models import SignOff
from tests import factories as make
from tests.browser.signed_in import admin_page, button

pytestmark = pytest.mark.django_db(transaction=True)
QUEUE = "/admin/evidence/signoff/queue/"


@pytest.fixture
def account(vocabulary):
    for title in "Baker", "Clerk", "Nurse":
        make.judgement(make.task(of=make.occupation(title)))
    make.published("Ovens bake")
    return make.user("Editor", first_name="Ann")


def signed():
    return [str(each) for each in SignOff.objects.unwithdrawn().order_by("pk")]


def test_keys_a_double_click_back_and_another_tab(new_context, live_server, account):
    with admin_page(new_context, live_server, account) as page:
        heading = page.get_by_role("heading", level=1)
        page.goto(QUEUE)
        page.get_by_text("Narrow", exact=True).click()
        page.get_by_label("Group").press("a")
        page.get_by_text("Narrow", exact=True).click()

        button(page, "Approve and next").dblclick()
        expect(heading).to_have_text("Clerk")
        # The second click of a slower pair lands on the next item's button.
        button(page, "Approve and next").dispatch_event("click", {"detail": 2})
        page.go_back()
        expect(page.locator(".why")).to_contain_text("Ann signed it off")
        assert signed() == ["Baker"]
        button(page, "Withdraw the sign-off").click()
        expect(page.locator(".why")).to_contain_text("that was withdrawn")

        other = page.context.new_page()
        other.goto(page.url)
        other.keyboard.press("e")
        other.locator("[name=answer]").fill("Kneading is going.")
        other.locator("[name=decision][value=publish]").click()
        expect(other.locator(".messagelist")).to_contain_text("ublished")
        page.keyboard.press("a")
        expect(page.get_by_role("alert")).to_contain_text("changed while you had it open")
        expect(page.locator(".answer")).to_have_text("Kneading is going.")
        assert signed() == []

        page.goto(f"{QUEUE}?kind=record")
        page.evaluate("sessionStorage.clear()")
        page.keyboard.press("r")
        page.keyboard.press("a")
        expect(heading).to_contain_text("Nothing is waiting")
        assert SignOff.objects.unwithdrawn().get().read_sources


def test_on_a_phone_without_javascript(new_context, live_server, account):
    phone = {"viewport": {"width": 375, "height": 667}, "java_script_enabled": False}
    with admin_page(new_context, live_server, account, **phone) as page:
        page.goto("/admin/")
        page.get_by_role("link", name="Start signing off").click()
        expect(button(page, "Skip")).to_be_in_viewport(ratio=1)
        button(page, "Skip").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Clerk")
        button(page, "Approve and next").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Nurse")
        assert signed() == ["Clerk"]


def test_it_follows_the_admins_own_theme(new_context, live_server, account):
    colours = "[getComputedStyle(document.body).backgroundColor, getComputedStyle(document.body).colorScheme]"
    with admin_page(new_context, live_server, account, color_scheme="light") as page:
        page.goto("/admin/")
        page.locator(".theme-toggle").click()
        dark = page.evaluate(colours)
        page.goto(QUEUE)
        assert page.evaluate(colours) == dark == ["rgb(19, 26, 31)", "dark"]
