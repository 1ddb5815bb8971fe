"""What an .xlsx workbook says of a cell besides its value, which is all that calamine gives: its link and format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from common.imports.files import InputFile
from common.imports.grids import DateCell
from common.imports.workbooks import column_number, elements

# A workbook names these by number alone.
_BUILT_IN = {"9": "0%", "10": "0.00%", "16": "d-mmm", "17": "mmm-yy"}
_NOT_A_CODE = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|;.*')
# In [$€-407] the first sign only opens the bracket, and [$-409] is a language.
_UNIT = re.compile(r"(?<!\[)[$£€¥₹%]")
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:e-[0-9]{1,2})?")
_PLACE = re.compile(r"([A-Z]{1,3})([0-9]{1,9})")
_HYPERLINK = re.compile(r'\s*HYPERLINK\(\s*"([^"]*)"\s*(?:\)|,\s*(?:"((?:[^"]|"")*)"\s*\))?)', re.IGNORECASE)


@dataclass
class CellFormat:
    link: str = ""
    number_format: str = ""
    # What a HYPERLINK formula shows. Programs that write one store 0 as its value, or nothing.
    label: str = ""
    is_uncalculated: bool = False

    def shown(self, cell: str) -> str:
        """The cell as whoever filled it in saw it."""
        if self.label and cell in ("", "0"):
            return self.label
        codes = _NOT_A_CODE.sub("", self.number_format).lower()
        if isinstance(cell, DateCell):
            if "y" in codes and "d" not in codes:
                return DateCell(cell[: 7 if "m" in codes else 4])
            # Excel gives this format to what is typed with no year, or as Mar-24, and supplies the current year.
            return f"{date.fromisoformat(cell[:10]):%d-%b}" if codes == "d-mmm" else cell
        if "%" in codes and _NUMBER.fullmatch(cell):
            return f"{Decimal(f'{float(cell) * 100:.15g}'):f}%"
        if (unit := _UNIT.search(self.number_format)) and _NUMBER.fullmatch(cell):
            return f"{cell}%" if unit[0] == "%" else f"{'-' * cell.startswith('-')}{unit[0]}{cell.removeprefix('-')}"
        return cell


# By row number, and then by column from 0.
SheetFormats = dict[int, dict[int, CellFormat]]


def cell_formats(file: InputFile) -> dict[str, SheetFormats]:
    """For each sheet, the cells of which there is something to say."""
    paths = {PurePosixPath(path).name: path for path in file.members()} if file.is_zip else {}
    if "workbook.xml" not in paths:
        return {}

    def targets(name: str) -> dict[str, str]:
        found = elements(file, paths[f"{name}.rels"], "Relationship") if f"{name}.rels" in paths else ()
        return {each.get("Id", ""): each.get("Target", "") for each in found}

    styles = dict(_styles(file, paths["styles.xml"])) if "styles.xml" in paths else {}
    parts, formats = targets("workbook.xml"), {}
    for sheet in elements(file, paths["workbook.xml"], "sheet"):
        if (name := PurePosixPath(parts.pop(_relationship(sheet), "")).name) in paths:
            found = elements(file, paths[name], "c", "hyperlink")
            formats[sheet.get("name", "")] = _sheet_formats(found, styles, addresses=targets(name))
    return formats


def _styles(file: InputFile, path: str) -> Iterator[tuple[str, str]]:
    """The number format of each style that has one."""
    own = {each.get("numFmtId", ""): each.get("formatCode", "") for each in elements(file, path, "numFmt")}
    for styles in elements(file, path, "cellXfs"):
        for number, style in enumerate(styles):
            key = style.get("numFmtId", "")
            if code := own.get(key) or _BUILT_IN.get(key):
                yield str(number), code


def _sheet_formats(found: Iterator[Element], styles: dict[str, str], addresses: dict[str, str]) -> SheetFormats:
    formats: SheetFormats = defaultdict(lambda: defaultdict(CellFormat))
    for element in found:
        formula, address = element.findtext("{*}f"), addresses.get(_relationship(element))
        code = styles.get(element.get("s", ""), "") if len(element) else ""
        if (formula is None and not address and not code) or not (
            place := _PLACE.match(element.get("r") or element.get("ref", ""))
        ):
            continue
        cell = formats[int(place[2])][column_number(place[1].encode()) - 1]
        cell.number_format = cell.number_format or code
        if address:
            cell.link = address + (f"#{element.get('location')}" if element.get("location") else "")
        elif linking := _HYPERLINK.match(formula or ""):
            cell.link, cell.label = linking[1], (linking[2] or linking[1]).replace('""', '"')
        elif formula is not None:
            cell.is_uncalculated = not element.findtext("{*}v") and element.get("t") != "str"
    return formats


def _relationship(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")
