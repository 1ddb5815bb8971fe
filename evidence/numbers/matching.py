"""Whether a sentence states a measure's value. Where that is in doubt it does not: a false “found” hides a mistake."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from evidence.numbers.claims import RANGE_JOINT, around, quantities_in
from evidence.numbers.parsing import DASHES, PERCENT, POINTS, TIMES, Number, numbers_in, unit_named
from evidence.numbers.values import FALL, ROUGHLY

_FALL = rf"{FALL}|slower|shorter|smaller|minus|negative"
_RISE = r"r[io]sen?|rises|rising|up|gr[eo]w\w*|increas\w+|gain\w*|jump\w*|rais\w+|higher"
_ABOVE, _BELOW = (
    r"over|above|at least|(?:more|greater) than|[>≥]",
    r"under|below|at most|up to|(?:less|fewer) than|[<≤]",
)
# “Fell to 4%” is a level, and has no direction.
_MOVE_BEFORE = re.compile(
    rf"\b(?:(?P<fall>{_FALL})|{_RISE}) (?:(?:(?!(?:{_FALL}|{_RISE})\b)\S+ ){{0,5}}by |of )?"
    rf"(?:(?:{ROUGHLY}|between|{_ABOVE}) )?[~≈]?$"
)
_MOVE_AFTER = re.compile(rf"\s*(?:relative )?(?:(?P<fall>{_FALL}|below)|(?!up)(?:{_RISE})|(?P<more>more))\b")
_BOUND = re.compile(rf"(?:\b|(?=[<>≤≥]))(?P<negated>not? )?(?:(?P<below>{_BELOW})|{_ABOVE}) ?$")
# A dash that follows a word or a number joins it, and one with a space after it is punctuation.
_MINUS = re.compile(rf"(?:(?<![\w%)])[{DASHES}]|(?<![\d%] )(?<![\w%)])− )$")
# As in “between 60 and 70%” and “16.9 ± 1.1%”.
_SHARES_UNIT = re.compile(r"\s*(?:and|or|vs\.?|versus|against|±)\s*")
_RANGE_GAP = re.compile(rf"\s*(?:[{DASHES}]|and|through|.{{0,40}}\bto(?: \w+)?)\s*[+{DASHES}]?", re.IGNORECASE)
_LENGTHS_AND_WEIGHTS = re.compile(
    r"[\s-]?(?:(?P<mi>miles?)|(?P<km>km|kilomet\w+)|(?P<m>met(?:re|er)s?)|(?P<kg>kg|kilograms?)|(?P<t>ton(?:ne)?s?))\b"
)


@dataclass(frozen=True)
class Mention:
    """A number, with what the words about it make of it."""

    number: Number
    before: str
    after: str
    is_quantity: bool
    # What it also is, if the next number's unit serves for both.
    shared: Number | None = None

    @property
    def has_minus(self) -> bool:
        return bool(_MINUS.search(self.before))

    @cached_property
    def direction(self) -> int:
        if self.has_minus or self.before.endswith("+"):
            return -1 if self.has_minus else 1
        move = _MOVE_BEFORE.search(self.before) or _MOVE_AFTER.match(self.after)
        # “700 more jobs” may well have been cut.
        if not move or (move.lastgroup == "more" and not self.number.is_share):
            return 0
        return -1 if move["fall"] else 1

    @property
    def bound(self) -> int:
        said = _BOUND.search(self.before)
        return 0 if not said else -1 if bool(said["below"]) != bool(said["negated"]) else 1

    @property
    def unit(self) -> str:
        """With those that the reader of numbers leaves as words."""
        if word := _LENGTHS_AND_WEIGHTS.match(self.number.unit or self.after):
            return word.lastgroup or ""
        return self.number.unit or (POINTS if re.match(r"[\s-]points?\b", self.after) else "")


def mentions_in(text: str) -> list[Mention]:
    quantities = {each.start: each for each in quantities_in(text)}
    numbers = [quantities.get(each.start, each) for each in numbers_in(text)]
    found = []
    for each in numbers:
        before, after = around(each, text)
        found.append(Mention(each, before.lower(), after.lower(), is_quantity=each.start in quantities))
    for place, (first, second) in enumerate(pairwise(numbers)):
        if _SHARES_UNIT.fullmatch(text[first.end : second.start]):
            found[place] = replace(found[place], shared=first.sharing(second))
    return found


class Value:
    """A measure's value, as something to look for. All its numbers must stand in one sentence."""

    def __init__(self, value: str, of: str = "") -> None:
        self.text = value
        # With no minus of its own, it can be a source's “-4%” only if it is said to be a fall.
        self.may_be_a_fall = not of or bool(re.search(rf"\b(?:{_FALL}|below|sav\w+)\b", f"{value} {of}".lower()))
        mentions = mentions_in(value)
        ranges = [pair for pair in pairwise(mentions) if self._is_range(*pair)]
        # The year in “4% in 2024” is not sought. Alone, or as the end of a range, it may be no year.
        ends = [end for pair in ranges if any(end.is_quantity for end in pair) for end in pair]
        self.parts = [each for each in mentions if each.is_quantity or each in ends] or mentions
        self.is_range = len(self.parts) == 2 and (self.parts[0], self.parts[1]) in ranges

    def _is_range(self, first: Mention, second: Mention) -> bool:
        joint = self.text[first.number.end : second.number.start]
        is_joined = RANGE_JOINT.fullmatch(joint) or re.fullmatch(rf" to [+{DASHES}]", joint)
        return bool(is_joined) or (joint == " and " and "between" in first.before)

    def spans_in(self, sentence: str, mentions: list[Mention], quoted: range) -> Iterator[tuple[int, int]]:
        """Where the sentence states it. `quoted` is the part that is the measure's own quote."""
        matches = [
            [each for each in mentions if self._agrees(part, each, each.number.start in quoted)] for part in self.parts
        ]
        if not all(matches):
            return
        for first in matches[0]:
            chosen = [first]
            for others in matches[1:]:
                # The nearest that follows, or failing that the nearest before.
                free = [each for each in others if each not in chosen]
                later = [each for each in free if each.number.start > chosen[-1].number.start]
                chosen += later[:1] or free[-1:]
            if len(chosen) == len(self.parts) and (not self.is_range or _are_joined(*chosen, sentence=sentence)):
                yield min(each.number.start for each in chosen), max(each.number.end for each in chosen)

    def _agrees(self, wanted: Mention, seen: Mention, is_quoted: bool) -> bool:
        if not _same_number(wanted, seen):
            return False
        if wanted.direction * seen.direction < 0 or wanted.bound * seen.bound < 0:
            return False
        if wanted.has_minus and seen.direction >= 0:
            return False
        if wanted.before.endswith("per ") and not seen.before.endswith(("per ", "/", "in ", "every ")):
            return False
        if seen.has_minus and not (wanted.has_minus or self.may_be_a_fall):
            return False
        # Unless the editor points to it, 19 is not “March 19”, nor is 50% a loose “half”.
        is_looser = seen.number.is_fraction and not wanted.number.is_fraction and seen.number.unit == PERCENT
        return is_quoted or not (is_looser or (wanted.is_quantity and not seen.is_quantity))


