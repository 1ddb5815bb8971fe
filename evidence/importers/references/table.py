"""A table of references, as Zotero, Scopus, Web of Science and PubMed export them."""

from collections.abc import Iterator

from common.imports.files import InputFile
from common.imports.grids import was_a_year
from common.imports.tables import Layout, Row, read_every_sheet
from evidence.authors import names_in
from evidence.importers.references.names import names_in_cell
from evidence.importers.references.reference import Reference, with_year

# The headings under which each thing may be found, the best first. Web of Science also has two-letter ones.
PUBLISHER = ("Publication Title", "Journal", "Source title", "Journal/Book", "SO", "Publisher", "Court", "Source")
AUTHORS = ("Author Full Names", "AF", "Authors", "Author", "Author Names", "AU")
BODIES = ("Group Authors", "Corporate Authors", "Corporate Author", "CA")
DATE = ("Date", "Published", "Publication Date", "PD")
YEAR = ("Publication Year", "Year", "PY")
URL = ("URL", "Link", "Article URL", "DOI Link")
DOI = ("DOI", "DI", "Item DOI")
KIND = ("Item Type", "Document Type", "Content Type", "DT", "Type")
NUMBER = ("Number", "Identifier", "arXiv")
ABSTRACT = ("Abstract", "Abstract Note", "AB", "Summary")
IDENTIFIER = (*DOI, "Identifier", "arXiv")
LAYOUT = Layout(
    required=["Title"],
    optional=[*AUTHORS, *BODIES, *PUBLISHER, *DATE, *YEAR, *URL, *DOI, *KIND, *NUMBER, *ABSTRACT, "Decision"],
    aliases=dict.fromkeys(["Article Title", "Document Title", "Item Title", "TI"], "Title"),
)
GUIDE = {
    "Title": "No other column is needed",
    "Journal": "The journal or publisher",
    "Date": "2024, 2024-03 or 2024-03-15",
    "URL": "Its address on the web",
    "DOI": "Its DOI or arXiv id",
    "Identifier": "A case number or the like, if it has no DOI",
    "Authors": "Their names, with ; between them",
}


def read(file: InputFile) -> Iterator[Reference]:
    table = read_every_sheet(file, LAYOUT)
    found = {LAYOUT.column(heading) for heading in table.headings}
    wanted = {"journal or publisher": PUBLISHER, "date": DATE + YEAR, "URL or DOI": URL + DOI}
    # An export has dozens of columns that no source needs. They are worth naming only if something is missing.
    if table.unknown_headings and (lacking := [name for name, columns in wanted.items() if found.isdisjoint(columns)]):
        unread = ", ".join(f"“{heading[:60]}”" for heading in table.unknown_headings[:20])
        file.note(f"No column gives the {', or the '.join(lacking)}. These are not read: {unread}.")
    yield from (Reference.unreadable(place, fault) for place, fault in table.faults)
    yield from map(_reference, table.rows)


def _reference(row: Row) -> Reference:
    kind, year, number = _first(row, KIND).lower(), _first(row, YEAR), _first(row, NUMBER)
    dates = [with_year(_first(row, DATE), year), year]
    misread = [date for date in dates if was_a_year(date)]
    return Reference(
        place=row.place(),
        title=row["Title"],
        publisher=_first(row, PUBLISHER),
        authors=[*names_in_cell(_first(row, AUTHORS)), *names_in(_first(row, BODIES))],
        dates=[date for date in dates if date not in misread],
        urls=[*map(row.address, URL), *map(row.link, ("Title", *IDENTIFIER))],
        doi=next(filter(None, map(row.code, IDENTIFIER)), ""),
        mentions=[number, _first(row, PUBLISHER)],
        case_number=number if kind == "case" else row.code("Identifier"),
        is_chapter="chapter" in kind or kind in ("booksection", "encyclopediaarticle"),
        abstract=_first(row, ABSTRACT),
        decision=row["Decision"],
        notes=[f"{date} is probably a year in a cell formatted as a date, so it is not read." for date in misread],
    )


def _first(row: Row, columns: tuple[str, ...]) -> str:
    return next(filter(None, (row[column] for column in columns)), "")
