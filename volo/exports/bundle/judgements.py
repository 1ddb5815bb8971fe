"""The bundle's tables about judgements, as readers could know them at one moment."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from evidence.models import (
    Answer,
    AnswerFlag,
    Basis,
    Cause,
    Change,
    Direction,
    EmptySearch,
    Ground,
    Judgement,
    ReviewFlag,
)
from evidence.public.credits import ANSWERS, JUDGEMENTS
from volo.exports.bundle.columns import Column, Table, link, unless_later
from volo.exports.bundle.credits import review_columns, writers_table


def judgement_tables(moment: datetime) -> list[Table]:
    judgements = Judgement.objects.filter(made_at__lte=moment)
    flags = ReviewFlag.objects.filter(raised_at__lte=moment)
    since = judgements.flagged_since(moment)
    approved_by, unreviewed = review_columns(JUDGEMENTS, moment)
    return [
        Table(
            "judgements",
            "Every judgement ever made on a task. Each was in force from made_at until replaced_at.",
            judgements,
            [
                Column("judgement_id", "integer", "The judgement.", "pk"),
                link("task_id", "tasks"),
                Column("direction", "string", "Which way the task is moving.", choices=Direction),
                Column(
                    "basis",
                    "string",
                    "An inference is the editors’ own reasoning, and cites no evidence.",
                    choices=Basis,
                ),
                Column("made_at", "datetime", "When it was made and published."),
                Column(
                    "replaced_at",
                    "datetime",
                    "When the next took over. Empty while it is in force.",
                    unless_later("replaced_at", moment),
                ),
                Column("under_review_since", "datetime", "When its evidence first changed under it.", since),
                Column("reason", "string", "Why."),
                Column("would_change", "string", "The evidence that would change it."),
                Column("withdrawal_reason", "string", "Why the evidence of the one before was withdrawn."),
                link("author", "contributors", "Who made it."),
                link("previous_id", "judgements", "The judgement that it replaced."),
                Column("limits", "string", "What it does not establish."),
                approved_by,
                _stated("judgement", "an inference draws on every record of its task"),
                unreviewed,
            ],
        ),
        writers_table("judgement_writers", link("judgement_id", "judgements"), judgements, JUDGEMENTS),
        Table(
            "grounds",
            "The editions that each judgement cites.",
            Ground.objects.filter(judgement__in=judgements),
            [
                link("judgement_id", "judgements"),
                link("edition_id", "editions"),
                Column("stood", "boolean", "False for a record cited as context, which could not carry the judgement."),
            ],
            key_length=2,
        ),
        _draws_on("judgement", Judgement.draws_on.through.objects.filter(judgement__in=judgements)),
        _flags("review_flags", "What put a judgement under review.", "judgement", flags),
        Table(
            "empty_searches",
            "Searches for evidence on a task that found none, which is not the same as nobody having looked.",
            EmptySearch.objects.filter(noted_at__lte=moment),
            [
                Column("search_id", "integer", "The search.", "pk"),
                link("task_id", "tasks"),
                Column("searched_on", "date", "When the editor looked."),
                Column("note", "string", "Where they looked."),
                link("by", "contributors", "Who looked."),
                Column("noted_at", "datetime", "When the register published that."),
            ],
        ),
        Table(
            "changes",
            "The public log: later editions, retractions, notices and judgements.",
            Change.objects.filter(at__lte=moment),
            [
                Column("change_id", "integer", "The change.", "pk"),
                Column("kind", "string", "What changed.", choices=Change.Kind),
                Column("at", "datetime", "When."),
                link("edition_id", "editions", "The edition, for a change to a record."),
                link("judgement_id", "judgements", "The judgement, for a change to a task."),
                link("by", "contributors", "Who made the change."),
                Column("note", "string", "The public note or reason."),
                link("note_version_id", "notes", "The version, for a change to a note."),
            ],
        ),
        *_answer_tables(moment),
    ]


def _answer_tables(moment: datetime) -> list[Table]:
    answers = Answer.objects.filter(made_at__lte=moment)
    flags = AnswerFlag.objects.filter(raised_at__lte=moment)
    approved_by, unreviewed = review_columns(ANSWERS, moment)
    return [
        Table(
            "answers",
            "Every answer ever given on what is happening to an occupation. Quote only one that is shown.",
            answers,
            [
                Column("answer_id", "integer", "The answer.", "pk"),
                link("occupation_id", "occupations"),
                Column("answer", "string", "What is happening to the job.", "text"),
                Column("check", "string", "What a reader can check in their own work.", "to_check"),
                Column("made_at", "datetime", "When it was published."),
                Column("replaced_at", "datetime", "When the next took over.", unless_later("replaced_at", moment)),
                Column(
                    "shown",
                    "boolean",
                    "False once it is replaced, or a judgement or record has changed under it.",
                    Exists(Answer.objects.shown(moment).filter(pk=OuterRef("pk"))),
                ),
                link("author", "contributors", "Who wrote it."),
                approved_by,
                _stated("answer", "it draws on every record of its occupation"),
                unreviewed,
            ],
        ),
        writers_table("answer_writers", link("answer_id", "answers"), answers, ANSWERS),
        _draws_on("answer", Answer.draws_on.through.objects.filter(answer__in=answers)),
        _flags("answer_flags", "What befell a record, and made an answer give way.", "answer", flags),
    ]


def _stated(subject: str, default: str) -> Column:
    return Column(
        "draws_on_stated", "boolean", f"Whether {subject}_draws_on.csv has all that it draws on. If not, {default}."
    )


def _draws_on(subject: str, links: QuerySet[Any]) -> Table:
    return Table(
        f"{subject}_draws_on",
        f"The records that each {subject} says it draws on. Drawing on one is not citing it as evidence.",
        links,
        [link(f"{subject}_id", f"{subject}s"), link("record_id", "records")],
        key_length=2,
    )


def _flags(name: str, description: str, subject: str, flags: QuerySet[Any]) -> Table:
    return Table(
        name,
        description,
        flags,
        [
            Column("flag_id", "integer", "The flag.", "pk"),
            link(f"{subject}_id", f"{subject}s"),
            link("record_id", "records", "The record that changed."),
            Column("cause", "string", "What happened to it.", choices=Cause),
            Column("raised_at", "datetime", "When."),
        ],
    )
