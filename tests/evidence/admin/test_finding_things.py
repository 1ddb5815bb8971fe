"""The admin's lists keep what was chosen, and show each role only what it may use."""

import csv

import pytest

from evidence import acts
from tests import factories as make
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db
LIST = "/admin/evidence/record/"


def test_two_ticked_stages_survive_a_search_and_a_visit_to_a_record(editor_client):
    for stage in ("pilot", "deployment", "forecast"):
        make.draft(f"Robots, {stage}", stage=stage)
    page = editor_client.get(f"{LIST}?stage=pilot&stage=deployment")

    carried = {each["name"]: each["value"] for each in soup(page).select("#changelist-search input[type=hidden]")}
    searched = editor_client.get(LIST, {**carried, "q": "robots"})
    form = Form(editor_client, soup(searched).select_one("#result_list th a[href*=change]")["href"])
    form.url = form.response.wsgi_request.path + form.url if form.url.startswith("?") else form.url
    returned = form.press()

    assert searched.context["cl"].result_count == returned.context["cl"].result_count == 2
    download = editor_client.get(soup(returned).select_one("a[href*=export]")["href"])
    rows = csv.DictReader(b"".join(download.streaming_content).decode("utf-8-sig").splitlines())
    assert {row["stage"] for row in rows} == {"pilot", "deployment"}


@pytest.mark.parametrize("typed", ["cafe", "CAFÉ", "café"])
def test_search_and_autocomplete_ignore_accents_and_case(editor_client, typed):
    make.draft("Café robots", occupations=[make.occupation("Café worker")], source=make.source(title="The Café"))
    make.draft("Other 100%")
    for model in ("evidence/record", "evidence/source", "occupations/occupation"):
        assert editor_client.get(f"/admin/{model}/", {"q": typed}).context["cl"].result_count == 1
    field = {"app_label": "evidence", "model_name": "record", "field_name": "occupations"}
    assert len(editor_client.get("/admin/autocomplete/", {**field, "term": typed}).json()["results"]) == 1


@pytest.mark.parametrize(("role", "sees"), [("Staff", False), ("Contributor", False), ("Editor", True)])
def test_only_those_who_can_close_a_report_see_the_readers_address(role, sees):
    report = acts.receive_report(edition=make.published(), text="Wrong.", contact="me@example.org", sender="x")
    page = words(make.signed_in(make.user(role)).get(f"/admin/evidence/report/{report.pk}/change/"))
    assert "Wrong." in page
    assert ("me@example.org" in page) == sees
