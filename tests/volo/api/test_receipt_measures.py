"""What a program is told of its numbers (rules 17 and 19)."""

import pytest
from django.test import Client

from evidence import acts
from evidence.models import Record, Source
from tests import factories as make
from tests.volo.api.test_proposals import CITATION, PROPOSAL, post

MEASURES = [
    {"value": "41%", "of": "notes drafted", "where": "page 2", "quote": "drafted 41 percent", "lookup": "found"},
    {"value": 14, "of": "wards", "where": "page 2"},
]


@pytest.fixture
def content(vocabulary):
    make.task("Writing notes", of=make.occupation("Nurse"))
    return PROPOSAL | {"means": "It saved $5m.", "citations": [CITATION | {"measures": MEASURES}]}


def again(receipt, token):
    return Client().get(receipt["url"], headers={"Authorization": f"Bearer {token.secret}"}).json()


def told(receipt):
    return [(each["value"], each["lookup"], each["passage"]) for each in receipt["measures"]]


def test_a_receipt_follows_the_fetched_copy_and_never_an_upload_or_an_editors_amendment(token, content):
    receipt, source = post(token.secret, content).json(), Source.objects.get()
    before = again(receipt, token)
    assert told(receipt) == [("41%", "no-copy", None), ("14", "no-copy", None)]

    make.copy(source, "In private, 14 wards drafted 41 percent and saved $5m.", origin="uploaded")
    make.copy(source, "In private, 14 wards.", origin="pasted")
    assert again(receipt, token) == before

    make.copy(source, pages=["Contents", "Software drafted 41 percent of notes."])
    make.copy(source, "Later, in private, 14 wards saved $5m.", origin="uploaded")
    Record.objects.get().measures.filter(value="14").update(value="15")
    receipt = again(receipt, token)
    assert told(receipt) == [("41%", "found", "Software drafted 41 percent of notes."), ("14", "not-found", None)]
    first = receipt["measures"][0]
    assert (first["page"], first["holds_quote"], first["source_id"]) == (2, True, source.pk)
    assert receipt["warnings"] == [
        "The measure “14” is not found in its source’s copy.",
        "“What this means” gives “$5m”, which no copy of a source holds.",
    ]


def test_a_source_on_file_answers_at_once_and_so_does_a_correction(token, content):
    source = acts.add_source(source=Source(**CITATION["source"]))
    make.copy(source, "There were 14 wards.")
    expected = [("41%", "not-found", None), ("14", "found", "There were 14 wards.")]
    assert told(post(token.secret, content).json()) == expected
    assert told(post(token.secret, content | {"corrects": make.published().slug}).json()) == expected


def test_a_document_that_an_editor_has_put_in_its_place_is_private(token, content):
    receipt, source = post(token.secret, content).json(), Source.objects.get()
    source.url = "https://example.org/under-embargo"
    make.copy(acts.save_source(source=source, by=make.author()), "In private, 14 wards drafted 41 percent.")
    assert told(again(receipt, token)) == [("41%", "no-copy", None), ("14", "no-copy", None)]
