"""Tasks by direction, with evidenced apart from inferred."""

from django.utils.translation import gettext as _

from evidence.models import Basis, Direction
from evidence.public.counts.overview_counts import UNJUDGED
from volo.overview.charts import Chart, Row, Series, not_drawn
from volo.overview.filtered_register import FilteredRegister


def _series(key: str, label: str, basis: str, colour: str = "slate") -> Series:
    return Series(key, label, colour, "solid" if basis == Basis.EVIDENCED else "hatched")


def _note(register: FilteredRegister, note: str) -> str:
    if not register.leaves_tasks_alone:
        return note
    return f"{note} {_('Filters on evidence, such as its stage, date or country, do not narrow tasks.')}"


def by_direction(register: FilteredRegister) -> Chart:
    counts = register.task_counts

    def row(direction: str, label: str) -> Row:
        where = {"direction": direction}
        cells = [register.some_tasks(counts["", direction, basis], where | {"basis": basis}) for basis in Basis.values]
        return Row(direction, label, cells, register.some_tasks(sum(cell.count for cell in cells), where), direction)

    rows = [row(direction.value, str(direction.label)) for direction in Direction]
    return Chart(
        slug="tasks",
        title=_("Which way the assessed tasks are moving"),
        note=_note(
            register, _("Each task counts once, however many people do it. A platform inference is our own reasoning.")
        ),
        unit="tasks",
        heading=_("Direction"),
        series=[
            _series(Basis.EVIDENCED.value, _("Evidenced"), Basis.EVIDENCED),
            _series(Basis.INFERENCE.value, _("Platform inference"), Basis.INFERENCE),
        ],
        rows=rows if any(each.length for each in rows) else [],
        total_label=_("All"),
        filters=register.of_tasks.labels(),
        if_empty=_("No task here has been judged. That does not mean that none is changing."),
        left_out=not_drawn(counts["", UNJUDGED, ""], len(register.tasks), _("tasks, for having no judgement")),
    )


def by_group(register: FilteredRegister) -> Chart:
    counts = register.task_counts
    wording = {Basis.EVIDENCED: _("%s, evidenced"), Basis.INFERENCE: _("%s, inferred")}
    kinds = {
        (each.value, basis.value): _series(f"{each}-{basis}", wording[basis] % each.label, basis, each.value)
        for basis in Basis
        for each in Direction
    }
    kinds[UNJUDGED, ""] = Series(UNJUDGED, _("Not yet judged"), fill="none")

    def row(group: str, label: str) -> Row:
        where = {"group": group} if group else {}
        cells = [
            register.some_tasks(counts[group, direction, basis], where | {"direction": direction, "basis": basis})
            for direction, basis in kinds
        ]
        return Row(group or "all", label, cells, register.some_tasks(sum(cell.count for cell in cells), where))

    ungrouped = len(register.tasks) - sum(count for key, count in counts.items() if key[0])
    rows = (row(group.value, str(group.label)) for group in register.groups)
    return Chart(
        slug="directions",
        title=_("Tasks by group of occupations and direction"),
        note=_note(register, _("A longer bar means that more tasks have been assessed, not that more is changing.")),
        unit="tasks",
        heading=_("Group"),
        series=list(kinds.values()),
        rows=[each for each in rows if each.length],
        total_label=_("All"),
        footer=[row("", _("Every matching task"))],
        filters=register.of_tasks.labels(),
        if_empty=_("No occupation in these groups has been assessed."),
        left_out=not_drawn(ungrouped, len(register.tasks), _("tasks, whose occupation is in no group")),
    )
