"""What each card says. It travels without its page, so it carries its own cautions, and no claim that has fallen."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from evidence import public
from evidence.dates import day_label
from evidence.models import Basis, Change, ContributorKind, EditionKind
from evidence.public import OccupationReading, RecordReading
from evidence.public.credits import Credit
from evidence.public.newer import NewerRecords
from evidence.public.notes import NoteReading
from evidence.public.occupations.judgements import JudgementReading
from evidence.public.records.lists import Caution, followed_by
from volo.pages.cards.card import Card, Kind, Label
from volo.pages.summary import Summary

# More would not fit, and half an answer can claim more than the whole.
LONGEST_FINDING = 420
LONGEST_TASK_TITLE = 60


def record_card(record: RecordReading) -> Card:
    """Of the latest edition, whichever was shared."""
    if retraction := record.retraction:
        return _retracted("records", record.slug, record.id, _("This record was retracted"), retraction.at)
    assert record.stage
    cautions = [
        Caution.SOURCE_RETRACTED if any(each.retracted_at for each in record.citations) else None,
        followed_by(record.later),
        Caution.NOTICE if any(each.by for each in record.notices) else None,
    ]
    corrections = [each.published_at for each in record.history if each.kind == EditionKind.CORRECTION]
    return Card(
        kind="records",
        slug=record.slug,
        version=record.id,
        kicker=_("Record"),
        warnings=(
            *(Label(each.value[0] or "slate", str(each.value[1])) for each in cautions if each),
            *_corrected(corrections),
        ),
        title=record.headline,
        standing=Label(record.stage.colour, record.stage.name),
        weight=record.stage.definition,
        date=_(" to ").join(each.label for each in (record.event_date, record.event_end) if each),
        credit=_credit([record.credit]),
    )


def note_card(note: NoteReading) -> Card:
    """Of the latest version, whichever was shared."""
    if retraction := note.retraction:
        return _retracted("notes", note.slug, note.id, _("This note was retracted"), retraction.at)
    cited = {line.edition.record_id: line.edition.stage for section in note.sections for line in section.cites}
    stages = sorted({stage for stage in cited.values() if stage}, key=lambda stage: (stage.order, stage.id))
    corrected = _corrected([each.at for each in note.changes if each.kind == Change.Kind.CORRECTION])
    warnings: tuple[Label, ...]
    if note.under_review:
        warnings = (Label("ochre", _("Under review")),)
        finding = _("A record that this note cites has changed or fallen. An editor has yet to look at it again.")
    else:
        warnings = _outdated(note.newer_records)
        finding = note.answer if len(note.answer) <= LONGEST_FINDING else ""
    return Card(
        kind="notes",
        slug=note.slug,
        version=note.id,
        kicker=_("Note"),
        warnings=(*warnings, *corrected),
        title=note.question,
        finding=finding,
        standing=Label("ink", ngettext("Cites %d record", "Cites %d records", len(cited)) % len(cited)),
        weight=", ".join(stage.name for stage in stages),
        date=_day(note.published_at),
        credit=_credit([note.credit]),
    )


def occupation_card(job: OccupationReading) -> Card:
    tasks = [each for each in job.tasks if not each.task.retired]
    judgements = [each.judgement for each in tasks if each.judgement]
    if not judgements:
        return Card(
            kind="occupations",
            slug=job.slug,
            version=None,
            kicker=_("Occupation"),
            title=job.title,
            finding=_("Nobody has judged this job’s tasks yet. That is not a sign that it is safe."),
            standing=Label("slate", _("Not yet assessed")),
            weight=_("We judge tasks, never whole jobs, and give no risk scores."),
        )
    summary, total = Summary(tasks), len(judgements)
    answer = job.answer if job.answer and len(job.answer.text) <= LONGEST_FINDING else None
    sound = [each for each in judgements if each.basis == Basis.EVIDENCED and not each.under_review]
    review = ngettext("%d judgement under review", "%d judgements under review", summary.under_review)
    standing = ngettext(
        "%(count)d of %(total)d judgement evidenced", "%(count)d of %(total)d judgements evidenced", total
    )
    is_inferred = all(each.basis == Basis.INFERENCE for each in judgements)
    return Card(
        kind="occupations",
        slug=job.slug,
        version=tuple(each.id for each in judgements),
        kicker=_("Occupation"),
        warnings=(
            *([Label("ochre", review % summary.under_review)] if summary.under_review else []),
            *_outdated(answer.newer_records if answer else None),
        ),
        title=job.title,
        finding=answer.text if answer else summary.directions(),
        standing=Label(
            "ink", str(Basis.INFERENCE.label) if is_inferred else standing % {"count": len(sound), "total": total}
        ),
        blocks=tuple((each.direction.value, each in sound) for each in judgements),
        weight=_best_weight(job, sound)
        or (_("Our own reasoning, not a finding from any source.") if is_inferred else ""),
        date=_("Assessed %s") % _day(max([each.made_at for each in judgements] + ([answer.made_at] if answer else []))),
        credit=_credit([each.credit for each in judgements] + ([answer.credit] if answer else [])),
    )


def _best_weight(job: OccupationReading, evidenced: Sequence[JudgementReading]) -> str:
    """That of the judgement with most sources, which is named, since it is not true of the others."""
    if not evidenced:
        return ""
    weights = public.read_weights(job.tasks)
    best = max(evidenced, key=lambda each: len(weights[each.task_id].sources()))
    task = Truncator(best.task.title).chars(LONGEST_TASK_TITLE)
    return f"“{task}”: {best.direction.label}. {weights[best.task_id]}."


def _retracted(kind: Kind, slug: str, version: int, title: str, at: datetime) -> Card:
    """Not even the reason is given, since it may repeat the claim."""
    return Card(
        kind=kind,
        slug=slug,
        version=version,
        kicker="",
        title=title,
        finding=_("Do not rely on it. Its page says why."),
        standing=Label("rose", _("Retracted")),
        date=_day(at),
    )


def _corrected(moments: Sequence[datetime | None]) -> tuple[Label, ...]:
    return (Label("slate", _("Corrected %s") % _day(max(filter(None, moments)))),) if moments else ()


def _outdated(newer: NewerRecords | None) -> tuple[Label, ...]:
    """Rule 16."""
    if not newer:
        return ()
    text = ngettext("%d record is newer than this", "%d records are newer than this", newer.count)
    return (Label("slate", text % newer.count),)


def _credit(credits: Sequence[Credit | None]) -> str:
    """Rule 14."""
    drafted = [each for each in credits if each and any(who.kind == ContributorKind.MODEL for who in each.drafters)]
    if not drafted:
        return ""
    if any(each.is_unreviewed for each in drafted):
        return _("Drafted by a model. Not reviewed by a person")
    return (
        _("Drafted by a model. Reviewed by a person")
        if all(each.reviewed for each in drafted)
        else _("Drafted by a model")
    )


def _day(moment: datetime | None) -> str:
    return day_label(moment.date().isoformat()) if moment else ""
