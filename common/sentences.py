"""A text as a row of sentences, and what an edit did to each."""

import re
from difflib import SequenceMatcher
from itertools import product, zip_longest
from typing import NamedTuple

# A line counts as a sentence, so headings and the items of a list do too.
_BREAK = re.compile(r"([^\S\n]*\n\s*|(?<=[.?!])\s+|(?<=[.?!][\"”’)\]])\s+)")
# Anything shorter may be only the start of a sentence, such as "Dr." or an item's number.
_FEWEST_WORDS = 4
_ALIKE = 1 / 3


class Sentence(NamedTuple):
    space: str
    words: str


class Edits(NamedTuple):
    # For each old sentence. One that was removed has no words.
    became: list[Sentence]
    # The new sentences before each old one, and then those at the end.
    added: list[list[Sentence]]


def split(text: str) -> list[Sentence]:
    pieces = ["", *_BREAK.split(text.strip())]
    return [Sentence(space, words) for space, words in zip(pieces[::2], pieces[1::2], strict=True) if words]


def join(sentences: list[Sentence]) -> str:
    text = ""
    for space, words in sentences:
        # What opened one person's text may now follow the other's heading or unfinished line.
        space = space or " "
        text += (space if _BREAK.search(text[-2:] + space) else "\n") + words
    return text.strip()


def edits(old: list[Sentence], new: list[Sentence]) -> Edits:
    found = Edits([each._replace(words="") for each in old], [[] for _ in range(len(old) + 1)])
    start, new_start = 0, 0
    for end, new_end in (*_pairs([each.words for each in old], [each.words for each in new]), (len(old), len(new))):
        # What stands where a sentence stood is its rewording, however little they share.
        for place, sentence in zip_longest(range(start, end), new[new_start:new_end]):
            if place is None:
                found.added[end].append(sentence)
            elif sentence:
                found.became[place] = sentence
        found.became[end : end + 1] = new[new_end : new_end + 1]
        start, new_start = end + 1, new_end + 1
    return found


def both(first: list[Sentence], second: list[Sentence]) -> list[Sentence]:
    """What two people added in one place, without saying twice what both said."""
    in_first, in_second = ({each.words for each in side} for side in (first, second))
    if in_first <= in_second or in_second <= in_first:
        return list(second if in_first <= in_second else first)
    return first + [each for each in second if each.words not in in_first or len(each.words.split()) < _FEWEST_WORDS]


def swap(text: str, old: str, new: str, after: str) -> str:
    """Puts `new` in the place of `old` or, if that has gone, after the sentence that stood before it."""
    sentences = split(text)
    said = [each.words for each in sentences]
    # The editor may have copied it in already.
    new = "" if new in said and len(new.split()) >= _FEWEST_WORDS else new
    start = said.index(after) + 1 if after in said else 0
    if old not in said:
        sentences.insert(len(said) if after and not start else start, Sentence(" ", new))
    else:
        place = said.index(old, start if old in said[start:] else 0)
        sentences[place] = sentences[place]._replace(words=new)
    return join([each for each in sentences if each.words])


def _pairs(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The places of the old and new sentences that answer to each other: the same, or else the most alike."""
    pairs: list[tuple[int, int]] = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        places = range(start, end), range(new_start, new_end)
        if tag == "equal":
            pairs += zip(*places, strict=True)
            continue
        alike: list[tuple[int, int]] = []
        for unlikeness, here, there in sorted((-_likeness(old[a], new[b]), a, b) for a, b in product(*places)):
            if -unlikeness >= _ALIKE and all((here - a) * (there - b) > 0 for a, b in alike):
                alike.append((here, there))
        pairs += sorted(alike)
    return pairs


def _likeness(one: str, other: str) -> float:
    first, second = (set(re.findall(r"\w+", each.lower())) for each in (one, other))
    return len(first & second) / (len(first | second) or 1)
