"""Each worker's lexicon, read from the database again only when the titles in it have changed.

It has two layers, since O*NET's is large and seldom changes, while the editors' is small and often does.
"""

import tomllib
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from threading import Lock

from django.conf import settings

from occupations.models import Entry, EntryTitle, JobTitle, Occupation, Statement
from volo.running.freshness import current_token
from volo.search.lexicon import Lexicon, Standing, Title, forms_of

_one_thread_at_a_time = Lock()


def current_lexicon() -> Lexicon:
    tokens = current_token("catalogue"), current_token("job_titles")
    with _one_thread_at_a_time:
        return _with_editors_titles(*tokens)


def everyday_titles() -> dict[str, list[str]]:
    """Titles that O*NET lacks, most of them British, by O*NET code."""
    return tomllib.loads((Path(settings.CONTENT_DIR) / "fixtures" / "everyday_titles.toml").read_text("utf-8"))


@lru_cache(maxsize=1)
def _with_editors_titles(catalogue_token: str, job_titles_token: str) -> Lexicon:
    names = Occupation.objects.filter(from_catalogue=False).values_list("title", "pk")
    # A catalogue page that an editor has renamed answers to both names.
    renamed = Occupation.objects.filter(from_catalogue=True).exclude(title__in=Entry.objects.values("title"))
    rows = chain(names, renamed.values_list("title", "pk"), JobTitle.objects.values_list("title", "occupation"))
    return _catalogue(catalogue_token).plus(Title(text, occupation, Standing.OWN) for text, occupation in rows)


@lru_cache(maxsize=1)
def _catalogue(token: str) -> Lexicon:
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
