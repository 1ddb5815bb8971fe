"""The degrees and business functions that a search may name."""

from common.db.freshness import cached_while_fresh
from common.db.rows import rows
from occupations.models import BusinessFunction, Degree
from volo.search.words import stems

OFFERED = 3
_NOT_TELLING = frozenset(stems("a and degree in of the general"))
_CANDIDATES = "SELECT id, code, title, slug FROM occupations_degree WHERE lower(title) LIKE %s"


def sets_matching(q: str) -> list[BusinessFunction | Degree]:
    wanted = set(_telling(q))
    return [*(each for each, words in _functions() if wanted and wanted <= words), *degrees_matching(q)[:OFFERED]]


def degrees_matching(q: str) -> list[Degree]:
    """Those whose title holds every word, the plainest first."""
    if not (wanted := _telling(q)):
        return []
    # A stem's last letter may not be the word's: "histori" is from "history".
    longest = max(wanted, key=len)
    found = rows(_CANDIDATES, f"%{longest[: max(len(longest) - 1, 3)]}%")
    matches = [Degree(**row) for row in found if set(wanted) <= set(stems(row["title"]))]
    return sorted(matches, key=lambda degree: (degree.title.endswith("Other"), _distance(degree, wanted), degree.code))


def _distance(degree: Degree, wanted: list[str]) -> tuple[int, bool]:
    """By the nearest of its names: the words that it adds, and whether it ends otherwise, as “Nursing Science” does."""
    first, *others = map(_telling, degree.title.split("/"))
    # In “Pediatric Nurse/Nursing” the slash parts two words, not two names.
    names = [words for words in (first, *(each for each in others if len(each) > 1)) if words] or [wanted]
    return min((len(set(words) ^ set(wanted)), words[-1] != wanted[-1]) for words in names)


def _telling(text: str) -> list[str]:
    return [word for word in stems(text) if word not in _NOT_TELLING]


@cached_while_fresh()
def _functions() -> list[tuple[BusinessFunction, set[str]]]:
    return [(function, set(stems(function.title))) for function in BusinessFunction.objects.all()]
