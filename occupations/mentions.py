"""Which occupations a text speaks of, by their titles or the everyday names that editors gave them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from common.db.folding import fold
from occupations.models import JobTitle, Occupation

# In words.
LONGEST_NAME = 6
Name = tuple[str, ...]


def occupations_named_in(*texts: str, most: int = 4) -> list[Occupation]:
    """Those most often named in the first text come first. Each later text only settles ties."""
    names: dict[Name, set[int]] = defaultdict(set)
    for title, pk in (
        *Occupation.objects.values_list("title", "pk"),
        *JobTitle.objects.values_list("title", "occupation"),
    ):
        names[_words(title)].add(pk)
    counts = [Counter(_named(_words(text), names)) for text in texts]
    ranked = sorted({pk for each in counts for pk in each}, key=lambda pk: ([-each[pk] for each in counts], pk))[:most]
    found = Occupation.objects.in_bulk(ranked)
    return [found[pk] for pk in ranked if pk in found]


def _named(words: Name, names: dict[Name, set[int]]) -> Iterator[int]:
    """The longest name wins, so that a truck driver is not also a driver."""
    at = 0
    while at < len(words):
        readings = (words[at : at + length] for length in range(LONGEST_NAME, 0, -1))
        name = next((each for each in readings if each in names), ())
        yield from names[name] if name else ()
        at += len(name) or 1


def _words(text: str) -> Name:
    """Alike in the singular and the plural."""
    return tuple(re.sub(r"ies$", "y", word).removesuffix("s") for word in re.findall(r"[\w+#]+", fold(text)))
