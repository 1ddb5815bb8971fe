"""A record on the tasks of its sender's own pending assessment, whatever then becomes of either."""

import pytest

from evidence import acts
from evidence.models import AssessmentDraft, AwaitedLink, Edition, Record
from evidence.records.review import concerns
from tests import factories as make
from tests.volo.api.test_proposal_loop import Program
from tests.volo.api.test_proposals import PROPOSAL, URL
from volo.api.proposals.examples import ASSESSMENT

pytestmark = pytest.mark.django_db
TASK = ASSESSMENT["tasks"][0]
NEW_JOB = ASSESSMENT | {"onet_code": "", "group": "29"}
NEW_TASK = {"slug": "nurse", "tasks": [TASK]}
ON_NEW_JOB = PROPOSAL | {
    "occupations": ["dental-hygienist"],
    "bearings": [{"task": "dental-hygienist/clean-teeth", "effect": "against"}],
    "findings": [{"occupation": "dental-hygienist", "text": "Little changed."}],
}
ON_NEW_TASK = PROPOSAL | {"bearings": [*PROPOSAL["bearings"], {"task": "nurse/clean-teeth", "effect": "against"}]}


@pytest.fixture
def program(vocabulary):
    make.judgement(make.task("Writing notes", of=make.occupation("Nurse", summary="Cares.", group="29")))
    return Program()


def propose(program, assessment, record):
    draft = AssessmentDraft.objects.get(pk=program("POST", f"{URL}assessments/", assessment)["id"])
    return draft, program("POST", URL, record)


def tasks_of(version):
    return sorted(each.task.reference for each in version.bearings.all())


def test_publishing_the_assessment_links_and_submits_the_record(program, editor, editor_client):
    draft, receipt = propose(program, NEW_JOB, ON_NEW_JOB)
    assert (receipt["status"], len(receipt["warnings"]), Edition.objects.count()) == ("waiting", 2, 0)
    assert PROPOSAL["headline"] in editor_client.get("/admin/evidence/record/?status=unsubmitted").text
    assert "There is no occupation" in str(Program("Other")("POST", URL, ON_NEW_JOB, expect=[400]))

    acts.amend_assessment(draft=draft, content=NEW_JOB | {"slug": "hygienist"}, by=editor)
    program("PUT", receipt["url"], ON_NEW_JOB | {"means": "Revised."})
    acts.publish_assessment(draft=draft, by=editor)
    edition = Edition.objects.pending().get()
    assert (tasks_of(edition), edition.findings.get().text) == (["hygienist/clean-teeth"], "Little changed.")
    assert (edition.means, edition.submitted_by, edition.interpreted_by) == ("Revised.", *[program.contributor] * 2)
    assert (program("GET", receipt["url"])["warnings"], AwaitedLink.objects.count()) == ([], 0)
    acts.publish(edition, by=editor)


def test_a_record_that_is_published_first_gets_its_link_as_an_update(program, editor, client):
    draft, receipt = propose(program, NEW_TASK, ON_NEW_TASK)
    first = Edition.objects.get()
    assert concerns(first) == receipt["warnings"] != []
    acts.publish(first, by=editor)
    assert "teeth" not in client.get(f"/api/v1/records/{first.slug}/").text

    # The editor looks at the draft again, as after any new record on its occupation.
    acts.amend_assessment(draft=draft, content=NEW_TASK, by=editor)
    acts.publish_assessment(draft=draft, by=editor)
    update = Edition.objects.pending().get()
    assert (update.kind, tasks_of(update)) == ("update", ["nurse/clean-teeth", "nurse/writing-notes"])
    assert tasks_of(Edition.objects.live().get()) == ["nurse/writing-notes"]


def test_an_editors_unfinished_edits_are_kept_and_not_submitted(program, editor):
    draft, _ = propose(program, NEW_TASK, ON_NEW_TASK)
    make.edit(Record.objects.get(), by=editor, means="Half a thou")
    acts.publish_assessment(draft=draft, by=editor)
    record = Record.objects.get()
    assert (record.means, len(tasks_of(record)), Edition.objects.get().means) == ("Half a thou", 2, PROPOSAL["means"])


@pytest.mark.parametrize("fate", ["declined", "published without it"])
def test_a_task_that_is_not_published_is_named_to_both_and_linked_if_it_comes_later(program, editor, fate):
    draft, receipt = propose(program, NEW_TASK, ON_NEW_TASK)
    if fate == "declined":
        acts.decline(draft, by=editor, note="No.")
    else:
        acts.amend_assessment(draft=draft, content={"slug": "nurse", "summary": "Cares for the sick."}, by=editor)
        acts.publish_assessment(draft=draft, by=editor)
    said = [f"The record is not linked to “nurse/clean-teeth”, because the assessment that had it was {fate}."]
    assert concerns(Edition.objects.get()) == program("GET", receipt["url"])["warnings"] == said
    assert "bearings" in program("PUT", receipt["url"], ON_NEW_TASK, expect=[400])

    again = program("POST", f"{URL}assessments/", NEW_TASK | {"job_titles": ["Sister"]})
    acts.publish_assessment(draft=AssessmentDraft.objects.get(pk=again["id"]), by=editor)
    assert "nurse/clean-teeth" in tasks_of(Edition.objects.pending().get())
    program("PUT", receipt["url"], ON_NEW_TASK | {"means": "Revised."})


def test_a_withdrawn_record_stays_withdrawn(program, editor):
    draft, receipt = propose(program, NEW_JOB, ON_NEW_JOB)
    program("DELETE", receipt["url"])
    acts.publish_assessment(draft=draft, by=editor)
    assert (Edition.objects.count(), tasks_of(Record.objects.get())) == (0, [])
