"""An editor has changed the working copy since a correction was offered."""

import pytest

from evidence.models import Correction, Record
from tests import factories as make
from tests.clashes import keep
from tests.evidence.admin.test_corrections import offer, page
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db


def test_accepting_keeps_the_editors_sentence_in_the_same_section(editor_client):
    live = make.published(means="It was one site. It worked.", countries=["IE"])
    correction = offer(live, means="It was four sites. It worked.", countries=("FR", "IE"))
    make.edit(live.record, means="It was one site. It worked. It was kept.", countries=["DE", "IE"])

    Form(editor_client, page(correction)).press("decision", "accept")

    record = Record.objects.get()
    assert (record.means, record.countries) == ("It was four sites. It worked. It was kept.", ("DE", "FR", "IE"))


@pytest.mark.parametrize(("side", "kept"), [("mine", "Four"), ("theirs", "Two")])
def test_a_clash_must_be_settled_before_it_is_accepted(editor_client, side, kept):
    live = make.published("One", means="One site. It worked.")
    correction = offer(live, headline="Four", means="Four sites. It worked.")
    make.edit(live.record, headline="Two", means="Two sites. It worked.")

    form = Form(editor_client, page(correction))
    first = soup(form.response).select_one("#clashes [type=radio]")["name"]
    form = Form(editor_client, form.fill(**{first: side}).press("decision", "accept"))

    assert form[first] == side
    assert "choose which to keep" in words(form.response, ".errornote")
    assert "Headline The working copy: Two The offer: Four" in words(form.response, "#clashes")
    assert "The working copy: Two sites. The offer: Four sites." in words(form.response, "#clashes")
    assert (Correction.objects.get().state, Record.objects.get().headline) == ("waiting", "Two")
    keep(form, side).press("decision", "accept")
    assert Record.objects.values_list("headline", "means").get() == (kept, f"{kept} sites. It worked.")
