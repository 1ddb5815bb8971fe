"""A sign-off belongs to the version that was read, and every page, list, count and format says the same (rule 14)."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from evidence import acts
from evidence.importers.starter import STARTER_AUTHOR
from evidence.models import Answer, Change, Contributor, Edition, Judgement, Note, NoteSection, NoteVersion, SignOff
from evidence.public import read_records
from evidence.public.reviews import reviewed_occupations
from occupations.models import Occupation, Task
from tests import factories as make
from tests.contents import built_once
from tests.evidence.assessments.drafts import hygienist, judging, proposed, publish
from tests.forms import words
from tests.volo.exports.parsing import body, bundle_tables, csv_rows
from volo.mcp import tools

pytestmark = pytest.mark.django_db
UNREVIEWED, SIGNED = "No person has reviewed it", "Reviewed by Ann on 2 March 2025"
BY_ANN = {"by": {"name": "Ann", "kind": "person"}, "on": "2025-03-02"}
PAGES = {"occupations": "dental-hygienist", "records": "charts", "notes": "jobs"}


def on(day):
    return time_machine.travel(datetime(2025, 3, day, 12, tzinfo=UTC))


@pytest.fixture
@built_once
def ann(db):
    """An editor, with an occupation, a record and a note as the starter leaves them."""
    with on(1):
        model = make.author()
        Contributor.objects.create(name=STARTER_AUTHOR, kind="model")
        acts.publish_unreviewed_assessment(content=hygienist(), by=model, origin="starter")
        edition = make.published(slug="charts", tasks=[Task.objects.get(slug="keep-charts")])
        note = Note(slug="jobs", question="Has AI cost jobs?", answer="In a few places.", not_shown="How many.")
        acts.save_note(note=note, sections=[(NoteSection(heading="So", text="A little."), [edition.record])], by=model)
        acts.publish_note(note=note, by=model, unreviewed=True)
        return make.person("Editor", first_name="Ann")


def job():
    return Occupation.objects.get(slug="dental-hygienist")


def subjects():
    return [job(), Edition.objects.live().get(), NoteVersion.objects.live().get()]


def sign_everything(by):
    with on(2):
        return [acts.sign_off(each, by=by) for each in subjects()]


def assert_told(client, review, query=""):
    for kind, slug in PAGES.items():
        page = words(client.get(f"/{kind}/{slug}/?{query}", follow=True))
        assert (SIGNED in page, UNREVIEWED in page) == (bool(review), not review), kind
        assert "Test model (model)" in page
        assert client.get(f"/api/v1/{kind}/{slug}/?{query}").json()["reviewed"] == review
        for value, is_listed in (("true", bool(review)), ("false", not review)):
            listed = client.get(f"/api/v1/{kind}/?reviewed={value}&{query}").json()["results"]
            assert [each["reviewed"] for each in listed] == [review] * is_listed
            assert (f'href="/{kind}/{slug}/' in client.get(f"/{kind}/?reviewed={value}&{query}").text) == is_listed
    assert f"{int(bool(review))} of 1 occupation reviewed" in words(client.get(f"/?{query}"))
    [row] = csv_rows(body(client.get(f"/records.csv?{query}")))
    expected = ("2025-03-02", "Ann (person)", "no") if review else ("", "", "yes")
    assert (row["reviewed"], row["reviewed_by"], row["unreviewed"]) == expected


def test_it_shows_everywhere_until_it_is_withdrawn_and_earlier_days_keep_it(ann, client):
    changes = Change.objects.count()
    signed = sign_everything(ann)

    assert_told(client, BY_ANN)
    assert_told(client, None, "as_of=2025-03-01")
    assert (Change.objects.count(), Edition.objects.count(), NoteVersion.objects.count()) == (changes, 1, 1)
    assert UNREVIEWED not in words(client.get("/changes/"))
    told = tools.get_occupation("dental-hygienist")
    assert [told["answer_credit"]["unreviewed"], told["tasks"][0]["judgement"]["unreviewed"]] == [False, False]
    for each in told, tools.list_notes()["results"][0], tools.find_evidence(reviewed=True)["results"][0]:
        assert each["reviewed"] == BY_ANN
    assert tools.find_evidence(reviewed=False)["count"] == 0
    tables = bundle_tables(body(client.get("/data/register.zip")))
    for name in "occupations", "editions", "notes":
        assert [(row["reviewed"], row["reviewed_by"]) for row in tables[name]] == [("2025-03-02", str(ann.pk))]

    with on(3):
        for each in signed:
            acts.withdraw_sign_off(each, by=ann)

    assert_told(client, None)
    assert_told(client, BY_ANN, "as_of=2025-03-02")


def test_a_later_version_is_not_signed_though_its_signer_published_it(ann, client):
    sign_everything(ann)
    _, edition, version = subjects()

    record = make.edit(edition.record, by=ann, means="The work is shifting there.")
    acts.publish(acts.submit(record=record, by=ann, kind="typo", note="A word."), by=ann)
    acts.publish_note(note=version.note, by=ann, kind="typo", public_note="It cites the new edition.")
    reword(Task.objects.get(slug="clean-teeth"), title="Scaling teeth")

    assert_told(client, None)
    assert SIGNED in words(client.get(edition.permalink))
    assert client.get("/api/v1/occupations/dental-hygienist/?as_of=2025-03-02").json()["reviewed"] == BY_ANN


def reword(row, **values):
    for name, value in values.items():
        setattr(row, name, value)
    row.save()


def rejudge(by, direction="automating", **changes):
    same = {"reason": "It is dictation.", "would_change": "Errors."}
    make.judgement(Task.objects.get(slug="keep-charts"), direction, by=by, **same | changes)


def reanswer(by, **changes):
    same = {"text": hygienist()["answer"], "to_check": hygienist()["check"]}
    acts.write_answer(occupation=job(), by=by, **same | changes)


def there_and_back(row, **values):
    was = {name: getattr(row, name) for name in values}
    reword(row, **values)
    reword(row, **was)


def test_an_occupations_lapses_with_any_word_and_never_revives(ann):
    task = Task.objects.get(slug="keep-charts")
    changes = {
        "title": lambda: there_and_back(job(), title="Hygienist"),
        "summary": lambda: reword(job(), summary="Cleans."),
        "task title": lambda: there_and_back(task, title="Charting"),
        "task description": lambda: there_and_back(task, description="Notes."),
        "retired": lambda: there_and_back(task, retired=True),
        "added": lambda: make.task(of=job()),
        "reason": lambda: (rejudge(ann, reason="It is all dictation."), rejudge(ann)),
        "direction": lambda: (rejudge(ann, "augmented"), rejudge(ann)),
        "evidence": lambda: rejudge(ann, cites=[Edition.objects.get()]),
        "other evidence": lambda: rejudge(ann, cites=[make.published(tasks=[task])]),
        "check": lambda: reanswer(ann, to_check="Ask."),
        "answer taken down": lambda: reanswer(ann, text=""),
        "answer put back": lambda: reanswer(ann, to_check="Ask."),
    }
    for name, change in changes.items():
        acts.sign_off(job(), by=ann)
        assert job().pk in reviewed_occupations(None), name
        change()
        assert not reviewed_occupations(None), name


def test_what_changes_no_word_leaves_it_standing(ann, client):
    sign_everything(ann)
    bea = make.person()

    make.revised(Edition.objects.get().record, means="Corrected.")
    for judgement in Judgement.objects.current():
        acts.reaffirm(judgement=judgement, by=bea)
    acts.confirm_answer(answer=Answer.objects.current().get(), by=bea)
    reword(job(), group="29")
    reword(Task.objects.get(slug="keep-charts"), order=9)

    assert client.get("/api/v1/occupations/dental-hygienist/").json()["reviewed"] == BY_ANN


def test_approving_a_whole_proposal_is_a_review_and_a_part_of_one_is_not(ann, client):
    with on(2):
        publish(proposed(judging(reason="It is mostly dictation.")), by=ann)
        other = publish(proposed(hygienist(slug="vet", title="Vet", onet_code="29-1131.00")), by=ann)
        acts.publish(make.submitted(slug="vets"), by=ann)

    assert set(reviewed_occupations(None)) == {other.pk}
    assert SIGNED in words(client.get("/occupations/vet/"), ".summary")
    assert f"Drafted by Test model (model). {SIGNED}" in words(client.get("/records/vets/"), ".byline")
    listed = client.get("/api/v1/records/?reviewed=true").json()["results"]
    assert [(each["slug"], each["reviewed"]) for each in listed] == [("vets", BY_ANN)]

    reword(other.tasks.first(), title="Scaling teeth")
    acts.reaffirm(judgement=Judgement.objects.current().filter(task__occupation=other).first(), by=ann)
    assert not reviewed_occupations(None)


def test_a_small_edit_is_no_review_of_an_occupation_even_when_each_part_was_reaffirmed(ann):
    for judgement in Judgement.objects.current():
        acts.reaffirm(judgement=judgement, by=ann)
    acts.confirm_answer(answer=Answer.objects.current().get(), by=ann)

    publish(proposed(judging(reason="It is mostly dictation.")), by=ann)

    assert not reviewed_occupations(None)


def test_a_note_that_a_person_published_says_when_they_reviewed_it(ann, client):
    note = Note(slug="pay", question="Has pay moved?", answer="Hardly.", not_shown="For whom.")
    sections = [(NoteSection(heading="So", text="A little."), [Edition.objects.get().record])]
    with on(2):
        acts.save_note(note=note, sections=sections, by=make.author())
        acts.publish_note(note=note, by=ann)

    assert SIGNED in words(client.get("/notes/pay/"))


def test_a_records_history_keeps_its_sign_offs(ann):
    edition = Edition.objects.get()
    acts.withdraw_sign_off(acts.sign_off(edition, by=ann, read_sources=True), by=ann)

    history = make.signed_in(ann.user).get(f"/admin/evidence/record/{edition.record_id}/history/")
    assert "Withdrew a sign-off It was signed by Ann." in words(history)
    assert "Signed off Also read its sources." in words(history)


def test_a_records_sign_off_is_read_without_the_occupations_histories(ann):
    sign_everything(ann)
    with CaptureQueriesContext(connection) as queries:
        assert read_records([Edition.objects.get().pk])[0].reviewed
    assert not [each for each in queries if "historicaltask" in each["sql"]]


def test_the_starters_warning_shrinks_and_goes_with_the_last(ann, client):
    warnings = [
        "No person has reviewed it yet: 1 occupation, 1 record, 1 note.",
        "Still to be reviewed by a person: 1 record, 1 note.",
        "Still to be reviewed by a person: 1 note.",
    ]
    for warning, subject in zip(warnings, subjects(), strict=True):
        assert all(warning in words(client.get(page), "#starter") for page in ("/", "/method/"))
        acts.sign_off(subject, by=ann)
    assert not any(words(client.get(page), "#starter") for page in ("/", "/method/"))


def test_the_staffs_list_filters_by_it_and_a_bad_value_is_refused(ann, client):
    make.draft("Only a draft")
    acts.publish(make.submitted("Approved"), by=ann)
    staff = make.signed_in(ann.user)

    for value, headline in ("true", "Approved"), ("false", Edition.objects.get(slug="charts").headline):
        page = staff.get(f"/admin/evidence/record/?reviewed={value}")
        assert [each.headline for each in page.context["cl"].result_list] == [headline]
        assert "Reviewed by a person (1) Not reviewed by a person (1)" in words(page, "#changelist-filter")
    for path in (f"{root}/{kind}/" for root in ("", "/api/v1") for kind in PAGES):
        refused = client.get(f"{path}?reviewed=maybe")
        assert (refused.status_code, "maybe" in refused.text) == (400, True)


def test_only_an_editor_signs_and_only_they_or_a_managing_editor_withdraw(ann):
    named = Contributor.objects.create(name="No account", kind="person")
    for by in make.author(), named, make.person("Contributor"), make.person("Editor", is_active=False):
        with pytest.raises(ValidationError, match="Only an editor"):
            acts.sign_off(job(), by=by)
    with pytest.raises(ValidationError, match="nothing to sign off"):
        acts.sign_off(make.occupation(), by=ann)
    with pytest.raises(ValidationError, match="Only a live one"):
        acts.sign_off(make.submitted(), by=ann)

    signed, bea = acts.sign_off(job(), by=ann), make.person("Editor")
    with pytest.raises(ValidationError, match="Ann has already"):
        acts.sign_off(job(), by=bea)
    with pytest.raises(ValidationError, match="Only Ann or a managing editor"):
        acts.withdraw_sign_off(signed, by=bea)
    acts.withdraw_sign_off(signed, by=make.person("Managing editor"))

    rows = SignOff.objects.all()
    for rewrite in rows.delete, lambda: rows.update(by=bea), lambda: rows.update(withdrawn_at=None):
        with pytest.raises(IntegrityError, match="frozen"), transaction.atomic():
            rewrite()
