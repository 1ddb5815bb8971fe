import pytest
from bs4 import BeautifulSoup

from evidence import acts
from tests import factories as make

pytestmark = pytest.mark.django_db


def test_a_shared_link_to_a_note_says_that_it_is_under_review(client):
    edition = make.published()
    make.note("Are jobs going?", cites=[edition])

    def description():
        page = BeautifulSoup(client.get("/notes/are-jobs-going/").text, "html.parser")
        return page.select_one("meta[name=description]")["content"]

    assert description() == "In a few places."
    acts.retract(record=edition.record, by=make.person(), note="It was wrong.")
    assert description() == "Under review. In a few places."
