"""What the lists of users and of tokens tell a managing editor."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from evidence.models import AssessmentDraft, Proposal, Token
from tests import factories as make
from tests.forms import select, words

pytestmark = pytest.mark.django_db


def test_users_in_a_cool_off_are_marked_until_it_ends(editor_client):
    def marked():
        rows = select(editor_client.get("/admin/accounts/user/"), "#result_list tbody tr")
        return {row.css_first("th").text(): mark.text() for row in rows if (mark := row.css_first(".problem"))}

    for name in "locked", "roaming":
        make.user(username=name)
        for attempt in range(5):
            address = "192.0.2.1" if name == "locked" else f"192.0.2.{attempt}"
            client = Client(REMOTE_ADDR=address, HTTP_USER_AGENT=f"Browser {attempt % 2}")
            client.post("/admin/login/", {"username": name, "password": "wrong"})

    assert marked() == {"locked": "15 min left"}
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert marked() == {}


def test_a_token_counts_its_proposals_of_every_kind(editor_client):
    token, _ = (Token.objects.create(contributor=make.author(), label=name, digest=name) for name in ("busy", "idle"))
    for number in range(2):
        Proposal.objects.create(token=token, fingerprint=str(number))
    for _ in range(3):
        AssessmentDraft.objects.create(token=token, title="Baker", proposed_by=token.contributor)

    assert words(editor_client.get("/admin/evidence/token/?o=5"), ".field-proposed") == "0 5"
