"""A measure's number, unit and interval: worked out from its value, and open to correction."""

import json

import pytest

from evidence import acts
from evidence.models import Edition, Measure, Record
from tests import factories as make
from tests.evidence.admin.pages import form_url
from tests.forms import Form, words
from tests.volo.api.test_proposals import CITATION, PROPOSAL, post
from tests.volo.exports.parsing import body, bundle_tables, csv_rows

pytestmark = pytest.mark.django_db
FIGURES = ("number", "unit", "low", "high")


def figures(client, slug):
    measures = client.get(f"/api/v1/records/{slug}/").json()["citations"][0]["measures"]
    return [tuple(measure[name] for name in FIGURES) for measure in measures]


def propose(token, **measure):
    make.task("Writing notes", of=make.occupation("Nurse"))
    citation = CITATION | {"measures": [{"of": "notes", "where": "page 2", **measure}]}
    return post(token.secret, PROPOSAL | {"citations": [citation]})


def test_every_format_works_them_out_from_the_value(client):
    make.published(slug="r", measures=[{"value": "fell 4.5%", "series": "s"}, "10–20 hours", "over 300"])

    assert figures(client, "r") == [(-4.5, "percent", None, None), (None, "hours", 10, 20), (None,) * 4]
    [row] = csv_rows(body(client.get("/records.csv")))
    assert [each.get("number") for each in json.loads(row["measures"])] == [-4.5, None, None]
    rows = bundle_tables(body(client.get("/data/register.zip")))["measures"]
    assert [[row[name] for name in FIGURES] for row in rows[:2]] == [
        ["-4.5", "percent", "", ""],
        ["", "hours", "10", "20"],
    ]
    [point] = csv_rows(body(client.get("/series/s.csv")))
    assert [point[name] for name in FIGURES] == ["-4.5", "percent", "", ""]


def test_an_editor_corrects_them_and_a_new_value_cannot_keep_the_old_number(editor_client, editor):
    record = make.draft(slug="r", measures=["21%"])
    Form(editor_client, form_url(record)).fill(**{"measures-0-number": -21, "measures-0-low": -25}).press()

    refused = Form(editor_client, form_url(record)).fill(**{"measures-0-value": "12%"}).press()

    assert "“12%” does not give -21" in words(refused, ".errorlist")
    assert Measure.objects.values_list("value", *FIGURES).get() == ("21%", -21, "", -25, None)


def test_a_program_may_send_back_what_it_read_and_that_pins_nothing(client, token):
    assert propose(token, value="41%", number=41, unit="percent", low=None, high=None).status_code == 201
    assert Measure.objects.values_list(*FIGURES).get() == (None, "", None, None)


def test_a_proposed_interval_reaches_readers(client, token, editor):
    propose(token, value="700", unit=None, low=650, high=750.5)
    acts.publish(edition=Edition.objects.get(), by=editor)

    assert figures(client, Record.objects.get().slug) == [(700, None, 650, 750.5)]


@pytest.mark.parametrize(
    ("sent", "field"),
    [({"number": 14}, "number"), ({"low": 9, "high": 2}, "high"), ({"low": "nan"}, "low"), ({"high": "x"}, "high")],
)
def test_figures_that_cannot_be_right_are_refused_by_name(token, sent, field):
    refused = propose(token, value="41%", **sent)

    assert refused.status_code == 400
    assert field in refused.text
    assert not Record.objects.exists()
