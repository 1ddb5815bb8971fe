"""`design` chooses the same records wherever they are listed."""

import pytest

from tests import factories as make
from tests.volo.exports.parsing import ask, body, csv_rows, feed
from tests.volo.pages.reader import headlines, link, read, words


@pytest.mark.django_db(transaction=True)
def test_readers_programs_and_staff_filter_by_design(client, editor_client):
    for year, design in enumerate(["", "observational", "survey", "randomised"], 2020):
        make.published(design or "unstated", design=design, event_date=str(year), measures=["4%"])
    query, both = "?design=Survey,randomised", ["randomised", "survey"]

    page = read(f"/records/{query}")

    assert headlines(f"/records/{query}") == both
    assert [words(box.parent) for box in page.select("[name=design]")] == [
        *("Randomised 1", "Observational 1", "Survey 1")
    ]
    for download in ("Download all of these", "Their numbers"):
        assert [row["design"] for row in csv_rows(body(client.get(link(page, download))))] == both
    assert len(feed(client.get(f"/records.atom{query}")).entries) == 2
    assert [each["design"] for each in client.get(f"/api/v1/records/{query}").json()["results"]] == both
    assert editor_client.get(f"/admin/evidence/record/{query}").context["cl"].result_count == 2
    assert "hearsay" in words(read("/records/?design=hearsay", 400))
    assert [each["design"] for each in ask("find_evidence", design=both).structured_content["results"]] == both
