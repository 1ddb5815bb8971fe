"""The editions of each business function, for the counts on the list of records."""

from common.db.tokens import held
from evidence.reading.census import Bits, Census
from occupations.models import BusinessFunction


@held()
def by_function(census: Census) -> dict[str, tuple[str, Bits]]:
    """By slug, its title and the editions that name one of its occupations."""
    found: dict[tuple[str, str], list[int]] = {}
    for slug, title, occupation in BusinessFunction.objects.values_list("slug", "title", "occupations"):
        found.setdefault((slug, title), []).append(occupation)
    return {slug: (title, census.filed_under(ids)) for (slug, title), ids in found.items()}
