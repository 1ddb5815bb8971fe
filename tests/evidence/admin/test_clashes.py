"""Two editors change the same field."""

import pytest

from evidence.models import Record
from tests import factories as make
from tests.evidence.admin.pages import form_url
from tests.forms import Form, words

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
    assert "changed successfully" in words(form.press())


def test_lists_and_separate_paragraphs_are_both_kept():
    kept, dropped, hers, his = (make.occupation().pk for _ in range(4))
    record = make.draft(occupations=[kept, dropped], countries=["FR"], means="One.\n\nTwo.")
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
    assert "They changed this row" in words(form.response, "#bearings-group")


def test_a_number_clashes_too():
    form = second_save(f"/admin/evidence/stage/{make.stage().pk}/change/", {"order": 41}, {"order": 42})
    assert "Theirs: “41”. Yours: “42”" in words(form.response)


def test_an_old_form_does_not_give_an_account_its_rights_back():
    account = make.user("Editor")
    url = f"/admin/accounts/user/{account.pk}/change/"
    second_save(url, {"is_active": [], "groups": []}, {"first_name": "Kim"}).press()
    account.refresh_from_db()
    assert (account.is_active, account.groups.count(), account.first_name) == (False, 0, "Kim")
