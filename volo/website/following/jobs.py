"""What the slugs that somebody follows name today."""

from collections.abc import Iterable

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from evidence.filters import look_ups
from occupations.models import Occupation
from volo.website.models.follower import EVERYTHING

MOST_NAMED = 3


def jobs_named(slugs: Iterable[str]) -> list[Occupation]:
    """Each once, by title. A slug names none if the register was restored to before its job."""
    # A form may send anything, and PostgreSQL cannot compare a NUL.
    found = look_ups.occupations([slug for slug in slugs if "\0" not in slug])
    return sorted(set(found.values()), key=lambda job: (job.title, job.pk))


def in_words(slugs: list[str]) -> str:
    if EVERYTHING in slugs:
        return _("everything")
    titles = [job.title for job in jobs_named(slugs)]
    return get_text_list([*titles], _("and")) if 0 < len(titles) <= MOST_NAMED else _("%d jobs") % len(titles)
