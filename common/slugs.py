from collections.abc import Callable
from itertools import chain, count

from django.utils.text import slugify

SLUG_LENGTH = 100
_STEM_LENGTH = 80
# Symbols that tell names apart ("C++", "C#") and that slugify would drop.
_SPELLED_OUT = str.maketrans({"+": " plus ", "#": " sharp ", "&": " and ", "/": " ", "_": " "})


def slug_from(name: str) -> str:
    """A readable slug in the name's own script, cut at a word. Empty when the name has no letter or digit."""
    slug = slugify(name.translate(_SPELLED_OUT), allow_unicode=True)
    return slug if len(slug) <= _STEM_LENGTH else slug[:_STEM_LENGTH].rsplit("-", 1)[0]


def free_slug(name: str, *, is_taken: Callable[[str], bool]) -> str:
    stem = slug_from(name) or "untitled"
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(slug for slug in candidates if not is_taken(slug))
