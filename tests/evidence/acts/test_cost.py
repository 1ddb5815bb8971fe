"""What the acts cost, and that leaving constraints to the database loses no refusal."""

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from evidence import acts
from evidence.models import Bearing, Citation, Record, SavedDraft, Source
from evidence.records.snapshots import Snapshot
from tests import factories as make

pytestmark = pytest.mark.django_db
# On PostgreSQL, taking the lock is a query.
LOCK = int(connection.vendor == "postgresql")


@pytest.mark.parametrize("links", [1, 10])
def test_a_record_is_published_in_a_fixed_number_of_queries(django_assert_max_num_queries, vocabulary, links):
    job, source, by = make.occupation(), make.source(), make.author()
    tasks, measures = [make.task(of=job) for _ in range(links)], [f"{number}%" for number in range(links)]
    with django_assert_max_num_queries(63 + LOCK):
        make.published(tasks=tasks, measures=measures, source=source, by=by)


def test_a_first_draft_is_kept_just_as_it_is_stored():
    task, by = make.task(), make.author()
    record = acts.create_draft(
        record=Record(headline=" Robots arrive\r\n", event_date="March 2024", countries="us, ie"),
        occupations=[task.occupation],
        citations=[Citation(source=make.source(), tier=tier) for tier in ("secondary", "primary")],
        bearings=[Bearing(task=task, effect="mixed")],
        by=by,
    )
    acts.note_edit(record=record, by=by)
    first, second = SavedDraft.objects.order_by("pk")
    assert first.content == second.content
    assert Snapshot.from_json(first.content) == Snapshot.of(Record.objects.get())


def refusal(record, **links):
    with pytest.raises(ValidationError) as refused:
        acts.save_draft(record=record, by=make.author(), **links)
    assert not Record.objects.exists()
    return refused.value.messages


def test_a_broken_constraint_is_refused_in_its_own_words():
    assert refusal(Record(headline="Robots", relation="updates")) == [
        "To link an earlier record, choose both the record and the relation."
    ]
    source = make.source()
    twice = [Citation(source=source, tier="primary") for _ in range(2)]
    assert refusal(Record(headline="Robots"), citations=twice) == [
        "Citation with this Record and Source already exists."
    ]


def test_a_faulty_field_does_not_hide_a_broken_constraint():
    assert len(refusal(Record(headline="Robots", relation="updates", event_date="soon"))) == 2


def test_a_link_to_what_has_just_been_deleted_is_refused():
    source = make.source()
    Source.objects.all().delete()
    [message] = refusal(Record(headline="Robots"), citations=[Citation(source=source, tier="primary")])
    assert message.startswith(f"source instance with id {source.pk} ")


@pytest.mark.parametrize("tasks", [1, 10])
def test_an_assessment_is_published_in_a_fixed_number_of_queries(django_assert_max_num_queries, editor, tasks):
    verdict = {"direction": "human-led", "reason": "It is done by hand.", "would_change": "A trial."}
    listed = [
        {"title": f"Task {number}", "description": "A piece of it.", "statements": [number], "judgement": verdict}
        for number in range(1, tasks + 1)
    ]
    draft, _ = acts.propose_assessment(content={"title": "Roofer", "tasks": listed}, by=editor)
    with django_assert_max_num_queries(25 + LOCK):
        acts.publish_assessment(draft=draft, by=editor)
    assert [task.order for task in draft.occupation.tasks.filter(judgements__direction="human-led")] == [
        *range(1, tasks + 1)
    ]
