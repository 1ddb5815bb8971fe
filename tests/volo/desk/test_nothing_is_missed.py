"""The desk shows all that waits, and first whatever may be misleading readers."""

from copy import deepcopy

import pytest

from accounts.models import User
from evidence import acts
from evidence.models import Note, Record
from evidence.records.snapshots import Snapshot
from tests import factories as make
from tests.evidence.admin.pages import form_url
from tests.files import run_import
from tests.forms import Form, words
from tests.volo.desk.test_trays import desk

pytestmark = pytest.mark.django_db
UNDERCUTS = "unpublished record that may undercut a live one"
STORY = "Robots now stow most of the stock at a large warehouse"


@pytest.mark.parametrize("relation", ["updates", "reverses", "contradicts"])
def test_an_unpublished_follow_up_comes_first_and_is_named_on_the_live_record(editor, editor_client, relation):
    live = make.published().record
    make.submitted()
    later = make.draft("The driver is back", follows=live, relation=relation)
    assert next(iter(desk(editor_client))) == UNDERCUTS
    assert f"The driver is back {relation} this record" in words(editor_client.get(form_url(live)), ".unpublished")

    acts.publish(edition=acts.submit(record=later, by=editor), by=editor)

    assert desk(editor_client) == {"ready to publish": 1}
    assert words(editor_client.get(form_url(live)), ".unpublished") == ""


def test_a_follow_up_of_nothing_live_or_one_that_was_retracted_undercuts_nothing(editor, editor_client):
    make.draft(follows=make.draft(), relation="updates")
    wrong = make.published(follows=make.published().record, relation="reverses")
    acts.retract(record=wrong.record, by=editor, note="It never happened.")

    assert desk(editor_client) == {"drafts not yet submitted": 2}


def test_the_starter_warns_of_a_later_report_and_repeats_none_of_it(starter, client):
    for slug, claim in ("aurora-driverless-freight-2025", "observer"), ("metr-developer-slowdown-2025", "unreliable"):
        [notice] = client.get(f"/api/v1/records/{slug}/").json()["notices"]
        assert "a later report on this event awaits review" in notice["note"]
        assert claim not in notice["note"]
    assert client.get("/api/v1/records/mle-bench-2024/").json()["notices"] == []


def test_idle_drafts_of_records_and_notes_are_waiting(editor, editor_client):
    make.draft()
    acts.save_note(note=Note(question="Has it?"), sections=[], by=editor)

    assert desk(editor_client) == {"draft not yet submitted": 1, "note not yet published": 1}


def test_an_edit_of_a_live_record_waits_until_it_is_submitted_or_undone(editor_client):
    record = make.published("As it was").record

    make.edit(record, headline="As it is")
    assert desk(editor_client) == {"edited, and not submitted again": 1}
    make.edit(record, headline="As it was")
    assert desk(editor_client) == {}
    make.revised(record, headline="As it will be")
    assert desk(editor_client) == {}


def test_an_edit_can_be_undone_though_an_earlier_release_saved_the_draft_with_fewer_fields(editor_client, monkeypatch):
    def with_fewer_fields(snapshot, as_json=Snapshot.as_json):
        content = deepcopy(as_json(snapshot))
        del content["fields"]["design"], content["citations"][0]["details"]["authors"]
        return content

    with monkeypatch.context() as earlier:
        earlier.setattr(Snapshot, "as_json", with_fewer_fields)
        record = make.published("As it was").record

    make.edit(record, headline="As it is")
    assert desk(editor_client) == {"edited, and not submitted again": 1}
    make.edit(record, headline="As it was")
    assert desk(editor_client) == {}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"headline": "Robots arrive"}, {"headline": "Robots arrive!"}),
        ({"headline": STORY, "event_date": "2023"}, {"headline": STORY}),
        ({"headline": "Robots arrive", "event_date": ""}, {"headline": "Stowing is automated"}),
    ],
)
def test_the_form_names_a_draft_that_a_record_may_repeat(editor_client, first, second):
    cited = {"source": make.source()} if "Stowing" in second["headline"] else {}
    make.draft(**first, **cited)

    page = editor_client.get(form_url(make.draft(**second, **cited)))

    assert f"It may repeat “{first['headline']}”" in words(page, ".concerns")


def test_an_import_names_the_drafts_that_its_rows_may_repeat(editor, tmp_path):
    make.draft(STORY)
    make.draft("Tills go", source=make.source(url="https://example.org/tills"))
    rows = f"headline,source_url\n{STORY.replace('now ', '')},\nCheckouts are removed,example.org/tills\nAnother,\n"

    said = run_import("import_records", tmp_path / "records.csv", rows)

    assert f"Row 2 may repeat “{STORY}”" in said
    assert "Row 3 may repeat “Tills go”" in said
    assert said.count("may repeat") == 2
    assert Record.objects.count() == 5


@pytest.mark.parametrize("change", [{"groups": []}, {"is_active": []}])
def test_a_managing_editor_is_asked_before_giving_up_their_own_rights(change):
    me = make.user("Managing editor")
    client, url = make.signed_in(me), f"/admin/accounts/user/{me.pk}/change/"

    def manages():
        return User.objects.get(pk=me.pk).has_perm("accounts.change_user")

    assert "Nobody else could manage accounts" in words(Form(client, url).fill(**change).press())
    make.user("Managing editor")
    asked = Form(client, url).fill(**change).press()
    assert "This is your own account" in words(asked)
    assert manages()

    assert Form(client, asked).fill(giving_up="on").press().status_code == 200
    assert not manages()


def test_renaming_ones_own_account_asks_nothing():
    me = make.user("Managing editor")
    Form(make.signed_in(me), f"/admin/accounts/user/{me.pk}/change/").fill(first_name="Ada").press()
    assert User.objects.get(pk=me.pk).first_name == "Ada"
