"""The bundle's tables about judgements, as readers could know them at one moment."""

from datetime import datetime

from django.db.models import OuterRef, Subquery

from evidence.models import (
    Basis,
    Change,
    Direction,
    EmptySearch,
    Ground,
    Judgement,
    ReviewFlag,
)
from volo.outlets.bundle.columns import Column, Table, link, unless_later


def judgement_tables(moment: datetime) -> list[Table]:
    judgements = Judgement.objects.filter(made_at__lte=moment)
    flags = ReviewFlag.objects.filter(raised_at__lte=moment)
    first_flag = flags.filter(judgement=OuterRef("pk")).order_by("raised_at").values("raised_at")[:1]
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
                Column(
                    "under_review_since", "datetime", "When its evidence first changed under it.", Subquery(first_flag)
                ),
                Column("reason", "string", "Why."),
                Column("would_change", "string", "The evidence that would change it."),
                Column("withdrawal_reason", "string", "Why the evidence of the one before was withdrawn."),
                link("author", "contributors", "Who made it."),
                link("previous_id", "judgements", "The judgement that it replaced."),
            ],
        ),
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
        Table(
            "review_flags",
            "What put a judgement under review.",
            flags,
            [
                Column("flag_id", "integer", "The flag.", "pk"),
                link("judgement_id", "judgements"),
                link("record_id", "records", "The cited record that changed."),
                Column("cause", "string", "What happened to it.", choices=ReviewFlag.Cause),
                Column("raised_at", "datetime", "When."),
            ],
        ),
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
            ],
        ),
    ]
