import pytest

from evidence import acts
from tests import factories
from tests.volo.exports.parsing import feed

pytestmark = pytest.mark.django_db


def titles(client, address):
    return [entry.title for entry in feed(client.get(address)).entries]


def test_an_entry_carries_the_records_caveats(client, varied):
    summary = feed(client.get("/records.atom")).entries[1].summary

    for caveat in ("A reader has queried this.", "contradicts", "March 2024", "Nobody counted jobs.", "(model)"):
        assert caveat in summary


def test_an_old_event_newly_filed_comes_first(client):
    factories.published("Recent", event_date="2024")
    factories.published("Long ago", event_date="1999")

    assert titles(client, "/records.atom") == ["Long ago", "Recent"]


def test_a_renamed_record_keeps_its_id_and_a_correction_is_a_new_change(client):
    record = factories.published("Before").record
    [before] = feed(client.get("/records.atom")).entries
    factories.revised(record, headline="After", slug="renamed")
    factories.revised(record, means="Less than we said.")

    [after] = feed(client.get("/records.atom", headers={"Host": "localhost"})).entries
    changes = feed(client.get("/changes.atom")).entries

    assert (after.id, after.published, after.link) == (before.id, before.published, "http://localhost/records/renamed/")
    assert [entry.title for entry in changes] == ["Correction: After"] * 2
    assert len({after.id, *(entry.id for entry in changes)}) == 3


def test_an_occupations_feed_has_its_evidence_and_its_changes(client, varied):
    factories.judgement(factories.task("Somebody else’s"))
    varied.slug = "registered-nurse"
    varied.save()

    found = titles(client, client.get("/occupations/nurse.atom").url)

    assert found[:2] == ["Retraction: Robots do the rounds", "A trust stops"]
    assert found[-2:] == ["Judgement: Nurse: Writing notes"] * 2
    assert "Robots do the rounds" not in found
    assert client.get("/occupations/nobody.atom").status_code == 404


def test_a_judgement_entry_gives_its_basis_and_review_flag(client, varied):
    current, replaced = feed(client.get("/changes.atom?kind=judgement")).entries

    assert "Automating (Evidenced)" in current.summary
    assert "Under review" in current.summary
    assert "Platform inference" in replaced.summary
    assert "judged again since" in replaced.summary


@pytest.mark.parametrize(
    "address", ["/records.atom", "/changes.atom", "/occupations/nurse.atom", "/api/v1/records/", "/api/v1/changes/"]
)
def test_an_old_etag_holds_until_a_retraction(client, address):
    record = factories.published(occupations=[factories.occupation("Nurse")]).record
    headers = {"If-None-Match": client.get(address)["ETag"]}
    assert client.get(address, headers=headers).status_code == 304

    acts.retract(record=record, by=factories.author(), note="Wrong.")

    assert client.get(address, headers=headers).status_code == 200
