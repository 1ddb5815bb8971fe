"""Requests that no page of the admin sends are refused before they reach the database."""

import pytest
from django.contrib import admin

from common.admin.strict import StrictAdmin
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url, judge_url
from tests.forms import Form, words

HUGE = "9" * 30


def test_every_admin_is_strict():
    assert [each for each in admin.site._registry.values() if not isinstance(each, StrictAdmin)] == []


@pytest.mark.parametrize(
    "address",
    [
        "evidence/record/?headline__regex=(",
        "evidence/record/export/?interpreted_on__year=0",
        "evidence/source/?id__range=1",
        f"evidence/judgement/?task={HUGE}",
        f"accounts/user/?groups__id__exact={HUGE}",
        "evidence/record/add/?follows=x",
        "evidence/source/x/history/",
        "evidence/stage/1/history/x/",
    ],
)
def test_a_bad_address_is_a_bad_request(editor_client, address):
    assert editor_client.get(f"/admin/{address}").status_code == 400


def test_a_lists_own_filters_and_links_still_work(editor_client):
    sorting, packing = make.task("Sorting"), make.task("Packing")
    for task in sorting, packing:
        make.judgement(task)

    for address in (
        f"evidence/judgement/?task={sorting.pk}&basis__exact=inference",
        f"occupations/task/?occupation__id__exact={sorting.occupation_id}&retired__exact=0",
    ):
        rows = words(editor_client.get(f"/admin/{address}"), "#result_list")
        assert ("Sorting" in rows, "Packing" in rows) == (True, False)


def test_a_very_long_search_is_answered(editor_client):
    make.draft("A machine")
    assert "A machine" in words(editor_client.get(RECORDS, {"q": "a " * 1200}), "#result_list")


@pytest.mark.parametrize("selected", ["x", HUGE])
def test_an_action_takes_only_ids(editor_client, selected):
    assert editor_client.post(RECORDS, {"action": "submit", "_selected_action": selected}).status_code == 400


@pytest.mark.parametrize(
    "changes",
    [{"occupations": HUGE}, {"citations-0-source": "x"}, {"citations-INITIAL_FORMS": 0}, {"_saveasnew": 1}],
)
def test_a_tampered_form_is_a_bad_request(editor_client, changes):
    assert Form(editor_client, form_url(make.draft())).fill(**changes).press().status_code == 400


def test_a_judgement_cites_only_ids(editor_client):
    assert editor_client.post(judge_url(make.task()), {"editions": HUGE}).status_code == 400


def test_a_form_that_does_not_say_what_it_showed_does_nothing(editor_client):
    task = make.judgement(make.task()).task
    editor_client.post(f"/admin/evidence/judgement/{task.judgements.get().pk}/reaffirm/", {"seen": "0001-01-01"})
    assert task.judgements.count() == 1
