"""Each worker's lexicon, read from the database again only when the titles in it have changed.

It has two layers, since O*NET's is large and seldom changes, while the editors' is small and often does. Triggers give
a layer a new random stamp whenever its tables are written, by whatever means and on whichever machine.
"""

import tomllib
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.db import connection

from occupations.models import Entry, EntryTitle, JobTitle, Occupation, Statement
from volo.search.lexicon import Lexicon, Standing, Title, forms_of

LAYERS = {"catalogue": (Entry, EntryTitle, Statement), "editors": (Occupation, JobTitle)}

_one_thread_at_a_time = Lock()


def current_lexicon() -> Lexicon:
    with connection.cursor() as cursor:
        cursor.execute("SELECT layer, stamp FROM search_stamp")
        stamps = dict(cursor.fetchall())
    with _one_thread_at_a_time:
        return _with_editors_titles(stamps["catalogue"], stamps["editors"])


def everyday_titles() -> dict[str, list[str]]:
    """Titles that O*NET lacks, most of them British, by O*NET code."""
    return tomllib.loads((Path(settings.CONTENT_DIR) / "fixtures" / "everyday_titles.toml").read_text("utf-8"))


def install_stamps() -> None:
    on_sqlite = connection.vendor == "sqlite"
    new_stamp = "hex(randomblob(16))" if on_sqlite else "gen_random_uuid()"
    statements = ["CREATE TABLE IF NOT EXISTS search_stamp (layer text PRIMARY KEY, stamp text NOT NULL)"]
    for layer, models in LAYERS.items():
        restamp = f"UPDATE search_stamp SET stamp = {new_stamp} WHERE layer = '{layer}';"
        statements += [f"INSERT INTO search_stamp VALUES ('{layer}', '') ON CONFLICT DO NOTHING", restamp]
        tables = [model._meta.db_table for model in models]
        if on_sqlite:
            statements += [
                f"CREATE TRIGGER IF NOT EXISTS restamp_{table}_{write} AFTER {write} ON {table} BEGIN {restamp} END"
                for table in tables
                for write in ("insert", "update", "delete")
            ]
        else:
            statements.append(
                f"CREATE OR REPLACE FUNCTION restamp_{layer}() RETURNS trigger LANGUAGE plpgsql"
                f" AS $$ BEGIN {restamp} RETURN NULL; END $$"
            )
            statements += [
                f"CREATE OR REPLACE TRIGGER restamp AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON {table}"
                f" EXECUTE FUNCTION restamp_{layer}()"
                for table in tables
            ]
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@lru_cache(maxsize=1)
def _with_editors_titles(catalogue_stamp: str, editors_stamp: str) -> Lexicon:
    names = Occupation.objects.filter(from_catalogue=False).values_list("title", "pk")
    # A catalogue page that an editor has renamed answers to both names.
    renamed = Occupation.objects.filter(from_catalogue=True).exclude(title__in=Entry.objects.values("title"))
    rows = chain(names, renamed.values_list("title", "pk"), JobTitle.objects.values_list("title", "occupation"))
    return _catalogue(catalogue_stamp).plus(Title(text, occupation, Standing.OWN) for text, occupation in rows)


@lru_cache(maxsize=1)
def _catalogue(stamp: str) -> Lexicon:
    entries = {entry.pk: entry for entry in Entry.objects.filter(retired=False)}
    statements = Statement.objects.current().order_by().values_list("entry", "text").iterator()
    passages = chain(((pk, entry.description) for pk, entry in entries.items()), statements)
    described = Lexicon.describing((entries[pk].occupation_id, text) for pk, text in passages if pk in entries)
    return described.plus(_catalogue_titles(entries))


def _catalogue_titles(entries: dict[int, Entry]) -> Iterator[Title]:
    everyday = everyday_titles()
    for entry in entries.values():
        for text in (entry.title, *everyday.get(entry.code, ())):
            yield Title(text, entry.occupation_id, Standing.OWN)
    rows = EntryTitle.objects.order_by("pk").values_list("entry", "title", "short_title", "reported")
    for pk, title, short_title, reported in rows.iterator():
        if pk in entries:
            for text in forms_of(title, short_title):
                yield Title(text, entries[pk].occupation_id, Standing.REPORTED if reported else Standing.LISTED)
