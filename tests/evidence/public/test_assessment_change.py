"""The answer to “Does it change the assessment?”, where a reader finds it."""

import pytest

from evidence import acts
from tests import factories as make
from tests.forms import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def task():
    return make.task("Stowing")


@pytest.fixture
def read(client):
    return lambda edition: words(client.get(edition.get_absolute_url()))


def test_a_stage_that_cannot_move_leaves_the_linked_judgements_standing(task, read):
    edition = make.published(stage="pilot", tasks=[task, make.task()])
    make.judgement(task)
    assert "Pilot evidence cannot move a judgement on its own, and the 1 linked judgement stands." in read(edition)


def test_publishing_alone_moves_nothing(task, read):
    before = make.judgement(task, "human-led")
    edition = make.published(tasks=[task])
    assert "could move a judgement, and no editor has moved one on it" in read(edition)
    assert task.judgements.get() == before


def test_a_record_with_no_task_says_so(read):
    assert "It bears on no single task" in read(make.published())


def test_a_move_says_from_what_to_what_and_why(task, read):
    make.judgement(task, "human-led")
    edition, context = make.published(tasks=[task]), make.published(stage="forecast", tasks=[task])
    make.judgement(task, cites=[edition, context], reason="Robots do it now.")

    assert "from Still human-led (≈ Platform inference) to Automating (Evidenced). Why: Robots do it now." in read(
        edition
    )
    assert "Forecast evidence cannot move a judgement" in read(context)


def test_further_evidence_only_confirms(task, read):
    first, second = make.published(tasks=[task]), make.published(tasks=[task])
    make.judgement(task, cites=[first])
    make.judgement(task, cites=[first, second])

    assert "it first set “Stowing”" in read(first)
    assert "confirms a judgement that was already evidenced" in read(second)


def test_a_retracted_record_moves_nothing(task, read):
    edition = make.published(tasks=[task])
    make.judgement(task, cites=[edition])
    acts.retract(record=edition.record, by=make.author(), note="Fabricated.")
    assert "This record was retracted, and counts for nothing." in read(edition)
