"""Turning the European Commission's files into checked, plain values. Nothing here touches the database."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from django.core.exceptions import ValidationError

from common.imports.files import InputFile
from common.imports.runs import Problems
from common.imports.tables import Layout, Row, Table, fold
from occupations.codes import onet_code, refuse_older_taxonomy
from occupations.models import Concept, ConceptLink

Parsed = TypeVar("Parsed", bound=tuple[Hashable, ...])

OCCUPATIONS = Layout(["conceptUri", "iscoGroup", "preferredLabel", "altLabels"], ["code", "modifiedDate"])
GROUPS = Layout(["conceptUri", "code", "preferredLabel"])
CROSSWALK = Layout(["O*NET Id", "ESCO or ISCO URI", "Type of Match"])
LAYOUTS = (OCCUPATIONS, GROUPS, CROSSWALK)

Relation = ConceptLink.Relation
# The file speaks of the O*NET occupation: in a “broad match” it is the broader of the two.
_RELATIONS = {
    "exactmatch": Relation.SAME,
    "exactisco": Relation.SAME,
    "closematch": Relation.CLOSE,
    "broadmatch": Relation.NARROWER,
    "narrowmatch": Relation.BROADER,
}
_URI = re.compile(r"http://data\.europa\.eu/esco/(?:occupation|isco)/[\w-]{1,100}", re.ASCII)
_LANGUAGE = re.compile(r"_([a-z]{2})(?![a-z])", re.IGNORECASE)
_CODE = re.compile(r"[0-9]{4}(?:\.[0-9]{1,3}){1,8}")


class ConceptRow(NamedTuple):
    uri: str
    code: str
    title: str


class LabelRow(NamedTuple):
    uri: str
    text: str
    preferred: bool


class LinkRow(NamedTuple):
    onet_code: str
    uri: str
    relation: str


@dataclass(frozen=True)
class EscoFile:
    """Each kind of file fills only some of these. English occupations give concepts as well as labels."""

    name: str
    version: str
    scheme: str = ""
    concepts: list[ConceptRow] = field(default_factory=list)
    language: str = ""
    labels: list[LabelRow] = field(default_factory=list)
    links: list[LinkRow] = field(default_factory=list)


def name_of(file: InputFile, table: Table) -> str:
    """What the file is, of which a register holds one."""
    if not table.rows:
        raise ValidationError(f"{file.name} has a header and no rows.")
    if table.layout is CROSSWALK:
        return "ESCO crosswalk"
    if table.layout is OCCUPATIONS:
        return f"ESCO occupations ({_language(file)})"
    if "/occupation/" in table.rows[0]["conceptUri"]:
        lacking = [column for column in OCCUPATIONS.required if fold(column) not in map(fold, table.headings)]
        raise ValidationError(f"{file.name} holds ESCO’s occupations, but lacks the column “{lacking[0]}”.")
    if "/isco/" not in table.rows[0]["conceptUri"] or _language(file, default="en") != "en":
        raise ValidationError(f"{file.name} is a part of ESCO that is not used.")
    return "ISCO groups"


def version_in(path: str) -> str:
    """Only the name of the download gives it: ESCO dataset - v1.2.1 - classification - en - csv."""
    named = re.findall(r"esco[^/0-9]*([0-9]{1,2}\.[0-9]{1,2}(?:\.[0-9]{1,2})?)", path, re.IGNORECASE)
    return named[-1] if named else ""


def read_esco(file: InputFile, table: Table, version: str) -> EscoFile:
    name = name_of(file, table)
    if table.layout is CROSSWALK:
        links = _parsed(file, table, _link, key=slice(2))
        refuse_older_taxonomy((link.onet_code for link in links), file.name, "Import the official crosswalk.")
        return EscoFile(name, version, links=links)
    if table.layout is GROUPS:
        return EscoFile(name, version, Concept.Scheme.ISCO.value, _parsed(file, table, _group, key=slice(1)))
    language, labels = _language(file), _parsed(file, table, _labels, key=slice(3))
    if language != "en":
        return EscoFile(name, version, language=language, labels=labels)
    concepts = _parsed(file, table, _occupation, key=slice(1))
    _refuse_shared_codes(file, concepts)
    return EscoFile(name, version, Concept.Scheme.ESCO.value, concepts, language, labels)


def _refuse_shared_codes(file: InputFile, concepts: Iterable[ConceptRow]) -> None:
    """Nothing in the file says which of the two has lost a zero."""
    by_code: dict[str, ConceptRow] = {}
    for concept in concepts:
        if (other := by_code.setdefault(concept.code, concept)) is not concept:
            raise ValidationError(
                f"{file.name} gives the code {concept.code} to both “{other.title}” and “{concept.title}”. A "
                f"spreadsheet has probably made {concept.code}0 into {concept.code}: import the file as downloaded."
            )


def _language(file: InputFile, default: str = "") -> str:
    if named := _LANGUAGE.findall(PurePosixPath(file.name).stem) or (default and [default]):
        return str(named[-1]).lower()
    raise ValidationError(f"Only its name can say which language {file.name} is in. Name it as in occupations_de.csv.")


def _parsed(file: InputFile, table: Table, parse: Callable[[Row], Iterable[Parsed]], key: slice) -> list[Parsed]:
    """`key` is the part of a parsed row that must not recur with other values."""
    found: dict[Hashable, Parsed] = {}
    with Problems() as problems:
        for row in table.rows:
            with problems.at(f"{row.place()} of {file.name}"):
                for values in parse(row):
                    if found.setdefault(values[key], values) != values:
                        raise ValidationError(f"{values[key][-1]} is on an earlier row too, with other values.")
    return list(found.values())


def _link(row: Row) -> list[LinkRow]:
    if not (relation := _RELATIONS.get(fold(row["Type of Match"]))):
        raise ValidationError(f"“{row['Type of Match'][:40]}” is not a type of match, such as exactMatch.")
    return [LinkRow(onet_code(row["O*NET Id"]), _uri(row["ESCO or ISCO URI"]), relation.value)]


def _group(row: Row) -> list[ConceptRow]:
    # A spreadsheet drops the zero from the armed forces' codes, but not from their addresses.
    uri = _uri(row["conceptUri"])
    if not (code := re.fullmatch(r".*/isco/C([0-9]{1,4})", uri)):
        raise ValidationError(f"“{uri}” is not the address of an ISCO group.")
    return [ConceptRow(uri, code[1], _label(row["preferredLabel"]))]


def _occupation(row: Row) -> list[ConceptRow]:
    code = row["code"].replace(",", ".")
    # The same zero, from a code such as 0110.1.
    code = f"0{code}" if code[3:4] == "." else code
    if not _CODE.fullmatch(code):
        advice = "Import release 1.1 or later, as it was downloaded: a spreadsheet changes the codes."
        raise ValidationError(f"“{row['code'][:40]}” is not an ESCO code, such as 2512.4. {advice}")
    return [ConceptRow(_uri(row["conceptUri"]), code, _label(row["preferredLabel"]))]


def _labels(row: Row) -> list[LabelRow]:
    uri, preferred = _uri(row["conceptUri"]), _label(row["preferredLabel"])
    others = [_label(text) for text in row["altLabels"].splitlines() if text.strip()]
    return [LabelRow(uri, text, text == preferred) for text in (preferred, *others)]


def _uri(text: str) -> str:
    if not _URI.fullmatch(text):
        raise ValidationError(f"“{text[:80]}” is not the address of an ESCO occupation or an ISCO group.")
    return text


def _label(text: str) -> str:
    if not 0 < len(label := " ".join(text.split())) <= 300:
        raise ValidationError("A label is empty, or longer than 300 characters.")
    return label
