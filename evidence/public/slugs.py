"""What an address names, now or in the past. Compare `slug` with the result's to know whether to redirect."""

from common.db.rows import instances
from evidence.models import Edition
from occupations.models import Occupation


def find_edition(slug: str, number: int | None = None) -> Edition | None:
    """That published edition, or else the latest, which is live or retracted."""
    editions = Edition.objects.filter(record__slugs__slug=slug).with_details()
    return (editions if number is None else editions.filter(number=number)).last_published()


def find_occupation(slug: str) -> Occupation | None:
    at_address = "WHERE id = (SELECT occupation_id FROM occupations_occupationslug WHERE slug = %s)"
    return next(iter(instances(Occupation, at_address, slug)), None)
