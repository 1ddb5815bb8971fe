"""Rule 17, where editors and readers meet it."""

import json
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from evidence import acts
from evidence.models import Lookup, MeasureLink
from evidence.records.snapshots import Snapshot
from evidence.sources.copies.documents import NoCopyError
from tests import factories as make
from tests.volo.exports.parsing import body, bundle_tables, csv_rows

pytestmark = pytest.mark.usefixtures("vocabulary")

TEXT = "Marker <b>clerks</b> saw a well-known gain of 41 per cent. Pay rose 7%. Turnover was 7% too."
QUOTED = {"value": "41%", "of": "gain", "quote": "a well-known gain of 41 per cent"}
FRAGMENT = "#:~:text=a%20well%2Dknown%20gain%20of%2041%20per%20cent"


def read(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def words(page, selector):
    return " ".join(page.select_one(selector).text.split())


def review_of(edition):
    return reverse("admin:evidence_record_review", args=[edition.record_id, edition.pk])


def links(client, edition):
    return [each["href"] for each in read(client, edition.get_absolute_url()).select(".numbers dt a")]


def press(client, url, label, place=0):
    form = [each for each in read(client, url).select(".passages form") if label in each.text][place]
    fields = {each["name"]: each["value"] for each in form.select("[name]")}
    return client.post(form["action"], fields)


def test_review_shows_each_passage_with_what_is_not_found_first_and_publishing_notes_it(editor_client):
    source = make.source()
    edition = make.submitted(
        "A gain of 41%",
        source=source,
        measures=[QUOTED, "14%"],
        means="Pay rose 7 to 8%, and 14% left in 2024.",
        to_check="Take 20 letters.",
    )
    acts.note_no_copy(source=source, failure=NoCopyError("it asks for a sign-in"))
    page = read(editor_client, review_of(edition))
    assert words(page, ".passages").count("No copy: it asks for a sign-in.") == 2
    assert not page.select(".concerns")

    make.copy(source, TEXT)
    page = read(editor_client, review_of(edition))
    assert [each.text for each in page.select(".lookup h3")] == ["Not found 14% the work", "Found 41% gain"]
    assert words(page, ".lookup blockquote") == "Marker <b>clerks</b> saw a well-known gain of 41 per cent."
    assert words(page, ".lookup mark") == "41 per cent"
    assert [each.text for each in page.select(".concerns li")] == [
        "The measure “14%” is not found in its source’s copy.",
        "“What this means” gives “8%”, which no copy of a source holds.",
    ]

    with CaptureQueriesContext(connection) as asked:
        editor_client.get(review_of(edition))
    assert not [each for each in asked if "evidence_copypage" in each["sql"] or "INSERT" in each["sql"]]

    listed = reverse("admin:evidence_record_changelist")
    stamps = {
        each["name"]: each.get("value", "")
        for each in read(editor_client, listed).select("#changelist-form [type=hidden]")
    }
    bulk = editor_client.post(
        listed, {**stamps, "action": "publish", "_selected_action": edition.record_id}, follow=True
    )
    assert "“14%” is not found" in bulk.text
    editor_client.post(review_of(edition), {"decision": "publish"})
    assert edition.record.acts.first().note == (
        "Published although “14%” is not found in its source’s copy. Published although no copy of a source holds “8%”."
    )


def test_a_number_that_stands_only_in_a_date_is_said_to_and_its_date_may_change(editor_client):
    source = make.source()
    make.copy(source, "It was said on March 19 and on 7 May. In all 12 depots closed.")
    edition = make.submitted(source=source, measures=["12", "19"], means="Then 7 clerks left.")
    page = read(editor_client, review_of(edition))
    assert [each.text for each in page.select(".lookup h3")] == ["Found 19 the work", "Found 12 the work"]
    assert "It stands only in a date." in words(page, ".lookup")
    assert [each.text for each in page.select(".concerns li")] == [
        "The measure “19” stands in its source’s copy only in a date.",
        "“What this means” gives “7”, which no copy of a source holds.",
    ]
    editor_client.post(review_of(edition), {"decision": "publish"})
    assert "“19” stands in its source only in a date" in edition.record.acts.first().note

    make.copy(source, "It was said on March 20. In all 12 depots closed.")
    assert not source.alerts.exists()
    make.copy(source, "It was said on March 12. In all 15 depots closed.")
    assert source.alerts.get().detail == "The source now gives 15 in place of 12."


def test_the_link_to_a_confirmed_passage_has_the_number_as_the_page_sets_it(client, editor_client):
    make.copy(source := make.source(), TEXT)
    edition = make.published(source=source, measures=["41%"])
    press(editor_client, review_of(edition), "Confirm")
    assert links(client, edition) == [f"{source.url}#:~:text=41%20per%20cent"]


def test_giving_a_source_another_address_does_not_take_its_changed_figure_off_the_desk():
    make.copy(source := make.source(), "The pay of clerks fell 13% that year.")
    make.published(source=source, measures=["fell 13%"])
    make.copy(source, "The pay of clerks fell 16% that year.")
    source.url = "https://example.org/elsewhere"
    acts.save_source(source=source, by=make.author())
    assert source.alerts.open().get().detail == "The source now gives 16% in place of “fell 13%”."


def test_an_abstract_says_so_and_a_pasted_extract_adds_to_the_copy_before_it(editor_client):
    source = make.source()
    edition = make.submitted(source=source, measures=[QUOTED, "14%"])

    def outcomes():
        return [each.text for each in read(editor_client, review_of(edition)).select(".outcome")]

    make.copy(source, TEXT, is_abstract=True)
    assert words(read(editor_client, review_of(edition)), ".passages").count("Only the abstract") == 2
    make.copy(source, "Table 2: 14% left.", origin="pasted")
    assert outcomes() == ["Found", "Found"]
    make.copy(source, pages=["Revised: 14% left, and the gain was 44%."], origin="uploaded")
    assert outcomes() == ["Not found", "Found"]


def test_an_offered_correction_is_looked_up(editor_client):
    source = make.source()
    edition = make.published(source=source, measures=[QUOTED])
    make.copy(source, TEXT)
    offered = Snapshot.of(edition)
    offered.measures[0]["value"] = "44%"
    correction = acts.offer_correction(record=edition.record, snapshot=offered, public_note="Wrong.", by=make.author())
    page = read(editor_client, reverse("admin:evidence_correction_change", args=[correction.pk]))
    assert words(page, ".lookup h3") == "Not found 44% gain"
    assert "“44%” is not found" in words(page, ".concerns")


def test_readers_get_a_link_for_a_quoted_number_in_a_fetched_copy_and_nothing_more(client):
    source = make.source()
    edition = make.published(source=source, measures=[QUOTED, "7%", "14%"])
    make.copy(source, TEXT, origin="uploaded")
    assert links(client, edition) == []

    make.copy(source, TEXT)
    today, place = timezone.localdate(), source.url + FRAGMENT
    assert links(client, edition) == [place]
    page = client.get(edition.get_absolute_url()).text
    assert f"Found there on {today.day} {today:%B %Y}" in words(read(client, edition.get_absolute_url()), ".numbers")

    answer = client.get(f"/api/v1/records/{edition.slug}/")
    told = [("found", place, str(today)), (None, None, None), (None, None, None)]
    export = body(client.get("/records.csv"))
    for measures in (
        answer.json()["citations"][0]["measures"],
        json.loads(csv_rows(export)[0]["measures"]),
        bundle_tables(body(client.get("/data/register.zip")))["measures"],
    ):
        assert [
            tuple(each.get(name) or None for name in ("lookup", "found_url", "found_on")) for each in measures
        ] == told
    assert "Marker" not in page + answer.text + export.decode()


def test_a_link_lasts_while_the_newest_copy_holds_the_number_and_the_past_stays_as_it_was(client, time_machine):
    source, now = make.source(), timezone.now()

    def days_ago(days):
        time_machine.move_to(now - timedelta(days=days))
        return timezone.localdate()

    published = days_ago(6)
    edition = make.published(source=source, measures=[QUOTED])
    found = days_ago(4)
    make.copy(source, pages=["Contents", TEXT])
    assert links(client, edition) == [f"{source.url}#page=2"]
    changed = days_ago(2)
    make.copy(source, TEXT.replace("41", "44"))
    days_ago(0)
    assert links(client, edition) == []

    for day, expected in {published: None, found: str(found), changed: None}.items():
        record = client.get(f"/api/v1/records/{edition.slug}/?as_of={day}").json()
        assert record["citations"][0]["measures"][0]["found_on"] == expected


def test_a_copy_of_another_document_is_nothing_to_an_edition(client):
    source = make.source()
    edition = make.published(source=source, measures=[QUOTED])
    source.url = "https://example.org/another-document"
    make.copy(acts.save_source(source=source, by=make.author()), TEXT)
    assert links(client, edition) == []


def test_an_editor_confirms_a_passage_and_can_take_that_back(client, editor_client):
    source = make.source()
    make.copy(source, TEXT)
    edition = make.submitted(source=source, measures=[{"value": "about 7%", "of": "pay"}])
    url, contributor = review_of(edition), make.signed_in(make.user("Contributor"))
    assert not read(contributor, url).select(".passages button")
    action = reverse("admin:evidence_record_passage", args=[edition.record_id])
    assert contributor.post(action, {"lookup": Lookup.objects.get().pk, "place": 0}).status_code == 403
    for wrong in ({"lookup": Lookup.objects.get().pk, "place": 9}, {"lookup": "x"}):
        assert "again." in words(
            read(editor_client, editor_client.post(f"{action}?next=//example.org/", wrong).url), ".messagelist"
        )

    assert press(editor_client, url, "Confirm this", place=1).url == f"{url}#passages"
    assert "Turnover was 7% too. Confirmed by" in words(read(editor_client, url), ".passages")
    assert edition.record.acts.first().note == "Confirmed the passage that holds “about 7%”."
    assert not MeasureLink.objects.exists()

    acts.publish(edition, by=make.author())
    assert links(client, edition) == [f"{source.url}#:~:text=7%25"]
    # It holds for a later edition, and in a later copy that has the same passage.
    later = make.revised(edition.record, means="Other words.")
    make.copy(source, f"A new opening. {TEXT}")
    assert links(client, later) == [f"{source.url}#:~:text=7%25"]

    press(editor_client, review_of(later), "Withdraw confirmation")
    assert links(client, later) == []
    press(editor_client, review_of(later), "Confirm this")
    make.copy(source, "Pay rose 9%. Turnover was 7% too.")
    assert links(client, later) == []
