"""A table of references, such as Zotero's CSV."""

from collections.abc import Iterator

from common.imports.files import InputFile
from common.imports.tables import Layout, read_table
from evidence.references.reference import Reference

LAYOUT = Layout(
    required=["Title"],
    optional=["Publication Title", "Publisher", "Date", "Publication Year", "URL", "DOI", "Number"],
    aliases={"Journal": "Publication Title", "Year": "Publication Year", "Published": "Date", "Link": "URL"},
)


def read(file: InputFile) -> Iterator[Reference]:
    for row in read_table(file, LAYOUT).rows:
        yield Reference(
            place=row.place(),
            title=row["Title"],
            publisher=row["Publication Title"] or row["Publisher"],
            dates=[row["Date"], row["Publication Year"]],
            urls=[row["URL"]],
            doi=row["DOI"],
            mentions=[row["Number"], row["Publication Title"]],
        )
