import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from evidence import acts
from evidence.models import Answer
from tests import factories as make

pytestmark = pytest.mark.django_db


@pytest.fixture
def task():
    task = make.task()
    make.judgement(task, cites=[make.published(tasks=[task])])
    acts.write_answer(occupation=task.occupation, text="It is changing.", to_check="Look.", by=make.author())
    return task


def cited(task):
    return list(task.judgements.current().get().editions.all())


@pytest.mark.parametrize(
    "change",
    [
        lambda task: make.judgement(task, "new", cites=cited(task)),
        lambda task: make.judgement(task, withdrawal_reason="Unconvincing."),
        lambda task: make.revised(cited(task)[0].record, headline="Another figure"),
        lambda task: make.judgement(make.task(of=task.occupation)),
    ],
    ids=["direction", "basis", "review", "first judgement"],
)
def test_an_answer_gives_way_until_it_is_confirmed(task, change):
    before = timezone.now()
    change(task)
    between = timezone.now()
    assert not Answer.objects.shown().exists()

    editor = make.person()
    acts.confirm_answer(answer=Answer.objects.given_way().get(), by=editor)

    shown = Answer.objects.shown().get()
    assert (shown.text, shown.drafters, shown.approved_by) == ("It is changing.", [make.author()], editor)
    assert Answer.objects.shown(before).get().approved_by is None
    assert not Answer.objects.shown(between).exists()


def test_rewording_or_another_occupation_leaves_the_answer(task):
    make.judgement(task, cites=cited(task), reason="In other words.")
    make.judgement(make.task())

    assert Answer.objects.shown().count() == 1


def test_a_model_cannot_approve(task):
    with pytest.raises(ValidationError, match="Only a person"):
        make.judgement(task, cites=cited(task), approved_by=make.author())


def test_reaffirming_credits_who_wrote_the_words(task):
    editor = make.person()

    again = acts.reaffirm(judgement=task.judgements.current().get(), by=editor)

    assert (again.drafters, again.approved_by, again.change.kind) == ([make.author()], editor, "reaffirmation")


def test_new_evidence_in_place_of_fallen_is_told_as_a_replacement(task):
    acts.retract(record=cited(task)[0].record, by=make.person(), note="Wrong.")

    made = make.judgement(task, cites=[make.published(tasks=[task])], withdrawal_reason="It was retracted.")

    assert (made.change.kind, made.withdrawal_reason) == ("replacement", "It was retracted.")
    assert made.change.note == "It was retracted.\n\nBecause of what is on file."
