"""Two editors change the same field."""

import pytest

from evidence.models import Citation, NoteSection, Record, Source
from tests import factories as make
from tests.clashes import keep
from tests.evidence.admin.pages import form_url
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db


def second_save(url, ann, bob):
    """The form that comes back to Bob."""
    hers, his = (Form(make.signed_in(make.user()), url) for _ in range(2))
    assert "changed successfully" in words(hers.fill(**ann).press())
    page = his.fill(**bob).press()
    assert "Somebody else saved this" in words(page)
    return Form(his.client, page)


def test_a_clash_is_marked_on_every_kind_of_field_with_both_values():
    record = make.draft(tasks=[make.task()], means="One.")
    pilot, forecast, ann, bob = make.stage("pilot"), make.stage("forecast"), make.person(), make.person()
    # By field: what each posts, and how each is told.
    clashes = {
        "headline": ("Hers", "His", "Hers", "His"),
        "means": ("Hers.", "His.", "Hers.", "His."),
        "event_date": ("2023", "2022-03", "2023", "2022-03"),
        "interpreted_on": ("2024-01-02", "2024-01-03", "2024", "2024-01-03"),
        "stage": (pilot.pk, forecast.pk, "Pilot", "Forecast"),
        "interpreted_by": (ann.pk, bob.pk, str(ann), str(bob)),
        "scope": ("all", "groups", "All work", "Whole groups"),
        "bearings-0-effect": ("mixed", "against", "Mixed", "Cuts against"),
        "citations-0-read": ("Page 1", "Page 2", "Page 1", "Page 2"),
    }
    form = second_save(form_url(record), *({name: each[side] for name, each in clashes.items()} for side in (0, 1)))

    for name, (_, his, her_words, his_words) in clashes.items():
        theirs, yours = words(form.response, f"#id_{name}_error").split("Yours:")
        assert (her_words in theirs, his_words in yours, form[name]) == (True, True, str(his)), name
    assert "changed successfully" in words(keep(form, "mine").press())


def test_lists_and_separate_paragraphs_are_both_kept():
    jobs = [make.occupation() for _ in range(4)]
    kept, dropped, hers, his = (job.pk for job in jobs)
    record = make.draft(occupations=jobs[:2], countries=["FR"], means="One.\n\nTwo.")
    form = second_save(
        form_url(record),
        {"occupations": [kept, hers], "countries": ["FR", "IE"], "means": "Uno.\r\n\r\nTwo."},
        {"occupations": [kept, dropped, his], "countries": ["DE"], "means": "One.\r\n\r\nDos."},
    )
    assert "You both changed" not in words(form.response)
    form.press()

    record = Record.objects.get()
    assert set(record.occupations.values_list("pk", flat=True)) == {kept, hers, his}
    assert (record.countries, record.means) == (("DE", "IE"), "Uno.\n\nDos.")


def test_removing_a_row_that_they_changed_is_marked():
    url = form_url(make.draft(tasks=[make.task()]))
    form = second_save(url, {"bearings-0-effect": "mixed"}, {"bearings-0-DELETE": "on"})
    assert "Yours: nothing" in words(form.response, "#bearings-group")


def test_a_number_clashes_too():
    form = second_save(f"/admin/evidence/stage/{make.stage().pk}/change/", {"order": 41}, {"order": 42})
    assert "Theirs: “41”. Yours: “42”" in words(form.response)


def test_an_old_form_does_not_give_an_account_its_rights_back():
    account = make.user("Editor")
    url = f"/admin/accounts/user/{account.pk}/change/"
    second_save(url, {"is_active": [], "groups": []}, {"first_name": "Kim"}).press()
    account.refresh_from_db()
    assert (account.is_active, account.groups.count(), account.first_name) == (False, 0, "Kim")


THREE = "It was tried. It worked. Nobody counted jobs."


def note_url():
    note = make.note("Why?", cites=[make.published()]).note
    note.sections.update(text=THREE)
    return f"/admin/evidence/note/{note.pk}/change/"


@pytest.fixture(params=["record", "note"])
def place(request):
    """A form's address, a field of it that holds three sentences, and how to read what is stored there."""
    if request.param == "record":
        return form_url(make.draft(means=THREE)), "means", lambda: Record.objects.get().means
    return note_url(), "sections-0-text", lambda: NoteSection.objects.get().text


