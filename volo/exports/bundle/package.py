"""Writes the bundle. The same register always gives the same bytes, whichever node builds it."""

import csv
import hashlib
import io
import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from common.db.locking import read_only_snapshot
from common.output_files import Kind
from evidence.importers.spreadsheets.columns import defuse
from volo.exports.bundle.columns import Table
from volo.exports.bundle.credits import sign_offs_table
from volo.exports.bundle.figures import bundled_studies, figure_tables
from volo.exports.bundle.judgements import judgement_tables
from volo.exports.bundle.notes import note_tables
from volo.exports.bundle.records import record_tables
from volo.exports.bundle.subjects import contributor_table, subject_tables
from volo.exports.bundle.summary import summary_tables
from volo.exports.onet_credit import ONET_URL, onet_credit
from volo.website.identity import this_site

BUNDLE = Kind("export of the register", rb'\{[^{]*"name": "volo-register"', "datapackage.json")
DEFAULT_TAGLINE = "what automation and AI are doing to work, task by task"
CAVEATS = (
    "Tasks are judged, never whole jobs. An occupation or task with nothing on file is not thereby safe.",
    "A judgement whose basis is “inference” cites no evidence. Keep it apart from one that is “evidenced”.",
    "The records are what editors have filed, not a sample. Counting them measures attention as well as change.",
    "event_date says when a thing happened. published_at and made_at say when the register knew it. Times are UTC.",
    "A measure’s number takes its sign from its value alone. “21%” of “the fall in postings” is 21, so read what it "
    "is of before you add numbers up.",
    "The bundle includes retracted records and earlier editions, so that old citations still resolve.",
    "Text that begins with =, +, - or @ has an apostrophe put before it, so that no spreadsheet runs it. The API "
    "gives it exactly.",
)


def tables(moment: datetime | None = None) -> list[Table]:
    until = moment or datetime.max.replace(tzinfo=UTC)
    signed = [*record_tables(until), *judgement_tables(until), *note_tables(until), sign_offs_table(until)]
    described = [*subject_tables(moment), contributor_table(signed, moment)]
    return [*signed, *described, *summary_tables(moment), *figure_tables(moment)]


def describe(moment: datetime | None = None) -> dict[str, Any]:
    """What the bundle's README and the site's data page both tell."""
    return {
        "name": this_site().name,
        "site_url": settings.SITE_URL,
        "licence": {"name": settings.DATA_LICENCE, "path": settings.DATA_LICENCE_URL},
        "credit": {"title": onet_credit(), "path": ONET_URL},
        "studies": bundled_studies(),
        "caveats": CAVEATS,
        "as_of": moment,
        "is_over": moment is not None and moment < timezone.now(),
        "tables": tables(moment),
    }


def readme(moment: datetime | None = None) -> str:
    return render_to_string("data/README.md", describe(moment))


def save_bundle(path: Path, moment: datetime | None = None) -> dict[str, int]:
    """Returns the number of rows in each table."""
    with read_only_snapshot(), ZipFile(path, "w") as archive:
        facts = describe(moment)
        by_name, terms = {table.name: table for table in facts["tables"]}, _terms(facts["studies"])
        resources = [
            _write_table(archive, table, _schema(table, by_name)) | (terms if table.is_others else {})
            for table in by_name.values()
        ]
        descriptor = {
            "profile": "tabular-data-package",
            "name": "volo-register",
            "title": f"{facts['name']}: {this_site().tagline or DEFAULT_TAGLINE}",
            **({"homepage": settings.SITE_URL} if settings.SITE_URL else {}),
            **({"as_of": moment.isoformat()} if moment else {}),
            "licenses": [facts["licence"]],
            "contributors": [{"title": facts["name"], "role": "publisher"}],
            "sources": [facts["credit"]],
            "resources": resources,
        }
        archive.writestr(_member("datapackage.json"), json.dumps(descriptor, indent=2, ensure_ascii=False))
        archive.writestr(_member("README.md"), readme(moment))
    return {resource["name"]: resource["rows"] for resource in resources}


def _terms(studies: list[dict[str, Any]]) -> dict[str, Any]:
    """On a table, these take the place of the package's own."""
    sources = {f"{each['title']}, {each['publisher']}, {each['date']}": each for each in studies}
    terms = {
        "sources": [{"title": title, "path": each["url"]} for title, each in sources.items()],
        "licenses": [
            {"title": f"{each['title']}: {each['licence']}", "path": each["licence_url"]} for each in sources.values()
        ],
    }
    return terms if studies else {}


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name)
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
    return member


def _write_table(archive: ZipFile, table: Table, schema: dict[str, Any]) -> dict[str, Any]:
    path, rows = f"{table.name}.csv", 0
    # Excel needs the byte order mark to know that the text is UTF-8.
    with io.TextIOWrapper(archive.open(_member(path), "w"), encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(column.name for column in table.columns)
        for row in table.rows():
            writer.writerow(defuse(cell) if isinstance(cell, str) else cell for cell in row)
            rows += 1
    with archive.open(path) as written:
        digest = hashlib.file_digest(written, "sha256").hexdigest()  # type: ignore[call-overload]
    return {
        "profile": "tabular-data-resource",
        "name": table.name,
        "description": table.description,
        "path": path,
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "doubleQuote": True, "skipInitialSpace": False},
        "bytes": archive.getinfo(path).file_size,
        "hash": f"sha256:{digest}",
        "rows": rows,
        "schema": schema,
    }


def _schema(table: Table, by_name: dict[str, Table]) -> dict[str, Any]:
    return {
        "fields": [column.schema() for column in table.columns],
        "primaryKey": table.key,
        "foreignKeys": [
            {
                "fields": [column.name],
                # The specification names a table's own rows with an empty string.
                "reference": {"resource": "" if other is table else other.name, "fields": other.key},
            }
            for column in table.columns
            if (other := by_name.get(column.refers_to))
        ],
    }
