"""An occupation's ISCO and ESCO codes, which follow from its O*NET codes by the official crosswalk."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from occupations.models import Concept, ConceptFile, ConceptLink, Fit, OccupationCode

# The first sentence is the Commission's own, and it asks that an adaptation be marked as one.
ESCO_CREDIT = (
    "This service uses the ESCO classification of the European Commission. ISCO-08 is the International Labour "
    "Organization’s classification, as published within ESCO. Codes are adapted from the crosswalk to O*NET codes that "
    "the ESCO Secretariat made with the U.S. Department of Labor."
)
ISCO_EDITION = "08"

Relation = ConceptLink.Relation
_IN_GROUP = "the group of a matching ESCO occupation"


@dataclass(frozen=True, slots=True)
class Classification:
    scheme: str
    # Empty where ESCO's files did not name their version.
    edition: str
    code: str
    title: str
    uri: str
    # Exact only where both steps are: from the occupation to `onet_code`, and from that to this code.
    fit: str
    # In plain words, how this code stands to `onet_code`.
    relation: str
    onet_code: str


def classifications_of(occupation_ids: Collection[int] | None = None) -> dict[int, tuple[Classification, ...]]:
    """For those occupations, or for all: ISCO groups and then ESCO occupations, each best first.

    One that the crosswalk does not cover is left out. It takes one query with no crosswalk loaded, and five with.
    """
    codes = OccupationCode.objects.onet()
    if occupation_ids is not None:
        codes = codes.filter(occupation__in=occupation_ids)
    links = ConceptLink.objects.filter(onet_code__in=codes.values("code"))
    by_code = defaultdict(list)
    for onet_code, uri, relation in links.values_list("onet_code", "uri", "relation"):
        by_code[onet_code].append((uri, Relation(relation)))
    if not by_code:
        return {}

    concepts = {each.uri: each for each in Concept.objects.filter(uri__in=links.values("uri"))}
    unit_groups = Concept.objects.filter(scheme=Concept.Scheme.ISCO, code__in={c.code[:4] for c in concepts.values()})
    groups = {each.code: each for each in unit_groups}
    edition = ConceptFile.objects.filter(name="ESCO occupations (en)").values_list("version", flat=True).first() or ""
    found: defaultdict[int, dict[str, Classification]] = defaultdict(dict)
    for occupation, onet_code, fit in codes.values_list("occupation", "code", "fit"):
        linked = [(concepts[uri], relation) for uri, relation in by_code[onet_code] if uri in concepts]
        for concept, relation, is_same in _best_first(linked, groups):
            its_edition = ISCO_EDITION if concept.scheme == Concept.Scheme.ISCO else edition
            its_fit = Fit.EXACT.value if is_same and fit == Fit.EXACT else Fit.NEAREST.value
            values = concept.scheme, its_edition, concept.code, concept.title, concept.uri, its_fit, relation, onet_code
            found[occupation].setdefault(concept.uri, Classification(*values))
    return {
        occupation: tuple(sorted(its.values(), key=lambda each: (each.scheme != Concept.Scheme.ISCO, each.fit)))
        for occupation, its in found.items()
    }


def _best_first(
    linked: list[tuple[Concept, Relation]], groups: Mapping[str, Concept]
) -> Iterator[tuple[Concept, str, bool]]:
    """Each concept, with its relation and whether it is the same job. Then the groups that those concepts are in."""
    linked.sort(key=lambda link: (list(Relation).index(link[1]), link[0].code))
    for concept, relation in linked:
        yield concept, str(relation.label), relation == Relation.SAME
    for concept, _ in linked:
        if group := groups.get(concept.code[:4]):
            yield group, _IN_GROUP, False
