"""Occupations from a classification's code: O*NET-SOC, SOC, ISCO, ESCO, or any that an editor has given."""

import re
from collections import Counter

from django.db.models import Q

from occupations.models import Concept, ConceptLink, Fit, OccupationCode
from volo.search.job_titles.matcher import Match
from volo.search.job_titles.prominence import prominence

_US_CODE = re.compile(r"(\d\d)[-‐‑–— ]?(\d{4})(?:\.(\d\d?))?")
_OTHER_CODE = re.compile(r"(?:(?:isco|esco)(?:[- ]?08(?=\D))?[ :]*)?(\d{3,4}(?:[./]\d+)*)", re.IGNORECASE)
# How strongly a row of the crosswalk ties an occupation to a group.
_STRENGTH = {ConceptLink.Relation.SAME.value: 3, ConceptLink.Relation.NARROWER.value: 2}
_THE_VERY_CODE = 1000


def match_code(text: str) -> tuple[Match, dict[int, str]]:
    """For each occupation, best first, the code that led to it."""
    if parts := _US_CODE.fullmatch(text):
        soc = f"{parts[1]}-{parts[2]}"
        # A SOC code covers every O*NET code that begins with it.
        return _given(Q(code=f"{soc}.{parts[3]:0<2}") if parts[3] else Q(code__startswith=soc))
    if not (parts := _OTHER_CODE.fullmatch(text)):
        return Match.NONE, {}
    given, crossed = _given(Q(code=parts[1])), _by_crosswalk(parts[1])
    if Match.EXACT in (given[0], crossed[0]):
        return given if given[0] == Match.EXACT else crossed
    found = given[1] | crossed[1]
    return Match.APPROXIMATE if found else Match.NONE, found


def _given(wanted: Q) -> tuple[Match, dict[int, str]]:
    codes = list(OccupationCode.objects.filter(wanted).order_by("code", "pk"))
    exact = [code for code in codes if code.fit == Fit.EXACT]
    match = Match.EXACT if exact else Match.APPROXIMATE if codes else Match.NONE
    return match, {code.occupation_id: code.code for code in exact or codes}


def _by_crosswalk(code: str) -> tuple[Match, dict[int, str]]:
    """Exact where the crosswalk calls an occupation the same as this very code. Those under the code follow it."""
    if not (concept := Concept.objects.filter(code=code).first()):
        return Match.NONE, {}
    within = Concept.objects.filter(code__startswith=code if len(code) < 4 else f"{code}.")
    links = ConceptLink.objects.filter(Q(uri=concept.uri) | Q(uri__in=within.values("uri")))
    strengths = Counter[str]()
    for onet_code, uri, relation in links.values_list("onet_code", "uri", "relation"):
        is_the_same = uri == concept.uri and relation == ConceptLink.Relation.SAME
        strengths[onet_code] += _THE_VERY_CODE if is_the_same else _STRENGTH.get(relation, 1)
    pages = dict(OccupationCode.objects.onet().exact().filter(code__in=strengths).values_list("code", "occupation"))
    favour = prominence()
    ranked = sorted(pages, key=lambda each: (-strengths[each], -favour.get(pages[each], 0), each))
    match = Match.EXACT if ranked and strengths[ranked[0]] >= _THE_VERY_CODE else Match.APPROXIMATE
    return match, dict.fromkeys(map(pages.__getitem__, ranked), f"{concept.scheme.upper()} {code}: {concept.title}")
