"""A job title, and what makes two of them the same."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz import fuzz

from volo.search.words import fold, singular, split

_JOINING_WORDS = {"and", "of", "or", "the"}
_BRACKETS = re.compile(r" ?\([^()]*\)")
_LAST_BRACKETS = re.compile(r"\(([^()]*)\)$")
# Lehrer/in, Lehrer*in, Lehrer(in), LehrerIn and employé(e).
_FEMININE_ENDING = re.compile(r"(?<=[^\W\d_A-Z])(?:(?:/-?|[*:_·])(in|e)|\((in|e|ne)\)|(In))(?!\w)")
_SLASH = re.compile(r"(?<!-)/")
_WITHOUT_THE_KEYS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "œ": "oe"})


class Standing(IntEnum):
    """How firmly a title belongs to an occupation."""

    NEARBY = -1  # It names a neighbouring job in another classification.
    LISTED = 0  # Somewhere in a publisher's long list.
    REPORTED = 1  # What people in the job often call it.
    OWN = 2  # The catalogue's name for it, or an everyday title that comes with VOLO.
    CHOSEN = 3  # A name or title that an editor gave it.


@dataclass(slots=True, eq=False)
class Title:
    text: str
    occupation: int
    standing: Standing
    stems: tuple[str, ...] = ()
    # The sum of its words' rarities.
    weight: float = 0
    # Given for ESCO's titles, and for no others.
    language: str = ""


def words_of(text: str) -> list[str]:
    # “Janitors and Cleaners, Except Maids” is not about maids.
    words = split(text.partition(", Except ")[0])
    return [word for word in words if fold(word) not in _JOINING_WORDS] or words


def name_of(words: Iterable[str]) -> str:
    """Two titles have one name when they differ only in case, number, punctuation or spacing."""
    return "".join(map(singular, words))


def forms_of(title: str, short_title: str = "") -> list[str]:
    """“Registered Nurse (RN)” is two titles."""
    forms = [_BRACKETS.sub("", title), *_LAST_BRACKETS.findall(title)] if "(" in title else [title]
    return [*forms, short_title] if short_title else forms


def parts_of(name: str) -> list[str]:
    """The titles within an occupation's name: “Engineering Managers” in “Architectural and Engineering Managers”."""
    head = name.removesuffix(", All Other")
    last = head.rpartition(" and ")[2] if "," not in head else head
    parts = [*head.split(" or "), *([last] if " " in last else [])]
    return [part[0].upper() + part[1:] for part in dict.fromkeys(parts) if part and part != name]


def genders_of(label: str) -> list[str]:
    """“soudeur/soudeuse” and “Lehrer/in” are two titles each, but “import/export manager” is one."""
    if _FEMININE_ENDING.search(label):
        feminine = _FEMININE_ENDING.sub(lambda ending: "".join(ending.groups("")).lower(), label)
        return [_FEMININE_ENDING.sub("", label), feminine]
    halves = [[label[: slash.start()].strip(), label[slash.end() :].strip()] for slash in _SLASH.finditer(label)]
    alike = [pair for pair in halves if abs(len(pair[0].split()) - len(pair[1].split())) <= 1 and all(pair)]
    best = max(alike, key=lambda pair: fuzz.ratio(*pair), default=None)
    return best if best and (fuzz.ratio(*best) >= 50 or " " not in label) else [label]


def plainly_typed(text: str) -> str:
    """As it is typed on a keyboard that lacks its letters: Buerokauffrau."""
    return text if text.isascii() else text.translate(_WITHOUT_THE_KEYS)
