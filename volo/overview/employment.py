"""The share of US employment that is assessed, and that has evidence of each stage."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from evidence.public.counts.record_counts import Bits
from volo.overview.charts import Chart, Number, Row, Series
from volo.overview.subject import Subject

# By BLS code, the occupations for whose sake its jobs count.
Codes = dict[str, list[int]]


def _codes(subject: Subject, counts: Callable[[int], object]) -> Codes:
    chosen = subject.occupations
    found = (
        (code, [pk for pk in ids if pk in chosen and counts(pk)]) for code, ids in subject.counts.counted_under.items()
    )
    return {code: ids for code, ids in found if ids}


def assessed(subject: Subject) -> Codes:
    return _codes(subject, {task.occupation_id for task in subject.tasks}.__contains__)


def named(subject: Subject, records: Bits) -> Codes:
    """A broad record counts only for the occupations that it names (rule 12)."""
    return _codes(subject, lambda pk: records & subject.counts.naming.get(pk, 0))


def jobs_in(subject: Subject, codes: Codes) -> int:
    return sum(subject.counts.employment.jobs[code] for code in codes)


def shares(subject: Subject) -> Chart:
    def row(key: str, label: str, colour: str, codes: Codes, url: str) -> Row:
        jobs = jobs_in(subject, codes)
        return Row(key, label, [Number(jobs, url if jobs else "")], colour=colour)

    total = subject.counts.employment.total
    rows = [row("assessed", _("Assessed"), "ink", assessed(subject), subject.link("overview-assessed"))]
    for stage in subject.stages:
        codes = named(subject, subject.having("stage", stage.id))
        rows.append(row(stage.slug, stage.name, stage.colour, codes, subject.link("overview-jobs", stage=stage.slug)))
    note = _(
        "All of an occupation’s jobs count once one record names it, from any country. It is not the share of "
        "jobs affected. Only exact codes count, and filters on evidence do not narrow what is assessed."
    )
    return Chart(
        slug="employment",
        title=_("Share of US employment that is assessed, or has evidence of each stage"),
        note=f"{note} {_('Jobs and their codes are the latest loaded, whatever the day.')}" if subject.moment else note,
        unit="jobs",
        heading=_("Occupations"),
        series=[Series("jobs", _("US jobs"))],
        rows=rows if total else [],
        whole=total or None,
        credit=subject.counts.employment_credit,
        filters=subject.selection.labels(),
        if_empty=_("No employment figures have been loaded into this register, so these shares are not known."),
    )
