"""Records by group and stage, by quarter and by country."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from django.utils.translation import gettext as _

from evidence.public.counts.quarters import UNKNOWN, Quarter
from evidence.public.names import country_name
from occupations.models import Group
from volo.filters.facets import YEAR_COLUMNS
from volo.overview.charts import Chart, Row, Series, not_drawn
from volo.overview.filtered_register import FilteredRegister

COUNTRIES_DRAWN = 12


def _left_out(register: FilteredRegister, facet: str, keys: Iterable[str], which: str) -> str:
    drawn = reduce(or_, (register.having(facet, key) for key in keys), 0)
    return not_drawn(register.facets.total - drawn.bit_count(), register.facets.total, which)


def by_stage(register: FilteredRegister) -> Chart:
    stages = [(stage, register.having("stage", stage.id)) for stage in register.stages]

    def row(group: Group) -> Row:
        named, code = register.having("names_group", group.value), group.value
        cells = [register.records(named & bits, names_group=code, stage=stage.slug) for stage, bits in stages]
        return Row(code, str(group.label), cells, register.records(named, names_group=code))

    everything = [register.records(bits, stage=stage.slug) for stage, bits in stages]
    return Chart(
        slug="stages",
        title=_("Records by group of occupations and evidence stage"),
        note=_("A record counts in each group where it names an occupation. It may show a change or cut against one."),
        unit="records",
        heading=_("Group"),
        series=[Series(stage.slug, stage.name, stage.colour) for stage in register.stages],
        rows=[each for each in map(row, register.groups) if each.length],
        total_label=_("Any stage"),
        footer=[Row("all", _("Every matching record, once"), everything, register.all_records)],
        filters=register.selection.labels(),
        if_empty=_("No matching record names an occupation in a group."),
        left_out=_left_out(register, "names_group", register.groups, _("records, for naming no occupation in a group")),
    )


def borrowed(register: FilteredRegister) -> list[Row]:
    """Broad records, which the groups' own counts leave out (rule 12)."""
    rows = [
        Row(code, str(Group(code).label), [register.records(register.having("borrowed_by", code), borrowed_by=code)])
        for code in map(str, register.groups)
    ]
    rows.append(Row("all", _("All work"), [register.records(register.having("scope", "all"), scope="all")]))
    return [row for row in rows if row.length]


def by_quarter(register: FilteredRegister) -> Chart:
    def row(year: int) -> Row:
        slugs = [Quarter(year, number).slug for number in (1, 2, 3, 4, UNKNOWN)]
        return Row(f"{year}", f"{year}", [register.records(register.having("quarter", s), quarter=s) for s in slugs])

    quarters = register.facets.by_value["quarter"]
    years = {int(str(slug)[:4]) for slug in quarters if register.having("quarter", slug)}
    # An empty year keeps its place in the picture.
    years.update(range(max(min(years), max(years) - YEAR_COLUMNS + 1), max(years)) if years else ())
    return Chart(
        slug="quarters",
        title=_("Records by quarter of the event"),
        note=_("An event that ran for a period counts where it began. One dated only by year is set apart."),
        unit="records",
        heading=_("Year"),
        series=[
            *(Series(f"Q{number}", f"Q{number}", "blue") for number in (1, 2, 3, 4)),
            Series("unknown", _("Year only"), fill="hatched"),
        ],
        rows=[row(year) for year in sorted(years)],
        shape="columns",
        room=YEAR_COLUMNS,
        filters=register.selection.labels(),
        if_empty=_("Nothing on file matches. That does not mean that nothing has happened."),
    )


def by_country(register: FilteredRegister) -> Chart:
    codes = register.selection.parameters.get("country") or [*map(str, register.facets.by_value["country"])]
    rows = [
        Row(code, country_name(code), [register.records(bits, country=code)])
        for code in codes
        if (bits := register.having("country", code))
    ]
    return Chart(
        slug="countries",
        title=_("Records by country"),
        note=_("A record may name several countries, or none. This shows where editors have looked."),
        unit="records",
        heading=_("Country"),
        series=[Series("records", _("Records"), "blue")],
        rows=sorted(rows, key=lambda row: (-row.length, row.label)),
        room=COUNTRIES_DRAWN,
        filters=register.selection.labels(),
        if_empty=_("No matching record names a country."),
        left_out=_left_out(register, "country", codes, _("records, for naming no country")),
    )
