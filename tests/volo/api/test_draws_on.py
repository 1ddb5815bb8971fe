"""A program says what its prose draws on, and programs are told when that falls."""

import pytest

from evidence import acts
from evidence.models import AssessmentDraft
from tests import factories as make
from tests.evidence.assessments.drafts import publish
from tests.evidence.assessments.test_draws_on import ANSWER, prose
from tests.volo.api.test_proposal_loop import URL, Program
from tests.volo.exports.parsing import ask


@pytest.mark.django_db(transaction=True)
def test_from_a_proposal_to_an_assistants_answer():
    def told():
        job = ask("get_occupation", slug="writer").structured_content
        judgement = job["tasks"][0]["judgement"]
        return job["answer"], job["draws_on"], judgement["draws_on"], [f["record"] for f in judgement["review_flags"]]

    study = make.published(slug="study", tasks=[make.task(slug="copy", of=make.occupation("Writer"))]).record
    program = Program()
    for wrong in ("study", ["no-such-record"], [None]):
        assert "draws_on" in str(program("POST", f"{URL}assessments/", prose(draws_on=wrong), [400]))
    program("POST", f"{URL}assessments/", prose(draws_on=["study"]))
    publish(AssessmentDraft.objects.get())
    assert told() == (ANSWER, ["study"], ["study"], [])

    acts.retract(record=study, by=make.person(), note="Wrong.")

    assert told() == (None, None, ["study"], ["study"])
