"""The table in which the catalogue's layers are kept, so that all workers share them and none has to build them.

It is made from the register. A backup carries it all the same, because making it takes memory for every title.
"""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any
from uuid import uuid4
from zlib import crc32

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from common.db.rows import rows
from volo.search.job_titles.index import COLUMN_TYPES, Layer

TABLE = "search_job_titles"
# A row for each value would be slow to write, so values share a row with those whose keys hash alike.
ROWS_TO_A_SHELF = 4096
ROWS_REMEMBERED = 128
ROWS_COPIED_TOGETHER = 200
_INSERT = f"INSERT INTO {TABLE} VALUES (%s, %s)"

Filed = tuple[Mapping[str, Any], Mapping[str, "array[Any]"]]


class StoredShelf:
    def __init__(self, place: str) -> None:
        self._row = lru_cache(ROWS_REMEMBERED)(lambda number: json.loads(_read(f"{place} {number}") or b"{}"))

    def get(self, key: str, default: Any, /) -> Any:
        return self._row(_row_of(key)).get(key, default)


def stored_version() -> str:
    """The recipe that the layers were made by, then what tells this making from any other."""
    return _read("version").decode()


def stored_layer(version: str, name: str, pages: Mapping[int, int]) -> Layer:
    """Titles are stored under their catalogue entries, because an entry's page can change. `pages` has each one's."""
    columns = {column: array(kind, _read(f"{version} {name} {column}")) for column, kind in COLUMN_TYPES.items()}
    columns["owners"] = array(COLUMN_TYPES["owners"], map(defaultdict(int, pages).__getitem__, columns["owners"]))
    return Layer(StoredShelf(f"{version} {name}") if columns["owners"] else {}, columns)


def store(recipe: str, layers: Iterator[tuple[str, Filed]]) -> None:
    """Replaces every layer. Keys hold the version, so a search that is under way cannot mix the old with the new."""
    version = f"{recipe}-{uuid4().hex[:12]}"
    _empty(connection)
    with connection.cursor() as cursor:
        cursor.execute(_INSERT, ["version", version.encode()])
        for name, filed in layers:
            cursor.executemany(_INSERT, [(f"{version} {name} {part}", content) for part, content in _rows(*filed)])


def copy(source: Database, target: Database) -> None:
    """Leaves the target with the layers that the source has, if any."""
    _empty(target)
    if TABLE not in source.introspection.table_names():
        return
    after = f"SELECT place, content FROM {TABLE} WHERE place > %s ORDER BY place LIMIT {ROWS_COPIED_TOGETHER}"
    with source.cursor() as reading, target.cursor() as writing:
        reading.execute(after, [""])
        while batch := reading.fetchall():
            writing.executemany(_INSERT, batch)
            reading.execute(after, [batch[-1][0]])


def _empty(database: Database) -> None:
    blob = "bytea" if database.vendor == "postgresql" else "blob"
    with database.cursor() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {TABLE} (place text PRIMARY KEY, content {blob} NOT NULL)")
        cursor.execute(f"DELETE FROM {TABLE}")


def _rows(shelf: Mapping[str, Any], columns: Mapping[str, "array[Any]"]) -> Iterator[tuple[object, bytes]]:
    yield from ((name, column.tobytes()) for name, column in columns.items())
    filed: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for key, value in shelf.items():
        filed[_row_of(key)][key] = value
    yield from ((number, json.dumps(row, separators=(",", ":")).encode()) for number, row in filed.items())


def _row_of(key: str) -> int:
    return crc32(key.encode()) % ROWS_TO_A_SHELF


def _read(place: str) -> bytes:
    found = rows(f"SELECT content FROM {TABLE} WHERE place = %s", place)
    return bytes(found[0]["content"]) if found else b""
