"""Reading the sources that a row cites, and the numbers that it takes from them."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.core.exceptions import ValidationError

from common.imports.files import parse_json
from common.imports.grids import DecimalCell
from common.imports.runs import Problems
from common.imports.tables import Row
from evidence.identity import identifier_key, is_link, whole_arxiv_id
from evidence.importers.spreadsheets import names
from evidence.importers.spreadsheets.cells import field_value
from evidence.importers.spreadsheets.columns import CITATION, CITATION_PROVENANCE, SOURCE_TEXT
from evidence.models import Citation, Measure, Opened, Source, Tier
from evidence.records.plain_fields import LOOKED_UP, MEASURE

NO_TIER = "A source with no tier is entered as secondary"
NO_SOURCE = "With no title, URL or identifier, no source is cited"
NO_TITLE = "A new source with no title is named by its URL or identifier"
LOST_ZERO = "An arXiv id in a number cell had lost a zero, which is put back"
LINKED = "A source’s URL is taken from where its cell links to"
_PLAIN = (str, int, float, type(None))
_A_SOURCE = '[{"source_title": "…", "source_url": "…"}]'
_A_MEASURE = '[{"value": "41%", "of": "letters drafted by software", "where": "page 3"}]'


class CitationReader:
    def __init__(self, problems: Problems, day_first: bool | None) -> None:
        self.problems, self.day_first = problems, day_first
        self.opened = names.choices("amount opened", Opened.choices)
        self.answers = names.Names("answer", [(True, "yes", ["true", "1"]), (False, "no", ["false", "0"])])

    def read(self, row: Row, cells: Mapping[str, str], assumed: set[str]) -> tuple[list[Citation], list[Measure]]:
        faults = len(self.problems.messages)
        found = [self._citation({**cells, **_mended(row, assumed)}, row.place() + ", column ", assumed)]
        with self.problems.at(row.place("more_sources")):
            entries = _entries(cells["more_sources"], CITATION, _A_SOURCE, also=CITATION_PROVENANCE)
            for number, entry in enumerate(entries, 1):
                found.append(self._citation(entry, f"{row.place('more_sources')}, entry {number}, ", assumed))
        citations, measures = [each for each in found if each], []
        sources_were_read = len(self.problems.messages) == faults
        with self.problems.at(row.place("measures")):
            for number, entry in enumerate(
                _entries(cells["measures"], (*MEASURE, "source", *LOOKED_UP), _A_MEASURE), 1
            ):
                place = f"{row.place('measures')}, entry {number}, "
                measures.append(self._measure(entry, place))
                if sources_were_read:
                    with self.problems.at(place + "source"):
                        measures[-1].source = _source_numbered(entry["source"], citations)
        return citations, measures

    def _citation(self, cells: Mapping[str, str], place: str, assumed: set[str]) -> Citation | None:
        if not any(cells[column] for column in CITATION):
            return None
        source = Source()
        citation = Citation(source=source, tier=Tier.SECONDARY)
        for column, name in SOURCE_TEXT.items():
            if cells[column]:
                with self.problems.at(place + column):
                    setattr(source, name, field_value(Source, name, cells[column], day_first=self.day_first))
        with self.problems.at(place + "source_authors"):
            source.authors = Source._meta.get_field("authors").clean(cells["source_authors"], source)
        with self.problems.at(place + "source_title_reconstructed"):
            source.title_reconstructed = self.answers.find(cells["source_title_reconstructed"] or "no")
        with self.problems.at(place + "source_tier"):
            citation.tier = field_value(Citation, "tier", cells["source_tier"] or Tier.SECONDARY)
        with self.problems.at(place + "source_read"):
            citation.read = field_value(Citation, "read", cells["source_read"])
        with self.problems.at(place + "opened"):
            citation.opened = cells["opened"] and self.opened.find(cells["opened"])

        if not source.title and (stand_in := source.url or source.identifier):
            source.title, source.title_reconstructed = stand_in[:500], True
            assumed.add(NO_TITLE)
        if not source.title:
            assumed.add(NO_SOURCE)
            return None
        if not cells["source_tier"]:
            assumed.add(NO_TIER)
        return citation

    def _measure(self, entry: Mapping[str, str], place: str) -> Measure:
        measure, faults = Measure(), len(self.problems.messages)
        for name in MEASURE:
            with self.problems.at(place + name):
                setattr(measure, name, field_value(Measure, name, entry[name]))
        if len(self.problems.messages) == faults:
            with self.problems.at(place + "value"):
                measure.clean()
        return measure


def _mended(row: Row, assumed: set[str]) -> dict[str, str]:
    """The cells in which a workbook shows something other than what was meant."""
    cells = {}
    for column in "source_url", "source_archive_url":
        others = ("source_title", "source_identifier") if column == "source_url" else ()
        link = next(filter(None, [row.address(column), *map(row.link, others)]), "")
        if link != row[column] and is_link(link):
            cells[column] = link
            assumed.add(LINKED)
    number = row["source_identifier"]
    if number != row.code("source_identifier"):
        cells["source_identifier"] = identifier_key("", row.link("source_identifier"))
    if isinstance(number, DecimalCell) and whole_arxiv_id(number) != number:
        cells["source_identifier"] = f"arXiv:{whole_arxiv_id(number)}"
        assumed.add(LOST_ZERO)
    return cells


def _entries(cell: str, known: Sequence[str], example: str, also: Collection[str] = ()) -> list[Mapping[str, str]]:
    if not cell:
        return []
    if not cell.startswith(("[", "{")):
        raise ValidationError(f"Write a list such as {example}.")
    content = parse_json(cell)
    entries: list[Mapping[str, str]] = []
    for entry in content if isinstance(content, list) else [content]:
        if isinstance(entry, dict) and isinstance(entry.get("source_authors"), list):
            entry["source_authors"] = json.dumps(entry["source_authors"])
        if not isinstance(entry, dict) or not all(type(value) in _PLAIN for value in entry.values()):
            raise ValidationError(f"Write a list such as {example}.")
        if unknown := entry.keys() - {*known, *also}:
            raise ValidationError(f"“{min(unknown)[:60]}” is not one of: {', '.join(known)}.")
        entries.append(
            defaultdict(str, {name: str(value).strip() for name, value in entry.items() if value is not None})
        )
    return entries


def _source_numbered(number: str, citations: Sequence[Citation]) -> Source:
    sources = {str(at): citation.source for at, citation in enumerate(citations, 1)}
    if not sources:
        raise ValidationError("A number needs its source, and this row cites none.")
    if number in sources or (not number and len(sources) == 1):
        return sources[number or "1"]
    raise ValidationError(f"Say which of the row’s sources gives this number, from 1 to {len(sources)}.")
