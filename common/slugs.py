import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any

from django import forms
from django.core.validators import RegexValidator, validate_unicode_slug
from django.db import models

SLUG_LENGTH = 100
_STEM_LENGTH = 80
# Symbols that tell names apart ("C++", "C#") and that would otherwise be dropped.
_SPELLED_OUT = str.maketrans({"+": " plus ", "#": " sharp ", "&": " and ", "/": " ", "_": " "})
# The vowel signs of Hindi, Thai and many other scripts are part of a word, but neither \w nor Django's slugs take them.
_SCRIPTS = range(0x0590, 0x1CFF), range(0xA800, 0xABFF)
MARKS = "".join(sign for sign in map(chr, chain(*_SCRIPTS)) if unicodedata.category(sign) in ("Mn", "Mc"))
# For addresses. It takes those scripts whole, which is shorter to write.
SLUG_PATTERN = r"[-\w\u0590-\u1cff\ua800-\uabff]+"
_NOT_KEPT = re.compile(rf"[^-\w\s{MARKS}]")

validate_slug = RegexValidator(rf"^[-\w{MARKS}]+\Z", validate_unicode_slug.message, "invalid")


class SlugField(models.SlugField[str, str]):
    """A slug in any script."""

    default_validators = [validate_slug]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Given `allow_unicode`, Django would put its own validator in place of ours.
        super().__init__(*args, **{"max_length": SLUG_LENGTH, **kwargs, "allow_unicode": False})
        self.allow_unicode = True

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        """To a database it is Django's own."""
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.SlugField", args, kwargs

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return models.CharField.formfield(self, **{"validators": [validate_slug], **kwargs})


def slug_from(name: str) -> str:
    """A readable slug in the name's own script, cut at a word. Empty when the name has no letter or digit."""
    words = _NOT_KEPT.sub("", unicodedata.normalize("NFKC", name.translate(_SPELLED_OUT)).lower())
    slug = re.sub(r"[-\s]+", "-", words).strip("-_")
    return slug if len(slug) <= _STEM_LENGTH else slug[:_STEM_LENGTH].rsplit("-", 1)[0]


def free_slug(name: str, *, is_taken: Callable[[str], bool]) -> str:
    stem = slug_from(name) or "untitled"
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(slug for slug in candidates if not is_taken(slug))
