from datetime import UTC, datetime

import time_machine

from evidence import acts, public
from tests import factories as make


def weight(task, moment=None):
    job = public.read_occupations([task.occupation_id], moment)[task.occupation_id]
    return public.read_weights(job.tasks, moment)[task.pk]


def test_the_phrase_tells_an_old_claim_from_a_trial(vocabulary):
    task = make.task()
    claim = make.published(tasks=[task], event_date="2012", interested_party="Acme sells it.", design="self-report")
    trial = make.published(tasks=[task], event_date="2019", event_end="2021", design="randomised")
    second = make.published(tasks=[task], event_date="2020", design="randomised", interested_party="None known.")
    recent = make.published(tasks=[task], event_date="2024")
    context = make.published(tasks=[task], event_date="2025", stage="pilot", design="randomised")

    for cited, phrase, best in [
        ([claim], "One record, self-reported, with an interested party, 2012", claim),
        ([recent, context], "One record, 2024", recent),
        ([claim, recent], "Two sources, one self-reported, one with an interested party, the newest from 2024", recent),
        ([trial, second], "Two sources, both randomised trials, the newest from 2021", trial),
        ([recent, trial, second], "Three sources, two randomised trials, the newest from 2024", trial),
    ]:
        make.judgement(task, cites=cited)
        assert (str(weight(task)), weight(task).best_id) == (phrase, best.pk)


def test_a_document_counts_once_and_so_does_a_record(vocabulary):
    task, paper, story = make.task(), make.source(), make.source()
    record = make.draft(tasks=[task], source=paper)
    by = make.author()
    record.citations.create(source=story, tier="secondary", verified_by=by, verified_on="2025-01-01", read="All")
    acts.publish(edition=(both := acts.submit(record=record, by=by)), by=by)
    others = [make.published(tasks=[task], source=each) for each in (paper, story)]

    make.judgement(task, cites=[both])
    assert str(weight(task)) == "One record, 2024"
    make.judgement(task, cites=[*others, both])
    assert str(weight(task)) == "Three records from one source, the newest from 2024"


def test_an_inference_cites_nothing_and_only_published_records_are_against(vocabulary):
    task = make.task()
    make.judgement(task)
    make.published(tasks=[task]), make.published(tasks={task: "mixed"}), make.submitted(tasks={task: "against"})
    assert (str(weight(task)), weight(task).best_id) == ("It cites no record", None)

    make.published(tasks={task: "against"}), make.published(tasks={task: "augmentation"}, stage="pilot")
    assert str(weight(task)) == "It cites no record; two records against"


def test_it_follows_what_falls_and_an_earlier_day_keeps_its_own(client, vocabulary):
    def on(day):
        return time_machine.travel(datetime(2025, 3, day, 12, tzinfo=UTC))

    with on(1):
        task, source = make.task(of=make.occupation("Clerk")), make.source()
        first, second = (make.published(tasks=[task], event_date=year) for year in ("2020", "2021"))
        make.judgement(task, cites=[first, second, make.published(tasks=[task], event_date="2022", source=source)])
    with on(2):
        acts.retract_source(source=source, by=make.author(), note="Withdrawn.")
    with on(3):
        reversal = make.published(tasks={task: "against"}, follows=second.record, relation="reverses")
    with on(4):
        make.revised(first.record, design="survey", event_date="2019")
    with on(5):
        acts.retract(record=first.record, by=make.author(), note="Wrong.")
    with on(6):
        acts.retract(record=reversal.record, by=make.author(), note="Wrong too.")

    days = [client.get(f"/api/v1/occupations/clerk/?as_of=2025-03-0{day}").json() for day in range(1, 7)]

    assert [each["tasks"][0]["judgement"]["weight"] for each in days] == [
        "Three sources, the newest from 2022",
        "Two sources, the newest from 2021",
        "One record, 2020; one record against",
        "One record, a survey, 2019; one record against",
        "No record that it cites still stands; one record against",
        "One record, 2021",
    ]
    assert str(weight(task)) == "One record, 2021"
