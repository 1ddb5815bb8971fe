import pytest

from evidence import acts
from evidence.models import Citation
from evidence.records.review import concerns
from tests import factories as make

pytestmark = pytest.mark.django_db
STORY = "Robots now stow most of the stock at a large warehouse"


def test_a_sound_record_raises_none():
    assert concerns(make.submitted("GPT-4 drafted 41% of letters in 2024", measures=["41 per cent"])) == []


@pytest.mark.parametrize(
    ("fields", "question"),
    [
        ({"headline": "It drafted 14% of letters", "measures": ["41%"]}, "“14%”, and no measure holds"),
        ({"reported_date": "2024-02"}, "reported (February 2024) before it happened"),
        ({"event_date": "0024-03"}, "0024-03 is very long ago"),
    ],
)
def test_it_questions(fields, question):
    [concern] = concerns(make.submitted(**fields))
    assert question in concern


def test_it_questions_reversing_a_later_event():
    later = make.published(event_date="2025").record
    [concern] = concerns(make.draft(follows=later, relation="reverses"))
    assert "reverses a later event" in concern


def test_it_names_a_source_that_is_unopened_and_cannot_be_found():
    record = make.draft()
    hearsay = Citation(source=make.source(title="Hearsay", url=""), tier="secondary", opened="no")
    acts.save_draft(record=record, citations=[*record.citations.all(), hearsay], by=make.author())
    assert [each.partition("”")[2][:16] for each in concerns(record)] == [" was not opened.", " has neither an "]


def test_it_names_a_duplicate_among_drafts_but_not_to_a_proposer():
    make.draft(f"{STORY}.")
    edition = make.submitted(STORY)
    assert ["It may repeat" in each for each in concerns(edition)] == [True]
    assert concerns(edition, proposer=make.person()) == []


def test_the_same_source_stage_and_date_make_a_likely_duplicate_unless_linked():
    source = make.source()
    first = make.published("Robots arrive", source=source)
    assert "Robots arrive" in concerns(make.draft(source=source), proposer=make.person())[0]
    assert not any(
        "arrive" in each for each in concerns(make.draft(source=source, follows=first.record, relation="updates"))
    )


def test_the_history_says_that_a_number_was_published_regardless():
    edition = make.published("It drafted 14% of letters")
    assert edition.acts.get(kind="published").note == "Published although no measure holds “14%”."