def _are_joined(*ends: Mention, sentence: str) -> bool:
    first, second = (each.number for each in ends)
    if first.start < second.start:
        return bool(_RANGE_GAP.fullmatch(sentence[first.end : second.start]))
    return bool(re.fullmatch(r".{0,40}\bfrom(?: \w+)? ", sentence[second.end : first.start]))


def _same_number(wanted: Mention, seen: Mention) -> bool:
    if wanted.number.amount is None:
        return wanted.number.text == seen.number.text
    if wanted.shared and wanted.shared != wanted.number and "between" in wanted.before:
        wanted = replace(wanted, number=wanted.shared)
    readings = [seen, replace(seen, number=seen.shared)] if seen.shared else [seen]
    return any(each.number.amount == wanted.number.amount and _same_unit(wanted, each) for each in readings)


def _same_unit(wanted: Mention, seen: Mention) -> bool:
    if wanted.unit == seen.unit:
        return True
    if wanted.number.is_money and seen.number.is_money:
        return wanted.number.is_among([seen.number])
    if not wanted.unit:
        # A bare number may be of anything but a share. “41 people” are neither dollars nor hours.
        is_a_verb = seen.unit == TIMES and seen.number.text.isalpha()
        names_another = seen.number.unit and re.match(r" (?!(?:to|and|in|per)\b)[a-z]", wanted.after)
        return not (seen.number.is_share or is_a_verb or names_another)
    # “26 fewer minutes” and “7.5 working days”.
    apart = re.match(r" (?:more|fewer|extra|additional|full|working|business|calendar|us) (\w+)", seen.after)
    return not seen.unit and apart is not None and unit_named(apart[1]) == wanted.unit
