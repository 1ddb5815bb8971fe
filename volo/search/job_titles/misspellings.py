"""What somebody may have meant to type. A near spelling counts for as much as the whole title that it makes."""

from collections.abc import Iterator
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from volo.search.job_titles.lexicon import Lexicon
from volo.search.job_titles.names import Standing, Title, name_of
from volo.search.words import fold

# A title of fewer letters is within one slip of too many others.
SHORTEST = 3
LONG_ENOUGH_FOR_TWO_SLIPS = 10
MOST_SPELLINGS = 3
MOST_READINGS = 4


def titles_within_a_slip(lexicon: Lexicon, words: list[str]) -> list[Title]:
    """The titles whose whole name is nearest to the words, if any is near enough."""
    typed = name_of(words)
    if len(typed) < SHORTEST or not typed.isalpha():
        return []
    unknown = [word for word in words if not lexicon.has_word(word)]
    # Real words may still be a slip, as in “truck diver”, but only where the catalogue would know them as a title.
    if not unknown and (not lexicon.has_catalogue or (len(words) == 1 and lexicon.is_plain_word(words[0]))):
        return []
    slips = 2 if unknown and len(typed) >= LONG_ENOUGH_FOR_TWO_SLIPS and lexicon.has_catalogue else 1
    for distance in range(1, slips + 1):
        # A slip at the end of a word can make it look like a plural, or hide that it is one.
        spellings = dict.fromkeys([typed, "".join(map(fold, words))])
        names = dict.fromkeys(name for each in spellings for name in _names_near(lexicon, each, distance))
        believed = [
            (firmness, titles)
            for name in names
            # With few titles to set against it, another first letter is more likely another job.
            if (lexicon.has_catalogue or name[0] == typed[0]) and (titles := lexicon.named(name))
            if (firmness := max(title.standing for title in titles)) >= _least_standing(typed, name, bool(unknown))
        ]
        if believed:
            # A “lawer” is a lawyer, though somebody somewhere is called a layer.
            least = min(max(firmness for firmness, _ in believed), Standing.REPORTED)
            return [title for firmness, titles in believed if firmness >= least for title in titles]
    return []


def as_heard(lexicon: Lexicon, words: list[str]) -> list[str]:
    """The words, with each unknown one taken to be spelt as it sounds."""
    return [next(iter(lexicon.sounding_like(word)), word) for word in words]


def respellings(lexicon: Lexicon, words: list[str], *, by_sound: bool = True) -> Iterator[list[str]]:
    """The words with each unknown one respelled, in the likeliest few ways. Just the words, if none can be."""
    near = (lexicon.near_spellings(word) or (lexicon.sounding_like(word) if by_sound else []) for word in words)
    choices = [spellings[:MOST_SPELLINGS] or [word] for word, spellings in zip(words, near, strict=True)]
    return map(list, islice(product(*choices), MOST_READINGS))


def _names_near(lexicon: Lexicon, typed: str, distance: int) -> Iterator[str]:
    # Cut into one more piece than there are slips, with a letter left between, the text keeps one piece intact.
    step = (len(typed) + 1) // (distance + 1)
    pieces = [typed[step * place : step * (place + 1) - 1] for place in range(distance)] + [typed[step * distance :]]
    for layer in lexicon.every_layer:
        for length in range(len(typed) - distance, len(typed) + distance + 1):
            names = layer.names_holding(pieces, length)
            near = process.extract(typed, names, scorer=OSA.distance, score_cutoff=distance, limit=None)
            yield from (name for name, _, _ in near)


def _least_standing(typed: str, name: str, has_unknown_word: bool) -> Standing:
    """An unlikely slip is believed only of a title that many people go by."""
    is_likely = has_unknown_word and len(name) >= (SHORTEST + 1 if typed[0] == name[0] else 8)
    return Standing.NEARBY if is_likely else Standing.REPORTED
