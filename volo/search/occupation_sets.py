"""The degrees and business functions that a search may name."""

from common.db.freshness import cached_while_fresh
from occupations.models import BusinessFunction, Degree
from volo.search.degrees import degrees_matching, telling
from volo.search.words import stems

OFFERED = 3


def sets_matching(q: str) -> list[BusinessFunction | Degree]:
    wanted = set(telling(q))
    return [*(each for each, words in _functions() if wanted and wanted <= words), *degrees_matching(q, OFFERED)]


@cached_while_fresh()
def _functions() -> list[tuple[BusinessFunction, set[str]]]:
    return [(function, set(stems(function.title))) for function in BusinessFunction.objects.all()]
