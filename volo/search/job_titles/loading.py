"""Each worker's lexicon, read from the database again only when the titles in it have changed.

The catalogue's layers are large and seldom change, so they stay in the database. The editors' is small and often
changes, so each worker makes its own.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.db.models import Q
from django.template.loader import get_template

from common.db.freshness import current_token
from occupations.models import Entry, JobTitle, Occupation
from volo.search.degrees import current_index
from volo.search.fixtures import read_fixture
from volo.search.job_titles.catalogue_titles import ESCO, FOREIGN, ONET
from volo.search.job_titles.index import Mentions
from volo.search.job_titles.index_table import stored_layer, stored_version
from volo.search.job_titles.lexicon import Lexicon
from volo.search.job_titles.names import Standing, Title, parts_of
from volo.search.job_titles.prominence import prominence
from volo.search.job_titles.qualifiers import lines_of_work
from volo.search.query import current_synonyms
from volo.search.words import singular

_one_thread_at_a_time = Lock()


def current_lexicon() -> Lexicon:
    tokens = stored_version(), current_token("catalogue"), current_token("job_titles")
    with _one_thread_at_a_time:
        return _with_editors_titles(*tokens)


def warm_up() -> None:
    """Does as a worker starts what its first search would otherwise wait for."""
    # Compiling the page takes longer than many searches.
    folder = Path(settings.CONTENT_DIR) / "templates" / "public"
    for pattern in ("base.html", "search/**/*.html", "parts/*.html", "catalogue/credit*.html"):
        for path in folder.glob(pattern):
            get_template(path.relative_to(folder).as_posix())
    current_lexicon()
    prominence()
    current_synonyms()
    current_index()


@lru_cache(maxsize=1)
def _with_editors_titles(version: str, catalogue_token: str, job_titles_token: str) -> Lexicon:
    # A catalogue page that an editor has renamed answers to both names.
    named_here = Q(from_catalogue=False) | ~Q(title__in=Entry.objects.values("title"))
    names = dict(Occupation.objects.filter(named_here).values_list("pk", "title"))
    lexicon = _catalogue(version, catalogue_token).plus(_editors_titles(names))
    return replace(lexicon, lines_of_work=lines_of_work(names.values()))


@lru_cache(maxsize=1)
def _catalogue(version: str, token: str) -> Lexicon:
    pages = dict(Entry.objects.order_by().values_list("pk", "occupation"))
    onet, esco, foreign = (stored_layer(version, name, pages) for name in (ONET, ESCO, FOREIGN))
    return Lexicon((onet,), esco, foreign, Mentions(onet.shelf, pages), bool(onet), _other_words())


def _other_words() -> frozenset[str]:
    return frozenset(map(singular, read_fixture("not_slips.toml")["words"].split()))


def _editors_titles(names: dict[int, str]) -> Iterator[Title]:
    for occupation, text in names.items():
        yield Title(text, occupation, Standing.CHOSEN)
        yield from (Title(part, occupation, Standing.REPORTED) for part in parts_of(text))
    for text, occupation in JobTitle.objects.values_list("title", "occupation"):
        yield Title(text, occupation, Standing.CHOSEN)
