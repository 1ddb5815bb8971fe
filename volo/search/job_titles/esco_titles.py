"""Which catalogue entries each of ESCO's titles leads to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from django.db.models import QuerySet

from occupations.models import Concept, ConceptLabel, ConceptLink
from volo.search.job_titles.names import Standing, Title, genders_of

Relation = ConceptLink.Relation
# Entries, each with whether it takes in the whole of the ESCO occupation.
Places = list[tuple[int, bool]]


def places_of_concepts(entries: Mapping[str, int]) -> dict[str, Places]:
    """By each concept's address. `entries` gives the id for each O*NET code."""
    links = defaultdict(list)
    for uri, code, relation in ConceptLink.objects.order_by("onet_code").values_list("uri", "onet_code", "relation"):
        if code in entries:
            links[uri].append((entries[code], relation))
    places = {uri: _closest(its) for uri, its in links.items()}

    # The crosswalk has no row for one occupation in seven, so those borrow from the nearest above them that has.
    codes = dict(Concept.objects.order_by("code").values_list("uri", "code"))
    by_code = _commonest_in_groups(places, codes) | {codes[uri]: its for uri, its in places.items() if uri in codes}
    for uri in codes.keys() - places.keys():
        code = codes[uri]
        while code and code not in by_code:
            code = code.rpartition(".")[0]
        places[uri] = [(entry, False) for entry, _ in by_code.get(code, ())]
    return places


def esco_titles(labels: QuerySet[ConceptLabel], places: Mapping[str, Places]) -> Iterator[Title]:
    for uri, text, language, preferred in labels.order_by("pk").values_list("uri", "text", "language", "preferred"):
        firm = Standing.REPORTED if preferred else Standing.LISTED
        for form in genders_of(text):
            for entry, takes_it_in in places.get(uri, ()):
                yield Title(form, entry, firm if takes_it_in else Standing.NEARBY, language=language)


def _closest(links: list[tuple[int, str]]) -> Places:
    for wanted in ([Relation.SAME], [Relation.NARROWER, Relation.CLOSE], [Relation.BROADER]):
        if found := [(entry, relation) for entry, relation in links if relation in wanted]:
            return [(entry, relation in (Relation.SAME, Relation.NARROWER)) for entry, relation in found]
    return []


def _commonest_in_groups(places: Mapping[str, Places], codes: Mapping[str, str]) -> dict[str, Places]:
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for uri, code in codes.items():
        counts[code[:4]].update(entry for entry, _ in places.get(uri, ()))
    # A group whose code ends in 9 gathers what fits nowhere else, so its members say nothing of each other.
    return {
        group: [(entry, False) for entry, _ in its.most_common(2)]
        for group, its in counts.items()
        if not group.endswith("9")
    }
