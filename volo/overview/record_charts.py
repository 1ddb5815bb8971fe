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
from volo.overview.subject import Subject

COUNTRIES_DRAWN = 12


def _left_out(subject: Subject, facet: str, keys: Iterable[str], which: str) -> str:
    drawn = reduce(or_, (subject.having(facet, key) for key in keys), 0)
    return not_drawn(subject.facets.total - drawn.bit_count(), subject.facets.total, which)


def by_stage(subject: Subject) -> Chart:
    stages = [(stage, subject.having("stage", stage.id)) for stage in subject.stages]

    def row(group: Group) -> Row:
        named, code = subject.having("names_group", group.value), group.value
        cells = [subject.records(named & bits, names_group=code, stage=stage.slug) for stage, bits in stages]
        return Row(code, str(group.label), cells, subject.records(named, names_group=code))

    everything = [subject.records(bits, stage=stage.slug) for stage, bits in stages]
    return Chart(
        slug="stages",
        title=_("Records by group of occupations and evidence stage"),
        note=_("A record counts in each group where it names an occupation. It may show a change or cut against one."),
        unit="records",
        heading=_("Group"),
        series=[Series(stage.slug, stage.name, stage.colour) for stage in subject.stages],
        rows=[each for each in map(row, subject.groups) if each.length],
        total_label=_("Any stage"),
        footer=[Row("all", _("Every matching record, once"), everything, subject.all_records)],
        filters=subject.selection.labels(),
        if_empty=_("No matching record names an occupation in a group."),
        left_out=_left_out(subject, "names_group", subject.groups, _("records, for naming no occupation in a group")),
    )


def borrowed(subject: Subject) -> list[Row]:
    """Broad records, which the groups' own counts leave out (rule 12)."""
    rows = [
        Row(code, str(Group(code).label), [subject.records(subject.having("borrowed_by", code), borrowed_by=code)])
        for code in map(str, subject.groups)
    ]
    rows.append(Row("all", _("All work"), [subject.records(subject.having("scope", "all"), scope="all")]))
    return [row for row in rows if row.length]


def by_quarter(subject: Subject) -> Chart:
    def row(year: int) -> Row:
        slugs = [Quarter(year, number).slug for number in (1, 2, 3, 4, UNKNOWN)]
        return Row(f"{year}", f"{year}", [subject.records(subject.having("quarter", s), quarter=s) for s in slugs])

    quarters = subject.facets.by_value["quarter"]
    years = {int(str(slug)[:4]) for slug in quarters if subject.having("quarter", slug)}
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
        filters=subject.selection.labels(),
        if_empty=_("Nothing on file matches. That does not mean that nothing has happened."),
    )


def by_country(subject: Subject) -> Chart:
    codes = subject.selection.parameters.get("country") or [*map(str, subject.facets.by_value["country"])]
    rows = [
        Row(code, country_name(code), [subject.records(bits, country=code)])
        for code in codes
        if (bits := subject.having("country", code))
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
        filters=subject.selection.labels(),
        if_empty=_("No matching record names a country."),
        left_out=_left_out(subject, "country", codes, _("records, for naming no country")),
    )
