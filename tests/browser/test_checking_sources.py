from datetime import date

from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from evidence import acts
from evidence.models import ArchiveCopy, Change
from tests import factories


def test_an_editor_accepts_the_archive_copy_of_a_dead_link_and_takes_it_off(page, live_server, editor_client):
    session = editor_client.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    source = factories.source(title="The lost report")
    factories.published(source=source)
    acts.note_failed_link(source=source, url=source.url, cause="it answered with the status 404", gone=True)
    link = f"https://web.archive.org/web/20240503101500/{source.url}"
    acts.offer_archive_copy(source=source, url=source.url, link=link, captured_on=date(2024, 5, 3))

    page.goto(live_server.url + reverse("admin:evidence_sourcealert_changelist"))
    page.get_by_role("link", name="The lost report").click()
    expect(page.get_by_role("link", name="Open the archive copy of 3 May 2024")).to_have_attribute("href", link)
    page.get_by_role("button", name="Accept the copy").click()

    expect(page.get_by_text("Readers now see the archive copy")).to_be_visible()
    assert ArchiveCopy.objects.get().url == link

    page.goto(live_server.url + reverse("admin:evidence_source_change", args=[source.pk]))
    page.get_by_role("link", name="Archive copies").click()
    page.get_by_label("Public note").fill("It shows a cookie wall.")
    page.get_by_role("button", name="Take the copy off").dblclick()

    expect(page.get_by_text("Taken off by")).to_be_visible()
    assert Change.objects.get(kind="notice").note.endswith("It shows a cookie wall.")
