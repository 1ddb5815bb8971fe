"""A chart as a file: an SVG that stands alone on a slide, or its table as CSV."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from textwrap import wrap

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from evidence.dates import PartialDate
from evidence.importers.spreadsheets.export import lines_of
from volo.overview.charts import CAVEAT, Chart
from volo.web.files import xml_text
from volo.website.identity import this_site

# The light colours of palette.css. A file that stands alone has no style sheet.
PALETTE = {
    "paper": "#fbfaf6",
    "wash": "#f1efe7",
    "ink": "#1a2830",
    "muted": "#55626a",
    "rule": "#dcd9cd",
    "violet": "#6f4bb0",
    "blue": "#2360ad",
    "teal": "#0a6f78",
    "green": "#3c7028",
    "ochre": "#825d00",
    "rust": "#a8411a",
    "rose": "#b0263f",
    "slate": "#59646f",
    "automating": "#9b1f76",
    "augmented": "#3d47b8",
    "human-led": "#27505f",
    "new": "#74502e",
}
# SVG does not wrap text. This many characters of small type fit across the slide.
LINE_LENGTH = 150


def svg(chart: Chart, day: date, address: str) -> str:
    source = _("Source: %(site)s, as the register stood on %(day)s. %(licence)s. %(address)s") % {
        "site": this_site().name,
        "day": PartialDate(day.isoformat()).label + ("" if day < timezone.localdate() else _(", a day not yet over")),
        "licence": settings.DATA_LICENCE,
        "address": address,
    }
    # A slide has no table to turn to, so it has every bar, and grows if it must.
    chart = replace(chart, room=None) if chart.shape == "bars" else chart
    above = [" · ".join(chart.filters), chart.explanation]
    below = [str(CAVEAT), chart.credit and _("Employment: %s.") % chart.credit, source]
    context = {"chart": chart, "palette": PALETTE, "above": _lines(above), "below": _lines(below)}
    return xml_text(render_to_string("overview/slide.svg", context).strip())


def _lines(paragraphs: list[str]) -> list[str]:
    return [line for each in paragraphs for line in wrap(each, LINE_LENGTH, break_on_hyphens=False)]


def csv(chart: Chart, day: date, address: str) -> Iterator[str]:
    keys = [series.key for series in chart.series]
    # A stage's slug is an editor's choice, and may be the name of another column.
    counts = [f"{chart.unit}_{key}" if len(keys) > 1 else key for key in keys]
    extra = ["total"] if chart.total_label else ["percent"] if chart.unit == "jobs" else []
    rows = (
        {
            "key": row.key,
            "label": row.label,
            **{name: cell.count for name, cell in zip(counts, row.cells, strict=True)},
            "total": row.total and row.total.count,
            "percent": chart.percent(row.cells[0]) if chart.whole else None,
            "as_of": day.isoformat(),
            "source": address,
        }
        for row in chart.table
    )
    return lines_of(["key", "label", *counts, *extra, "as_of", "source"], rows)
