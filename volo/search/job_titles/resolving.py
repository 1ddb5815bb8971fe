"""Find my job: from what somebody calls their work, or from its code, to the occupations that it may mean."""

from dataclasses import dataclass, field, replace

from django.db.models import prefetch_related_objects

from common.db.rows import rows
from occupations.models import Fit, Occupation, OccupationCode
from volo.search.hits import IS_ASSESSED
from volo.search.job_titles import matcher
from volo.search.job_titles.codes import match_code
from volo.search.job_titles.loading import current_lexicon
from volo.search.job_titles.matcher import Match
from volo.search.job_titles.names import Title, name_of, words_of
from volo.search.job_titles.prominence import prominence
from volo.search.words import MAX_QUERY_LENGTH

MOST_RESULTS = {Match.EXACT: 10, Match.APPROXIMATE: matcher.MOST_APPROXIMATE, Match.NONE: 0}
MOST_SUGGESTIONS = 8

_BY_ID = f"SELECT o.*, {IS_ASSESSED} AS is_assessed FROM occupations_occupation o WHERE id IN ({{}}) ORDER BY title, id"
_NEAR = f"""
    SELECT DISTINCT o.id FROM occupations_occupationcode own
    JOIN occupations_occupationcode near ON (near.scheme, near.edition, near.code) = (own.scheme, own.edition, own.code)
    JOIN occupations_occupation o ON o.id = near.occupation_id
    WHERE own.occupation_id IN (%s) AND own.fit = '{Fit.EXACT}' AND near.fit = '{Fit.NEAREST}'
    AND own.scheme = '{OccupationCode.Scheme.ONET}' AND own.edition = '{OccupationCode.ONET_EDITION}'
    AND {IS_ASSESSED}"""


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
    # Whether the very title or code is in ESCO, and only the crosswalk makes the match approximate.
    is_loosely_linked: bool = False

    @property
    def uses_esco(self) -> bool:
        """Whether ESCO's credit is due."""
        shown = [each.pk for each in self.occupations]
        return any(pk in self.languages or self.found_as[pk].startswith(("ISCO ", "ESCO ")) for pk in shown)


def resolve(text: str, *, with_codes: bool = True) -> Resolution:
    """A caller that will not look at the occupations' codes can spare their query."""
    text = text[:MAX_QUERY_LENGTH].strip()
    match, found_as = match_code(text)
    if found_as:
        found = _resolution(match, found_as)
        found = replace(found, is_loosely_linked=match == Match.APPROXIMATE and found.uses_esco)
    else:
        lexicon, favour = current_lexicon(), prominence()
        match, titles = matcher.match(lexicon, text, favour)
        found = replace(
            _resolution(match, _by_occupation(titles)),
            languages={title.occupation: title.language for title in titles if title.language},
            only_loaded=None if lexicon.has_catalogue else len(favour),
            is_loosely_linked=match == Match.APPROXIMATE and bool(lexicon.named(name_of(words_of(text)))),
        )
    if with_codes:
        prefetch_related_objects(found.occupations, "codes")
    return found


def suggest(text: str) -> list[tuple[str, Occupation]]:
    """Titles for what has been typed so far, each with its occupation."""
    if titles := matcher.complete(current_lexicon(), text[:MAX_QUERY_LENGTH], MOST_SUGGESTIONS):
        found = _resolution(Match.EXACT, _by_occupation(titles))
    else:
        found = resolve(text)
    return [(found.found_as[each.pk], each) for each in found.occupations[:MOST_SUGGESTIONS]]


def assessed_near(occupations: list[Occupation]) -> list[Occupation]:
    """Assessed occupations whose nearest code belongs to one of these: worth a look, but not the same job."""
    ids = [each.pk for each in occupations]
    return occupations_by_id([row["id"] for row in rows(_NEAR, ids) if row["id"] not in ids])


def occupations_by_id(ids: list[int]) -> list[Occupation]:
    """Each with `is_assessed`."""
    if not ids:
        return []
    found = list(Occupation.objects.raw(_BY_ID.format(", ".join(["%s"] * len(ids))), ids))
    for each in found:
        each.is_assessed = bool(each.is_assessed)
    return found


def _by_occupation(titles: list[Title]) -> dict[int, str]:
    return {title.occupation: title.text for title in titles}


def _resolution(match: Match, found_as: dict[int, str]) -> Resolution:
    ids = list(found_as)[: MOST_RESULTS[match]]
    found = {each.pk: each for each in occupations_by_id(ids)}
    left_out = len(found_as) - len(ids) if match == Match.EXACT else 0
    return Resolution(match, [found[pk] for pk in ids if pk in found], found_as, left_out)
