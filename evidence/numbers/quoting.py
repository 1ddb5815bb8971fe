"""What a sentence offers to be made into a measure: each value as the source words it, with its quote."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evidence.numbers.claims import RANGE_JOINT, quantities_in
from evidence.numbers.parsing import DASHES, PERCENT, POINTS, Number
from evidence.numbers.text import SENTENCE_BREAK
from evidence.numbers.values import FALL, ROUGHLY

# As much as a measure's fields hold.
VALUE_LIMIT, QUOTE_LIMIT = 60, 500
# To leave any of these out would claim something that the source does not.
_BOUND = r"(?:not? )?(?:over|under|above|below|at (?:least|most)|up to|\w+er than|(?:more|less) than|as \w+ as)"
_LEAD = rf"(?:\b(?:{_BOUND}|{ROUGHLY}|between) |[~≈<>≤≥] ?)?(?:(?<![\w%)])[{DASHES}+]|\bminus )?$"
_BEFORE, _BEFORE_A_SHARE = re.compile(_LEAD, re.I), re.compile(rf"(?:\b(?:{FALL}) (?:by |of )?)?{_LEAD}", re.I)
_TAIL = r"\+|,? or (?:more|less|fewer)\b"
_AFTER, _AFTER_A_SHARE = re.compile(_TAIL), re.compile(rf"{_TAIL}| (?:relative )?(?:{FALL})\b")
_OF = re.compile(r" (of (?:[^,;:()\[\]—–.]|[.,]\d){3,200}?)(?:[,;:(\[—–.](?!\d)|$)")


class Piece(NamedTuple):
    """Part of a sentence. One that is a value has the `quote` for it, and what it is `of` if that follows."""

    text: str
    quote: str = ""
    of: str = ""


def sentences_in(text: str) -> list[str]:
    ends = [*(match.end() for match in SENTENCE_BREAK.finditer(text)), len(text)]
    sentences = (" ".join(text[start:end].split()) for start, end in zip([0, *ends], ends, strict=False))
    return list(filter(None, sentences))


def pieces_of(sentence: str) -> list[Piece]:
    pieces, done = [], 0
    for first, last in _values(sentence):
        start, end = _as_worded(first, last, sentence, done)
        # Where another number follows in the clause, there is no telling where this one's subject ends.
        of = (found := _OF.match(sentence, end)) and not quantities_in(found[1]) and found[1].strip()
        pieces += [Piece(sentence[done:start]), Piece(sentence[start:end], _quote(sentence, start, end), of or "")]
        done = end
    return [each for each in (*pieces, Piece(sentence[done:])) if each.text]


def _values(sentence: str) -> Iterator[tuple[Number, Number]]:
    """The first and last number of each, since a range is one value."""
    numbers = [each for each in quantities_in(sentence) if each.text.lower() != "one"]
    while numbers:
        first = numbers.pop(0)
        yield first, numbers.pop(0) if numbers and _is_range(first, numbers[0], sentence) else first


def _is_range(first: Number, second: Number, sentence: str) -> bool:
    before, joint = sentence[: first.start].lower(), sentence[first.end : second.start]
    if joint == " and ":
        return before.endswith("between ")
    # “From 11% to 4%” is a change, and in a table's “1,200 -3%” the dash is a sign.
    is_apart = before.endswith("from ") or re.fullmatch(rf"\s+[{DASHES}]", joint)
    return bool(RANGE_JOINT.fullmatch(joint)) and not is_apart and first.unit == second.unit


def _as_worded(first: Number, last: Number, sentence: str, earliest: int) -> tuple[int, int]:
    is_share = last.unit in (PERCENT, POINTS)
    before = (_BEFORE_A_SHARE if is_share else _BEFORE).search(sentence, max(earliest, first.start - 40), first.start)
    after = (_AFTER_A_SHARE if is_share else _AFTER).match(sentence, last.end)
    start, end = before.start() if before else first.start, after.end() if after else last.end
    return (start, end) if end - start <= VALUE_LIMIT else (first.start, last.end)


def _quote(sentence: str, start: int, end: int) -> str:
    """Of a very long sentence, the whole words about the value."""
    if len(sentence) <= QUOTE_LIMIT:
        return sentence
    room = max((QUOTE_LIMIT - (end - start)) // 2 - len("… "), 0)
    before, after = sentence[:start], sentence[end:]
    if len(before) > room:
        before = f"… {before[-room:].partition(' ')[2]}"
    if len(after) > room:
        after = f"{after[:room].rpartition(' ')[0]} …"
    return before + sentence[start:end] + after
