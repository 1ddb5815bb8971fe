"""Full-text search over published editions, occupations and tasks."""

from typing import Any, TypeVar

from django.db.models import Case, F, QuerySet, Value, When

from volo.search.engines import engine
from volo.search.models import TEXTS
from volo.search.query import read_query

Rows = TypeVar("Rows", bound=QuerySet[Any])


def matching(rows: Rows, q: str) -> Rows:
    """Those editions, occupations or tasks that hold every word and quoted phrase of `q`, or a synonym, best first.

    Those that needed no synonym come before all that did.
    """
    query, words = read_query(q), F("search_text__words")
    if not query.terms:
        return rows.none()
    to_match, to_rank = map(Value, engine().queries(query))
    order = [engine().best_first(words, to_rank), F("pk").desc()]
    if query.synonyms:
        typed_words = Value(engine().queries(query.as_typed)[0])
        as_typed = TEXTS[rows.model]._default_manager.filter(engine().match(F("words"), typed_words))
        order.insert(0, Case(When(pk__in=as_typed.values("pk"), then=0), default=1))
    return rows.filter(search_text__isnull=False).filter(engine().match(words, to_match)).order_by(*order)
