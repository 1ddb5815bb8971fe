import pytest
from django.core.exceptions import ValidationError

from common.seen import stamp
from evidence import acts
from evidence.models import Answer, AssessmentDraft, Judgement
from occupations.models import Entry, Occupation, Statement, Task
from occupations.models.task import link_awaited_statements
from tests import factories as make
from tests.evidence.assessments.drafts import assessed, entry, hygienist, judging, proposed, publish

pytestmark = pytest.mark.django_db


def refusal(content):
    with pytest.raises(ValidationError) as refused:
        proposed(content)
    return refused.value.message_dict


def with_task(**task):
    return hygienist(tasks=[hygienist()["tasks"][0] | task])


def test_nothing_exists_until_a_person_publishes_it():
    draft, editor = proposed(), make.person()
    assert not Occupation.objects.exists()
    with pytest.raises(ValidationError, match="Only a person"):
        publish(draft, by=make.author())

    occupation = publish(draft, by=editor)

    assert (occupation.group, occupation.onet_code.code, draft.status) == ("29", "29-1292.00", "published")
    signed = [*Judgement.objects.all(), Answer.objects.shown().get()]
    assert [(each.drafters, each.approved_by) for each in signed] == [([make.author()], editor)] * 3


def test_a_retry_finds_the_same_draft_unless_it_was_withdrawn():
    draft = proposed()
    assert acts.propose_assessment(content=hygienist(), by=make.author()) == (draft, False)
    assert proposed(by=make.person()) != draft

    acts.withdraw(draft, by=make.author())
    assert proposed() != draft


def test_what_is_left_out_stays_as_it_is():
    occupation = assessed()
    untouched = Judgement.objects.get(task__slug="clean-teeth")

    assessed(judging(limits="One clinic."))

    changed = Judgement.objects.current().get(task__slug="keep-charts")
    assert (changed.reason, changed.limits) == ("It is dictation.", "One clinic.")
    assert Judgement.objects.current().get(task__slug="clean-teeth") == untouched
    assert [task.slug for task in occupation.tasks.all()] == ["clean-teeth", "keep-charts"]
    assert (occupation.history.count(), Task.history.count(), Answer.objects.shown().count()) == (1, 2, 1)


def test_listing_every_task_sets_their_order():
    occupation = assessed()
    assessed({"slug": occupation.slug, "tasks": [{"title": "keeping charts"}, {"slug": "clean-teeth"}]})
    assert [task.slug for task in occupation.tasks.all()] == ["keep-charts", "clean-teeth"]


def test_only_the_revision_that_was_shown_is_published():
    draft, editor = proposed(), make.person()
    seen = stamp(draft)
    acts.send_back(draft, by=editor, note="Plainer, please.")
    acts.revise_assessment(draft=draft, content=hygienist(summary="Unseen."), by=make.author())
    assert (draft.status, draft.note) == ("waiting", "Plainer, please.")

    with pytest.raises(ValidationError, match="has just changed"):
        acts.publish_assessment(draft=draft, seen=seen, by=editor)


def test_only_an_editor_who_changes_the_words_is_a_writer():
    draft, ann, bob = proposed(), make.person(), make.person()
    acts.amend_assessment(draft=draft, content=hygienist(), by=bob)
    assert draft.latest.number == 1
    acts.amend_assessment(draft=draft, content=hygienist(summary="Plainer."), by=ann)
    assert draft.latest.number == 2
    with pytest.raises(ValidationError, match="An editor is amending"):
        acts.revise_assessment(draft=draft, content=hygienist(), by=make.author())
    with pytest.raises(ValidationError, match="Only whoever proposed"):
        acts.withdraw(draft, by=ann)

    publish(draft, by=bob)

    assert Judgement.objects.first().drafters == [make.author(), ann]


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        (lambda task, cited: make.judgement(task, "new"), "Keeping charts: direction"),
        (lambda task, cited: Occupation.objects.update(summary="Reworded."), "Summary"),
        (lambda task, cited: make.revised(cited.record, means="Less."), "“Charts” has a new edition"),
        (lambda task, cited: acts.retract(record=cited.record, by=make.person(), note="No."), "was retracted"),
        (lambda task, cited: make.published("Later", tasks=[task]), "“Later” is newly on file"),
    ],
)
def test_a_draft_says_what_changed_meanwhile_and_overwrites_nothing(meanwhile, said):
    task = assessed().tasks.get(slug="keep-charts")
    cited = make.published("Charts", tasks=[task])
    draft = proposed(judging(cites=[cited.slug]))
    meanwhile(task, cited)

    with pytest.raises(ValidationError, match=said):
        publish(draft)
    assert not Judgement.objects.filter(basis="evidenced").exists()


