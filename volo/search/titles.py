"""Find my job: from what somebody calls their work, or from its code, to the occupations that it may mean."""

from dataclasses import dataclass, field, replace

from django.db.models import prefetch_related_objects

from occupations.models import Fit, Occupation, OccupationCode
from volo.search import matcher
from volo.search.codes import match_code
from volo.search.lexicon import Title
from volo.search.loading import current_lexicon
from volo.search.matcher import Match
from volo.search.prominence import prominence
from volo.search.words import MAX_QUERY_LENGTH

__all__ = ["Match", "Resolution", "resolve", "suggest"]

MOST_RESULTS = {Match.EXACT: 10, Match.APPROXIMATE: 5, Match.NONE: 0}
MOST_SUGGESTIONS = 8


@dataclass(frozen=True)
class Resolution:
    match: Match
    # Best first, each with `is_assessed` and its `codes` loaded.
    occupations: list[Occupation]
    # For each occupation's id, the title or code that led to it.
    found_as: dict[int, str] = field(default_factory=dict)
    # How many more occupations bear exactly this title.
    left_out: int = 0
    # For each occupation that one of ESCO's titles led to, that title's language.
    languages: dict[int, str] = field(default_factory=dict)
    # With no catalogue, how few occupations there are to find.
    only_loaded: int | None = None


def resolve(text: str) -> Resolution:
    text = text[:MAX_QUERY_LENGTH].strip()
    match, found_as = match_code(text)
    if found_as:
        return _resolution(match, found_as)
    lexicon, favour = current_lexicon(), prominence()
    match, titles = matcher.match(lexicon, text, favour)
    return replace(
        _resolution(match, _by_occupation(titles)),
        languages={title.occupation: title.language for title in titles if title.language},
        only_loaded=None if lexicon.has_catalogue else len(favour),
    )


def suggest(text: str) -> list[tuple[str, Occupation]]:
    """Titles for what has been typed so far, each with its occupation."""
    if titles := matcher.complete(current_lexicon(), text[:MAX_QUERY_LENGTH], MOST_SUGGESTIONS):
        found = _resolution(Match.EXACT, _by_occupation(titles))
    else:
        found = resolve(text)
    return [(found.found_as[each.pk], each) for each in found.occupations[:MOST_SUGGESTIONS]]


def assessed_near(occupations: list[Occupation]) -> list[Occupation]:
    """Assessed occupations whose nearest code belongs to one of these: worth a look, but not the same job."""
    codes = [code.code for each in occupations for code in each.codes.all() if code.fit == Fit.EXACT]
    if not codes:
        return []
    near = OccupationCode.objects.onet().filter(code__in=codes, fit=Fit.NEAREST).values("occupation")
    return [
        each for each in Occupation.objects.assessed().with_assessed().filter(pk__in=near) if each not in occupations
    ]


def _by_occupation(titles: list[Title]) -> dict[int, str]:
    return {title.occupation: title.text for title in titles}


def _resolution(match: Match, found_as: dict[int, str]) -> Resolution:
    ids = list(found_as)[: MOST_RESULTS[match]]
    found = {each.pk: each for each in occupations_by_id(ids)}
    prefetch_related_objects(list(found.values()), "codes")
    left_out = len(found_as) - len(ids) if match == Match.EXACT else 0
    return Resolution(match, [found[pk] for pk in ids if pk in found], found_as, left_out)


def occupations_by_id(ids: list[int]) -> list[Occupation]:
    return list(Occupation.objects.with_assessed().filter(pk__in=ids)) if ids else []
