import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from evidence.models import Record, Source
from tests import factories


@pytest.fixture
def admin_page(page, live_server, editor_client):
    session = editor_client.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    return page


def test_the_record_forms_popup_offers_the_source_on_file(admin_page, live_server):
    existing = factories.source(title="The paper", url="https://arxiv.org/abs/2410.07095")
    admin_page.goto(live_server.url + reverse("admin:evidence_record_add"))

    with admin_page.expect_popup() as opened:
        admin_page.click("#add_id_citations-0-source")
    popup = opened.value
    popup.fill("#id_url", "arxiv.org/pdf/2410.07095v2")
    popup.fill("#id_title", "The same paper")
    popup.press("#id_title", "Enter")
    popup.get_by_role("button", name="Use this source").click(no_wait_after=True)

    expect(admin_page.locator("#id_citations-0-source")).to_have_value(str(existing.pk))
    assert Source.objects.count() == 1


def test_a_spreadsheet_is_previewed_and_then_imported(admin_page, live_server):
    admin_page.goto(live_server.url + reverse("admin:evidence_record_changelist"))
    admin_page.get_by_role("link", name="Import a spreadsheet").click()
    admin_page.set_input_files("#id_file", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Headline\nRobots\n"})
    admin_page.get_by_role("button", name="Preview").click()
    expect(admin_page.get_by_role("cell", name="Robots")).to_be_visible()
    assert not Record.objects.exists()

    admin_page.get_by_role("button", name="Import").click()

    expect(admin_page.get_by_text("Drafts added: 1")).to_be_visible()
    assert Record.objects.get().headline == "Robots"