def test_a_draft_is_held_to_rule_4():
    task = assessed().tasks.get(slug="keep-charts")
    demo, real = make.published(stage="capability", tasks=[task]), make.published(tasks=[task])
    unpublished = make.draft("Secret", tasks=[task])

    assert "cannot carry" in refusal(judging(cites=[demo.slug]))["tasks.0.judgement.cites"][0]
    assert refusal(judging(cites=[unpublished.slug])) == {
        "tasks.0.judgement.cites": ["There is no live record “secret”."]
    }
    assessed(judging(cites=[real.slug]))
    assert list(refusal(judging(cites=[]))) == ["tasks.0.judgement.withdrawal_reason"]


def test_a_move_makes_the_answer_give_way_unless_the_draft_gives_it_again():
    assessed()
    assessed(judging(direction="augmented") | {"answer": hygienist()["answer"]})
    assert Answer.objects.shown().exists()
    assessed(judging(direction="new"))
    assert not Answer.objects.shown().exists()


@pytest.mark.parametrize(
    ("content", "field"),
    [
        (hygienist(titel="x"), "titel"),
        (hygienist(title=""), "title"),
        (hygienist(title="x" * 201), "title"),
        (hygienist(title="a\0b"), "title"),
        (hygienist(title=["x"]), "title"),
        (hygienist(group="99"), "group"),
        (hygienist(onet_code="Nov-11"), "onet_code"),
        (hygienist(answer=""), "answer"),
        (hygienist(tasks=[]), "tasks"),
        (hygienist(tasks=[7] * 10_000), "tasks"),
        (hygienist(tasks=[7]), "tasks.0"),
        (hygienist(job_titles=[None] * 10_000), "job_titles"),
        (hygienist(job_titles="Hygienist"), "job_titles"),
        (hygienist(tasks=hygienist()["tasks"][:1] * 2), "tasks.1.slug"),
        (with_task(statements=[1, 10**30]), "tasks.0.statements.1"),
        (with_task(description=" "), "tasks.0.description"),
        (with_task(judgement={"direction": "up"}), "tasks.0.judgement.direction"),
        (with_task(judgement={"direction": "new", "reason": "Why."}), "tasks.0.judgement.would_change"),
    ],
)
def test_a_fault_is_named_by_its_field(content, field):
    assert list(refusal(content)) == [field]
    assert not AssessmentDraft.objects.exists()


def test_a_new_or_retitled_task_cannot_repeat_a_title():
    assessed()
    for task in ({"slug": "clean-teeth"}, {"slug": "another", "description": "More."}):
        content = {"slug": "dental-hygienist", "tasks": [task | {"title": "keeping  CHARTS"}]}
        assert "already a task" in refusal(content)["tasks.0.title"][0]


def test_a_code_names_a_catalogue_entry_which_keeps_its_old_address():
    page = entry()
    assert list(refusal(with_task(statements=[1, 99]))) == ["tasks.0.statements"]
    assert list(refusal(hygienist(onet_code="29-9999.00"))) == ["onet_code"]

    occupation = assessed(with_task(statements=[1]))

    assert (occupation, occupation.slug, Entry.objects.get().occupation) == (page, "dental-hygienist", page)
    assert occupation.slugs.count() == 2
    assert list(refusal(hygienist(slug="rival"))) == ["onet_code"]


def test_statements_link_up_when_the_catalogue_comes_later():
    task = assessed(with_task(statements=[1, 99])).tasks.get()
    entry()
    link_awaited_statements()
    assert list(task.statements.all()) == [Statement.objects.get(pk=1)]
