"""A person's token has their rights, and a model's has a Contributor's."""

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from evidence import acts
from evidence.models import AssessmentDraft, Edition, Record, Token
from tests import factories as make
from tests.evidence.assessments.drafts import hygienist
from tests.volo.api.test_proposals import PROPOSAL, URL
from tests.volo.exports.parsing import with_client
from volo.mcp.server import build

JSON = "application/json"


@pytest.fixture(autouse=True)
def _nurse(vocabulary):
    make.task("Writing notes", of=make.occupation("Nurse"))


def secret_of(contributor):
    acts.issue_token(token=(token := Token(contributor=contributor, label="Night shift")), by=make.author())
    return token.secret


def program_of(contributor):
    return Client(headers={"Authorization": f"Bearer {secret_of(contributor)}"})


@pytest.mark.parametrize(("role", "reading"), [("Staff", 200), (None, 403)])
def test_a_token_loses_what_its_owner_loses(role, reading):
    person = make.person("Contributor")
    program, sent = program_of(person), {URL: PROPOSAL, f"{URL}assessments/": hygienist()}
    receipts = {url: program.post(url, body, JSON).json() for url, body in sent.items()}
    correction = PROPOSAL | {"corrects": make.published().slug}

    person.user.groups.set(Group.objects.filter(name=role))

    refused = [program.post(URL, correction, JSON)]
    for url, body in sent.items():
        own = receipts[url]["url"]
        refused += [program.post(url, body, JSON), program.put(own, body, JSON), program.delete(own)]
        assert program.get(own).status_code == reading
    assert {(each.status_code, "role" in each.json()["detail"]) for each in refused} == {(403, True)}
    assert {program.get(URL + path).status_code for path in ("", "queue/", "sources/?q=report")} == {reading}
    assert (Edition.objects.pending().count(), AssessmentDraft.objects.waiting().count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("role", "writes", "reads"), [("Contributor", 1, True), ("Staff", 0, True), (None, 0, False)])
def test_an_assistant_has_the_same_rights(role, writes, reads):
    person = make.person("Staff")
    person.user.groups.set(Group.objects.filter(name=role))

    async def work(client):
        for kind, content in ("record", PROPOSAL), ("assessment", hygienist()):
            answer = await client.call_tool(f"propose_{kind}", {kind: content})
            assert (answer.is_error and "role" in answer.content[0].text) == (not writes)
        assert (await client.call_tool("list_queue", {})).is_error != reads

    with_client(build(secret_of(person)), work)

    assert Record.objects.count() == AssessmentDraft.objects.count() == writes


@pytest.mark.parametrize("role", ["Staff", "Editor", "Managing editor"])
def test_only_those_who_manage_tokens_see_their_labels(role):
    program, staff = program_of(make.author()), make.signed_in(make.user(role))
    program.post(URL, PROPOSAL, JSON)
    program.post(f"{URL}assessments/", hygienist(), JSON)

    history = staff.get(f"/admin/evidence/record/{Record.objects.get().pk}/history/")
    draft = staff.get(f"/admin/evidence/assessmentdraft/{AssessmentDraft.objects.get().pk}/change/", follow=True)

    assert "Proposed through the API" in history.text
    assert "Drafted by Test model" in draft.text
    assert {"Night shift" in page.text for page in (history, draft)} == {role == "Managing editor"}
