"""The share of US employment that is assessed, and that has evidence of each stage."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from evidence.public.counts.record_counts import Bits
from volo.overview.charts import Chart, Number, Row, Series
from volo.overview.filtered_register import FilteredRegister

# By BLS code, the occupations for whose sake its jobs count.
Codes = dict[str, list[int]]


def _codes(register: FilteredRegister, counts: Callable[[int], object]) -> Codes:
    chosen = register.occupations
    found = (
        (code, [pk for pk in ids if pk in chosen and counts(pk)]) for code, ids in register.counts.counted_under.items()
    )
    return {code: ids for code, ids in found if ids}


def assessed(register: FilteredRegister) -> Codes:
    return _codes(register, {task.occupation_id for task in register.tasks}.__contains__)


def named(register: FilteredRegister, records: Bits) -> Codes:
    """A broad record counts only for the occupations that it names (rule 12)."""
    return _codes(register, lambda pk: records & register.counts.naming.get(pk, 0))


def jobs_in(register: FilteredRegister, codes: Codes) -> int:
    return sum(register.counts.employment.jobs[code] for code in codes)


def shares(register: FilteredRegister) -> Chart:
    def row(key: str, label: str, colour: str, codes: Codes, url: str) -> Row:
        jobs = jobs_in(register, codes)
        return Row(key, label, [Number(jobs, url if jobs else "")], colour=colour)

    total = register.counts.employment.total
    rows = [row("assessed", _("Assessed"), "ink", assessed(register), register.link("overview-assessed"))]
    for stage in register.stages:
        codes = named(register, register.having("stage", stage.id))
        rows.append(row(stage.slug, stage.name, stage.colour, codes, register.link("overview-jobs", stage=stage.slug)))
    note = _(
        "All of an occupation’s jobs count once one record names it, from any country. It is not the share of "
        "jobs affected. Only exact codes count, and filters on evidence do not narrow what is assessed."
    )
    return Chart(
        slug="employment",
        title=_("Share of US employment that is assessed, or has evidence of each stage"),
        note=f"{note} {_('Jobs and their codes are the latest loaded, whatever the day.')}"
        if register.moment
        else note,
        unit="jobs",
        heading=_("Occupations"),
        series=[Series("jobs", _("US jobs"))],
        rows=rows if total else [],
        whole=total or None,
        credit=register.counts.employment_credit,
        filters=register.selection.labels(),
        if_empty=_("No employment figures have been loaded into this register, so these shares are not known."),
    )