@pytest.mark.parametrize(
    ("his", "both"),
    [
        (THREE.replace("jobs", "hours"), THREE.replace("jobs", "hours") + " Ann ends."),
        (f"{THREE} Bob ends.", f"{THREE} Ann ends. Bob ends."),
    ],
)
def test_sentences_side_by_side_are_both_kept(place, his, both):
    url, name, stored = place
    form = second_save(url, {name: f"{THREE} Ann ends."}, {name: his})
    assert form[name] == both
    assert "changed successfully" in words(form.press())
    assert stored() == both


@pytest.mark.parametrize(("side", "word"), [("mine", "failed"), ("theirs", "helped")])
def test_a_clash_stays_until_it_is_settled(place, side, word):
    url, name, stored = place
    hers = THREE.replace("worked", "helped")
    form = second_save(url, {name: hers}, {name: THREE.replace("worked", "failed")})
    for button in ("_save", "_resume", "_preview", "_continue"):
        form = Form(form.client, form.press(button))
        assert "Theirs: It helped. Yours: It failed." in words(form.response, "#clashes"), button
        assert stored() == hers

    form[name] = f"Bob begins. {form[name]}"
    assert "changed successfully" in words(keep(form, side).press())
    assert stored() == "Bob begins. " + THREE.replace("worked", word)


def test_a_clash_outlasts_a_preview_and_a_third_save():
    url = form_url(make.draft(means="One."))
    form = second_save(url, {"means": "Hers."}, {"means": "His."})
    preview = form.press("_preview_unsaved")
    assert "not saved yet" in words(preview, "form.banner")
    Form(make.signed_in(make.user()), url).fill(region="Wales").press()

    form = Form(form.client, Form(form.client, preview, "form.banner").press())

    assert "Theirs: Hers. Yours: His." in words(form.response, "#clashes")
    keep(form, "theirs").press()
    assert Record.objects.values_list("means", "region").get() == ("Hers.", "Wales")


def test_each_clash_is_settled_by_itself():
    url = form_url(make.draft(means="One. Two."))
    form = second_save(url, {"means": "Un. Deux."}, {"means": "Uno. Dos."})
    form[soup(form.response).select_one("#clashes [type=radio]")["name"]] = "theirs"
    form = Form(form.client, form.press())
    assert (form["means"], len(soup(form.response).select("#clashes fieldset"))) == ("Un. Dos.", 1)
    assert Record.objects.get().means == "Un. Deux."


@pytest.mark.parametrize("side", ["mine", "theirs"])
@pytest.mark.parametrize("remover", ["mine", "theirs"])
def test_a_row_that_one_removed_and_the_other_changed_goes_as_chosen(side, remover):
    record = make.draft(tasks=[make.task()])
    change, removal = {"bearings-0-effect": "mixed"}, {"bearings-0-DELETE": "on"}
    form = second_save(form_url(record), *((change, removal) if remover == "mine" else (removal, change)))
    form = Form(form.client, form.press())
    assert "changed successfully" in words(keep(form, side).press())
    assert list(record.bearings.values_list("effect", flat=True)) == ([] if side == remover else ["mixed"])


def test_a_damaged_list_of_clashes_is_a_bad_request(editor_client):
    assert Form(editor_client, form_url(make.draft())).fill(_clashes="[]").press().status_code == 400


@pytest.mark.parametrize("same_record", [True, False])
def test_two_editors_who_add_the_same_new_doi_both_succeed_with_one_source(same_record):
    first = make.draft()
    records = first, first if same_record else make.draft()
    forms = [Form(make.signed_in(make.user()), form_url(record)) for record in records]
    for form, doi, read in zip(
        forms, ("10.5555/depot", "https://doi.org/10.5555/DEPOT"), ("Page 1.", "Page 2."), strict=True
    ):
        page = form.add_row("citations", new_url=doi, new_title="A depot", tier="primary", read=read).press()
    if same_record:
        page = Form(form.client, page).press()

    assert "changed successfully" in words(page)
    cited = Citation.objects.filter(source=Source.objects.get(title="A depot")).order_by("pk")
    assert [each.read for each in cited] == (["Page 1. Page 2."] if same_record else ["Page 1.", "Page 2."])


def test_two_editors_who_link_the_same_task_choose_its_bearing():
    task = make.task()
    record = make.draft(occupations=[task.occupation])
    rows = ({"bearings-0-task": task.pk, "bearings-0-effect": effect} for effect in ("mixed", "against"))
    keep(second_save(form_url(record), *rows), "mine").press()
    assert record.bearings.get().effect == "against"
