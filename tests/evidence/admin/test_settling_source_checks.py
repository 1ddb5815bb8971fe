"""What an editor does about a source shows on the desk at once."""

import pytest
from django.urls import reverse

from evidence import acts
from evidence.models import ArchiveCopy, Change, Edition, SourceAlert
from tests import factories
from tests.evidence.admin.test_source_checks import LIST, dead, page
from tests.evidence.sources.test_check_sources import STORY, check, cited, desk
from tests.volo.exports.parsing import body, bundle_tables

pytestmark = pytest.mark.django_db


def mend(source, url, by):
    source.url = url
    acts.save_source(source=source, by=by)


def test_a_mended_link_leaves_the_desk_as_soon_as_readers_have_it(editor_client, editor):
    edition = factories.published()
    factories.draft(source=(private := factories.source()))
    public = edition.citations.get().source
    seen, unseen = dead(public), dead(private)

    mend(public, "https://example.org/moved", editor)
    mend(private, "https://example.org/moved-too", editor)

    listed = editor_client.get(LIST).text
    assert (page(seen) in listed, page(unseen) in listed) == (True, False)
    assert "readers are still given this one" in editor_client.get(page(seen)).text
    assert "The link has been mended." in editor_client.get(page(unseen)).text

    edition.record.citations.update(verified_by=editor, verified_on="2025-01-01", read="All of it.")
    factories.revised(edition.record, kind="update", note="The source has moved.")
    assert page(seen) not in editor_client.get(LIST).text


def test_a_link_that_is_only_spelt_anew_and_still_dead_comes_back(outside, editor):
    factories.draft(source=(source := factories.source(url=STORY)))
    check()
    mend(source, f"{STORY}/", editor)
    assert desk() == []

    check()

    assert desk() == ["dead"]


@pytest.mark.parametrize("keep", ["first", "second"])
def test_a_dismissal_outlasts_a_merge(outside, editor_client, keep):
    first, second = cited(), cited(title="The same story", shared=True)
    check()
    editor_client.post(page(first.alerts.get()), {"_dismiss": "", "note": "It opens for me."})

    editor_client.post(reverse("admin:evidence_source_merge", args=[first.pk, second.pk]), {"keep": keep})
    check()

    assert desk() == []
    assert SourceAlert.objects.get().outcome == "Dismissed. It opens for me."


def test_citing_a_retracted_source_lists_what_still_needs_an_editor(editor_client, editor):
    source = factories.source()
    headlines = ["Still live", "Taken down", "Swapped in private"]
    _, retracted, swapped = (factories.published(headline, source=source).record for headline in headlines)
    factories.draft("Only a draft", source=source)
    acts.retract_source(source=source, by=editor, note="The journal retracted it.")

    acts.retract(record=retracted, by=editor, note="Its source fell.")
    swapped.citations.update(source=factories.source())

    listed = editor_client.get(reverse("admin:evidence_record_changelist"), {"status": "source-retracted"}).text
    assert [each in listed for each in (*headlines, "Only a draft")] == [True, False, True, True]


def test_a_copy_is_taken_off_with_a_public_note_and_is_not_offered_again(outside, client, editor_client):
    outside.copies[STORY] = "20240503101500"
    source, elsewhere = cited(), factories.published(source=factories.source(url=""))
    check()
    alert, edition = SourceAlert.objects.get(), Edition.objects.exclude(pk=elsewhere.pk).get()
    editor_client.post(page(alert), {"_accept": ""})
    copy, url = ArchiveCopy.objects.get(), f"/admin/evidence/source/{source.pk}/copies/"
    for way_in in page(alert), reverse("admin:evidence_source_change", args=[source.pk]):
        assert url in editor_client.get(way_in).text
    assert "required" in editor_client.post(url, {"copy": copy.pk, "note": " "}).text
    assert copy.url in client.get(f"/records/{edition.slug}/").text

    _, again = (editor_client.post(url, {"copy": copy.pk, "note": "It shows another page."}) for _ in range(2))
    check()

    assert "already been taken off" in again.text
    assert Change.objects.get(kind="notice").edition == edition
    for address in f"/records/{edition.slug}/", f"/api/v1/records/{edition.slug}/", "/changes/":
        public = client.get(address).text
        assert copy.url not in public
        assert "is no longer linked. It shows another page." in public
    assert bundle_tables(body(client.get("/data/register.zip")))["archive_copies"] == []
    assert desk() == []


def test_a_concern_leads_to_a_notice_on_each_live_record(outside, editor_client):
    outside.work("10.5555/a", **{"updated-by": [{"type": "expression_of_concern", "DOI": "10.5555/n"}]})
    cited("", identifier="10.5555/a")
    check()

    shown = editor_client.get(page(SourceAlert.objects.get())).text

    assert "Crossref reports an expression of concern" in shown
    assert reverse("admin:evidence_record_notice", args=[Edition.objects.get().record_id]) in shown
    assert "Accept the copy" not in shown
