from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse, reverse_lazy

from evidence import acts
from evidence.models import ArchiveCopy, Edition, Source, SourceAlert
from tests import factories
from tests.forms import Form

LIST = reverse_lazy("admin:evidence_sourcealert_changelist")
pytestmark = pytest.mark.django_db


def dead(source=None, *, copy=True):
    source = source or factories.source()
    acts.note_failed_link(source=source, url=source.url, cause="it answered with the status 404", gone=True)
    if copy:
        link = f"https://web.archive.org/web/20240503101500/{source.url}"
        acts.offer_archive_copy(source=source, url=source.url, link=link, captured_on=date(2024, 5, 3))
    return source.alerts.get()


def page(alert):
    return reverse("admin:evidence_sourcealert_change", args=[alert.pk])


def test_an_accepted_copy_is_shown_with_its_date_and_makes_no_edition(client, editor_client, editor):
    edition = factories.published("Robots arrive")
    alert = dead(edition.citations.get().source)
    before = list(Edition.objects.values()), list(Source.objects.values())
    assert "Robots arrive" in editor_client.get(page(alert)).text
    assert alert.link not in client.get(f"/records/{edition.slug}/").text

    done, again = (editor_client.post(page(alert), {"_accept": ""}, follow=True) for _ in range(2))

    assert "Readers now see the archive copy" in done.text
    assert "already been settled" in again.text
    public = client.get(f"/records/{edition.slug}/").text
    assert alert.link in public
    assert "3 May 2024" in public
    copy = ArchiveCopy.objects.get()
    assert (copy.url, copy.captured_on, copy.accepted_by) == (alert.link, date(2024, 5, 3), editor)
    assert (list(Edition.objects.values()), list(Source.objects.values())) == before


def test_a_dismissal_keeps_its_reason_and_shows_readers_nothing(editor_client):
    alert = dead()

    editor_client.post(page(alert), {"_dismiss": "", "note": "It opens for me."})

    assert "Dismissed. It opens for me." in editor_client.get(page(alert)).text
    assert page(alert) not in editor_client.get(LIST).text
    assert page(alert) in editor_client.get(LIST, {"state": "settled"}).text
    assert not ArchiveCopy.objects.exists()


def test_copies_are_accepted_together_and_a_link_without_one_is_named(editor_client):
    alerts = [dead(), dead(), dead(factories.source(title="Lost"), copy=False)]

    listing = Form(editor_client, str(LIST))
    done = listing.fill(action="accept_copies", _selected_action=[a.pk for a in alerts]).press("index", "0")

    assert "Archive copies accepted: 2." in done.text
    assert "“Lost”: No archive copy was found" in done.text


def test_a_reported_retraction_leads_to_the_page_that_marks_it(editor_client):
    source = factories.source(identifier="10.5555/a")
    notice = {"kind": "retraction", "detail": "Reported.", "link": "https://doi.org/10.5555/n", "dated": None}
    acts.report_retraction(source=source, work="doi:10.5555/a", **notice)
    alert = source.alerts.get()

    assert reverse("admin:evidence_source_retract", args=[source.pk]) in editor_client.get(page(alert)).text
    assert "No archive copy" in editor_client.post(page(alert), {"_accept": ""}).text


@pytest.mark.parametrize("role", ["Staff", "Contributor"])
def test_only_an_editor_decides(role):
    client, alert = factories.signed_in(factories.user(role)), dead()

    assert "An editor decides" in client.get(page(alert)).text
    assert client.post(page(alert), {"_accept": ""}).status_code == 403
    client.post(LIST, {"action": "accept_copies", "_selected_action": [alert.pk]})
    assert SourceAlert.objects.open().get() == alert


def test_an_alert_goes_with_its_source_and_in_no_other_way():
    client, alert = factories.signed_in(factories.user("Editor")), dead()

    assert client.post(reverse("admin:evidence_sourcealert_delete", args=[alert.pk]), {"post": "1"}).status_code == 403
    Form(client, reverse("admin:evidence_source_delete", args=[alert.source_id])).press()
    assert not SourceAlert.objects.exists()


def test_the_list_takes_no_more_queries_as_it_grows(editor_client):
    def queries():
        dead()
        with CaptureQueriesContext(connection) as captured:
            assert editor_client.get(LIST, {"kind__exact": "dead"}).status_code == 200
        return len(captured)

    assert queries() == queries() == queries()
