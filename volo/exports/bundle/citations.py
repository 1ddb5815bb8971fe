"""The bundle's tables about sources and their numbers, as readers could know them at one moment."""

from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from evidence.authors import as_text
from evidence.models import (
    ArchiveCopy,
    Edition,
    EditionCitation,
    EditionMeasure,
    LookupStatus,
    MeasureLink,
    Opened,
    Source,
    Tier,
)
from evidence.numbers.values import FIGURES, corrected
from evidence.records.plain_fields import BLANK_DETAILS, LOOKED_UP
from volo.exports.bundle.columns import PARTIAL, Column, Table, link


def citation_tables(editions: QuerySet[Edition], moment: datetime) -> list[Table]:
    source_history: Any = Source.history
    source_then = source_history.filter(id=OuterRef("source"), history_date__lte=moment)
    links = MeasureLink.objects.filter(measure=OuterRef("pk"), began_at__lte=moment).exclude(ended_at__lte=moment)
    found_url, found_on = (Subquery(links.values(name)) for name in ("url", "found_on"))
    return [
        Table(
            "citations",
            "Each edition’s sources, described as they were when it was submitted.",
            EditionCitation.objects.filter(edition__in=editions),
            [
                Column("citation_id", "integer", "The citation.", "pk"),
                link("edition_id", "editions"),
                Column("source_id", "integer", "The same for every citation of one document."),
                _detail("title", "The document’s title."),
                _detail("title_reconstructed", "Whether the exact title was not seen.", type="boolean"),
                _detail("publisher", "Who published it."),
                _detail("published", f"Its date, {PARTIAL}"),
                _detail("url", "Its address."),
                _detail("identifier", "A DOI, arXiv id or case number."),
                _detail("archive_url", "A saved copy."),
                Column(
                    "source_retracted_at",
                    "datetime",
                    "When it was marked retracted.",
                    Subquery(source_then.values("retracted_at")[:1]),
                ),
                Column(
                    "tier", "string", "Primary: from the party that acted, or the authority of record.", choices=Tier
                ),
                link("verified_by", "contributors", "Who checked the record against it. Empty if nobody has."),
                Column("verified_on", "date", "When it was verified."),
                Column("read", "string", "Exactly what was read."),
                Column("opened", "string", "How much of it was seen. Empty means not stated.", choices=Opened),
                link("verification_entered_by", "contributors", "Who entered that name, if its owner did not sign."),
                Column(
                    "source_authors",
                    "string",
                    "Its authors as printed, with “; ” between them. A JSON list if a name holds a semicolon.",
                    "details",
                    convert=lambda frozen: as_text(frozen.get("authors", [])),
                ),
            ],
        ),
        Table(
            "archive_copies",
            "Archived copies of cited addresses, which editors accepted after publication.",
            ArchiveCopy.objects.filter(accepted_at__lte=moment).exclude(taken_off_at__lte=moment),
            [
                Column("source_url", "string", "The address that was cited.", "original"),
                Column("url", "string", "The copy."),
                Column("captured_on", "date", "When the copy was taken."),
                Column("accepted_at", "datetime", "When the register began to show it."),
            ],
        ),
        Table(
            "measures",
            "Numbers, as their sources give them.",
            EditionMeasure.objects.filter(edition__in=editions),
            [
                Column("measure_id", "integer", "The measure.", "pk"),
                link("edition_id", "editions"),
                link("citation_id", "citations"),
                Column("value", "string", "The number, with its unit."),
                Column("of", "string", "What it measures."),
                Column("where", "string", "The page, table or section where it is found."),
                Column("quote", "string", "The source’s own words."),
                Column("sample", "string", "Whom or what it was measured on."),
                Column("series", "string", "Measures that share one are comparable over time."),
                *map(_figure, FIGURES),
                Column(
                    "lookup",
                    "string",
                    LOOKED_UP["lookup"],
                    found_url,
                    convert=lambda url: url and LookupStatus.FOUND.value,
                ),
                Column("found_url", "string", LOOKED_UP["found_url"], found_url),
                Column("found_on", "date", LOOKED_UP["found_on"], found_on),
            ],
        ),
    ]


def _figure(name: str) -> Column:
    stored = ("value", *FIGURES)
    kind = "string" if name == "unit" else "number"
    return Column(name, kind, FIGURES[name], stored, convert=lambda measure: getattr(corrected(measure), name))


def _detail(name: str, description: str, type: str = "string") -> Column:
    return Column(f"source_{name}", type, description, "details", convert=lambda frozen: (BLANK_DETAILS | frozen)[name])
