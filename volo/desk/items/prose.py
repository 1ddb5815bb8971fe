"""Judgements, answers and notes: what befell the records beneath them, and whether they still hold."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils.formats import date_format

from common.addresses import path_of
from common.seen import stamp
from evidence import acts
from evidence.acts.judging import evidence_on
from evidence.acts.notes import Wording, missing_from_note
from evidence.admin.assessments.addresses import start_url
from evidence.admin.judgements import judging_url
from evidence.admin.public_pages import public_content
from evidence.admin.work_queue import Choice, Item
from evidence.assessments.baseline import Baseline
from evidence.models import Answer, Cause, Change, Edition, Effect, Judgement, Note, NoteVersion, Relation
from evidence.models.newer import ANSWER, JUDGEMENT, NOTE, Prose
from occupations.models import Task
from volo.desk.items.parts import Case, Happening, link, page

RECORDS_SHOWN = 12


def task_item(case: Case, task: Task) -> Item:
    judgement, form = task.judgements.current().first(), judging_url(task.pk)
    choices = [link("Judge it", "e", form)]
    if judgement:
        reaffirm = Choice(
            "reaffirm", "Reaffirm", "a", lambda _: acts.reaffirm(judgement=judgement, by=case.by), f"Reaffirmed: {task}"
        )
        choices = [reaffirm, link("Judge it again", "e", form)]
    if case.may("add_assessmentdraft"):
        choices.append(link("Assess the whole job", "w", start_url(task.occupation)))

    def details() -> dict[str, Any]:
        if judgement:
            happened = [*_flags(judgement), *_newer(JUDGEMENT, judgement.pk, task)]
        else:
            happened = [_described(edition, "On file", task) for edition in _newest(evidence_on(task))]
        if judgement and case.tray.slug == "overdue":
            happened.insert(0, Happening(f"It was due for another look on {date_format(judgement.review_on)}"))
        return {"happened": happened, "shown": "admin/trays/judgement.html", "task": task, "judgement": judgement}

    return Item(str(task), case.tray.why, choices, seen=stamp(task), details=details)


def answer_item(case: Case, answer: Answer) -> Item:
    job = answer.occupation
    judgements = Judgement.objects.filter(task__occupation=job).select_related("task").order_by("task__order", "pk")
    confirm = Choice(
        "confirm",
        "It still holds",
        "a",
        lambda _: acts.confirm_answer(answer=answer, by=case.by),
        f"Confirmed: the answer for {job}",
    )

    def moves() -> Iterator[Happening]:
        for each in judgements.moves().filter(made_at__gt=answer.made_at):
            what = f"Judged “{each.get_direction_display()}” on {date_format(each.made_at.date())}"
            yield Happening(what, each.task.title, each.task.get_absolute_url(), each.reason)

    return Item(
        str(answer),
        case.tray.why,
        [confirm, link("Rewrite it", "e", start_url(job))],
        seen=stamp([Baseline.of(job, {}).as_json(), answer.flags.count()]),
        details=lambda: {
            "happened": [*_flags(answer), *moves(), *_newer(ANSWER, answer.pk)],
            "shown": "admin/trays/answer.html",
            "answer": answer,
            "judgements": judgements.current().filter(task__retired=False),
        },
    )


def note_item(case: Case, note: Note) -> Item:
    amend, review = link("Amend", "e", page("note_change", note.pk)), page("note_publish", note.pk)
    if (live := note.versions.live().first()) is None:
        missing = missing_from_note(Wording.of(note))
        choices = [link("Review and publish", "a", review)] if case.may("publish_note") and not missing else []
        choices += [amend, *([link("Delete", "d", page("note_delete", note.pk))] if case.may("delete_note") else [])]
        shown = {"missing": missing, "frame": page("note_preview", note.pk)}
        return Item(str(note), case.tray.why, choices, details=lambda: shown)
    main = Choice(
        "confirm", "It still holds", "a", lambda _: acts.confirm_note(note=note, by=case.by), f"Confirmed: {live}"
    )
    if live.flags.exists():
        main = link("Publish it again", "a", review)
    newer = Edition.objects.filter(pk__in=NOTE.newer_than(live.pk)).order_by("pk")
    return Item(
        str(live),
        case.tray.why,
        [main, amend, link("Retract", "r", page("note_retract", note.pk))],
        seen=stamp([live.pk, list(newer.values_list("pk"))]),
        details=lambda: {
            "happened": [*_flags(live), *_newer(NOTE, live.pk)],
            "content": public_content(case.request, live.get_absolute_url()),
        },
    )


def _flags(prose: Judgement | Answer | NoteVersion) -> Iterator[Happening]:
    """Each with what readers were told of it at the time."""
    for flag in prose.flags.select_related("record"):
        editions = flag.record.editions
        told = Change.objects.filter(edition__in=editions.all(), at=flag.raised_at).first()
        if edition := editions.last_published():
            what = f"{flag}, on {date_format(flag.raised_at.date())}"
            yield Happening(what, edition, edition.get_absolute_url(), told.note if told else "")
        if flag.cause == Cause.REVERSED:
            reversals = flag.record.followers.live().filter(relation=Relation.REVERSES)
            yield from (_described(each, "The reversal") for each in _newest(reversals))


def _newer(kind: Prose, pk: int, task: Task | None = None) -> Iterator[Happening]:
    editions = Edition.objects.filter(pk__in=kind.newer_than(pk))
    yield from (_described(edition, "A newer record", task) for edition in _newest(editions))
    if (count := editions.count()) > RECORDS_SHOWN:
        yield Happening("There are more", f"All {count:,}", f"{path_of('records')}?newer_than={kind.name}-{pk}")


def _newest(editions: QuerySet[Edition]) -> QuerySet[Edition]:
    return editions.select_related("stage", "follows").distinct().order_by("-published_at", "-pk")[:RECORDS_SHOWN]


def _described(edition: Edition, what: str, task: Task | None = None) -> Happening:
    facts = [what, str(edition.stage), edition.event_date.label]
    if task and (bearing := edition.bearings.filter(task=task).first()):
        facts.append(str(Effect(bearing.effect).label))
    elif edition.follows and (earlier := edition.follows.editions.last_published()):
        facts.append(f"It {edition.relation} “{earlier}”")
    return Happening(" · ".join(facts), edition, edition.get_absolute_url(), edition.means)
