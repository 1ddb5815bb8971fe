"""The sign-off screen, and with it the frame of every work queue."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from evidence import acts
from evidence.admin.sign_offs.backlog import screen_url
from evidence.models import Edition, Note, NoteSection, SignOff
from occupations.models import BusinessFunction, Dataset, Occupation, Task
from tests import factories as make
from tests.contents import built_once
from tests.forms import Form, select, words

pytestmark = pytest.mark.django_db
QUEUE = "/admin/evidence/signoff/queue/"
EVERYTHING = ["Nurse", "Baker", "Clerk", "Scribes write", "Robots lift", "Ovens bake", "Who writes?"]


@pytest.fixture
@built_once
def editors(db):
    tasks = {}
    for title, group, code in ("Baker", "51", "51-3011"), ("Clerk", "43", "43-9061"), ("Nurse", "29", "29-1141"):
        job = make.occupation(title, group=group)
        job.codes.create(code=f"{code}.00", fit="exact")
        tasks[title] = make.task(f"{title}’s work", of=job)
    scribes = make.published("Scribes write", slug="scribes", tasks=[tasks["Nurse"]], measures=["41%"])
    make.copy(scribes.citations.get().source, "In the spring, scribes wrote 41% of the notes.")
    make.published("Robots lift", tasks=[tasks["Nurse"]])
    make.published("Ovens bake", tasks=[tasks["Baker"]])
    make.judgement(tasks["Nurse"], cites=[scribes], reason="Scribes are in routine use.")
    BusinessFunction.objects.create(slug="food", title="Food").occupations.add(tasks["Baker"].occupation)
    note = Note(question="Who writes?", answer="Scribes.", not_shown="How many.")
    acts.save_note(note=note, sections=[(NoteSection(heading="So", text="Some."), [scribes.record])], by=make.author())
    acts.publish_note(note=note, by=make.author(), unreviewed=True)
    return [make.user("Editor", first_name=name) for name in ("Ann", "Bea")]


@pytest.fixture
def ann(editors):
    return make.signed_in(editors[0])


@pytest.fixture
def bea(editors):
    return make.signed_in(editors[1])


def start(client, query=""):
    return client.get(f"{QUEUE}?{query}", follow=True)


def press(client, page, decision, **ticks):
    return Form(client, page).fill(**ticks).press("decision", decision)


def title(page):
    return words(page, "h1")


def walk(client, query="", decision="skip"):
    page, met = start(client, query), []
    while select(page, ".decisions"):
        met.append(title(page))
        page = press(client, page, decision)
        assert len(page.redirect_chain) == 1 or not select(page, ".decisions")
    return met, page


def test_one_press_finishes_each_item_until_none_is_left(ann, client):
    assert "3 occupations 3 records 1 note" in words(ann.get("/admin/"), "#sign-off")
    first = start(ann)
    assert "0 of 7 done, 7 to go" in words(first, ".progress")
    assert "Scribes are in routine use." in words(first, "details[open] .task")
    assert all(each in words(first, "#beside") for each in ("Scribes write", "wrote 41% of", "Robots lift"))
    assert not select(first, ".masthead")

    met, end = walk(ann, decision="approve")

    assert (met, title(end), words(end, ".progress")) == (EVERYTHING, "Nothing is waiting", "7 of 7 done, 0 to go")
    assert not select(ann.get("/admin/"), "#sign-off")
    assert "3 of 3 occupations reviewed" in words(client.get("/"))
    assert client.get("/api/v1/records/scribes/").json()["reviewer_read_sources"] is False


def test_an_account_with_no_name_is_told_what_readers_would_see(ann):
    nameless = make.user("Managing editor", username="admin", first_name="", last_name="")

    assert "told that “admin” reviewed it. Give your real name" in words(start(make.signed_in(nameless)), ".why")
    assert "will be told" not in words(start(ann), ".why")


def test_employment_orders_it_and_a_group_or_function_narrows_it(ann, bea):
    survey = Dataset.objects.create(slug="s", title="Survey", publisher="P", licence="CC0", url="https://example.org")
    jobs = survey.measures.create(column="jobs", name="Jobs", meaning="Employees.", unit="jobs")
    for code, value in ("43-9061", 900), ("51-3011", 500), ("29-1141", 100):
        jobs.figures.create(subject=code, value=value)

    assert walk(ann, "function=food")[0] == ["Baker", "Ovens bake"]
    assert walk(ann, "group=29&kind=note")[0] == ["Who writes?"]
    assert walk(bea)[0] == ["Clerk", "Baker", "Nurse", "Ovens bake", "Scribes write", "Robots lift", "Who writes?"]
    assert [start(ann, query).status_code for query in ("group=99", "function=none", "kind=x")] == [400] * 3


def test_two_editors_get_different_items_and_a_skipped_one_comes_back(ann, bea):
    hers = start(ann, "kind=occupation")
    assert [title(page) for page in (hers, start(bea), start(ann))] == ["Nurse", "Baker", "Nurse"]
    assert "Ann has this open too" in words(bea.get(hers.wsgi_request.path))

    met, end = walk(ann, "kind=occupation")
    assert (met, "Other editors have 1 open" in words(end)) == (["Nurse", "Clerk"], True)
    assert title(Form(ann, end).press()) == "Nurse"

    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        assert title(start(bea)) == "Nurse"


def test_a_change_in_another_tab_is_not_signed_unread(ann):
    nurse, edition = Occupation.objects.get(title="Nurse"), Edition.objects.get(slug="scribes")
    pages = [ann.get(screen_url(each)) for each in (nurse, edition)]
    task = Task.objects.get(occupation=nurse)
    task.description = "Newer words."
    task.save()
    make.revised(edition.record, kind="typo", means="Newer words.")

    for signed, page in enumerate(pages):
        refused = press(ann, page, "approve")
        assert "changed while you had it open" in words(refused, ".errornote")
        assert ("Newer words." in words(refused), SignOff.objects.count()) == (True, signed)
        press(ann, refused, "approve")
    assert SignOff.objects.count() == 2

    other = Edition.objects.get(headline="Ovens bake")
    form = Form(ann, screen_url(other))
    acts.retract(record=other.record, by=make.author(), note="Wrong.")
    assert "no longer there" in words(form.press("decision", "approve"), ".messagelist")
    assert SignOff.objects.count() == 2


def test_a_double_click_signs_once_and_back_offers_withdrawal(ann, bea, client):
    address = screen_url(Edition.objects.get(slug="scribes"))
    form, rivals = Form(ann, address).fill(read_sources="on"), Form(bea, address)

    once, twice = (form.press("decision", "approve") for _ in range(2))

    assert title(once) == title(twice) == "Nurse"
    late = rivals.press("decision", "approve")
    assert ("nothing was done" in words(late, ".errornote"), "Withdraw" in words(late)) == (True, False)
    signed = SignOff.objects.get()
    assert ", who also read its sources." in words(client.get("/records/scribes/"))

    old_tab = Form(ann, address)
    withdrawn = press(ann, address, f"withdraw-{signed.pk}")
    assert "but that was withdrawn" in words(withdrawn, ".why")
    press(ann, withdrawn, "approve")
    assert "nothing was done" in words(old_tab.press("decision", f"withdraw-{signed.pk}"), ".errornote")
    assert SignOff.objects.unwithdrawn().get().read_sources is False


def test_each_form_leads_to_its_sign_off(ann):
    nurse, note = Occupation.objects.get(title="Nurse"), Note.objects.get()
    for form, subject in (
        (f"occupations/occupation/{nurse.pk}", nurse),
        (f"evidence/note/{note.pk}", note.versions.get()),
    ):
        assert select(ann.get(f"/admin/{form}/change/"), f'.object-tools [href="{screen_url(subject)}"]')


def test_the_list_says_which_stand_and_withdraws_only_ones_own(ann, bea):
    edition = Edition.objects.get(slug="scribes")
    press(ann, screen_url(edition), "approve")
    press(bea, screen_url(Occupation.objects.get(title="Baker")), "approve")
    make.revised(edition.record, means="Newer words.")
    assert "it has been changed since" in words(ann.get(screen_url(edition)), ".why")
    listed = "/admin/evidence/signoff/"
    assert words(ann.get(listed), ".field-standing") == "Stands Lapsed"

    everything = list(SignOff.objects.values_list("pk", flat=True))
    after = Form(ann, listed).fill(action="withdraw", _selected_action=everything).press("index", "0")

    assert words(after, ".field-standing") == "Stands Withdrawn"
    assert "Only Bea or a managing editor" in words(after, ".messagelist")
    assert ann.get(f"{listed}{everything[0]}/change/").status_code == 200
    contributor = make.signed_in(make.user("Contributor"))
    assert contributor.post(screen_url(edition), {"decision": "approve"}).status_code == 403
