"""A measure's `number`, `unit`, `low` and `high`, worked out from its value as the source gives it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from evidence.numbers.claims import RANGE_JOINT, quantities_in
from evidence.numbers.parsing import DASHES, PERCENT, POINTS, TIMES, Number, numbers_in

_BOUND = re.compile(
    r"""[<>≤≥]|\b(?:\w+er|more|less)\sthan\b|\b(?:over|under|above|below|at\s(?:least|most)|up\sto|within|exceed\w*
    |as\s\w+\sas|upwards\sof|in\sexcess\sof|m(?:ax|in)imum\sof)\s*$""",
    re.IGNORECASE | re.VERBOSE,
)
_OPEN_END = re.compile(
    r"\+|[\s-]plus\b|.*\b(?:(?:or|and) (?:more|less|fewer|over|under|above|below)\b|at (?:most|least)$)", re.IGNORECASE
)
_MINUS = re.compile(rf"(?:(?<!\w)[{DASHES}]\s?|\b(?:minus|negative) )$", re.IGNORECASE)
FALL = r"f[ae]ll\w*|down|drop\w*|declin\w+|decreas\w+|reduc\w+|cuts?|lost|loss|shr[aiu]nk|less|fewer|lower"
ROUGHLY = r"about|around|roughly|nearly|almost|approximately|some"
# “Fell to 4%” is a level, and has no sign.
_FALL_BEFORE = re.compile(
    rf"\b(?:(?:{FALL}) (?:by |of )?|(?:^cut|reduced|lowered) (?:\w+ ){{1,3}}by )(?:(?:{ROUGHLY}|between) )?[~≈]?$",
    re.IGNORECASE,
)
_FALL_AFTER = re.compile(rf"\s*(?:relative )?(?:{FALL}|below)\b", re.IGNORECASE)
_PER = re.compile(r"\s*(?:per|in) 1[0, ]*0\b\D*")
_MARGIN = re.compile(rf"[\s(]*(?:±|\+/?[{DASHES}])\s*")
_CONFIDENCE = re.compile(r"\d\d(?:\.\d+)?\s?% (?:CI|CrI|confidence interval|credible interval)", re.IGNORECASE)
# These are about the number, and are neither a second one nor its interval.
_STATISTICS = re.compile(r"\s*\((?:[np]\s?[=<>≤]|S\.?[ED]\b)[^()]*\)", re.IGNORECASE)
# A minus between a currency and its digits.
SIGNED_SUM = re.compile(rf"([$£€¥₹])([{DASHES}])")

# What each means, for whoever downloads it.
FIGURES = {
    "number": "The value as one number, unless it is a bound or a range. The sign comes from the value alone.",
    "unit": "What the number, low and high are in, such as percent. None for a bare count.",
    "low": "The low end of an interval or range that the source gives.",
    "high": "Its high end.",
}


class Figures(NamedTuple):
    number: float | None = None
    unit: str | None = None
    low: float | None = None
    high: float | None = None


@lru_cache(maxsize=4096)
def figures_in(value: str) -> Figures:
    """One number, with any interval; or a range; or nothing, as for a bound or a change from one number to another."""
    value = _CONFIDENCE.sub("CI", SIGNED_SUM.sub(r"\2\1", _STATISTICS.sub("", value).strip()))
    numbers = quantities_in(value) or (numbers_in(value) if value.isdigit() else [])
    if not numbers or any(each.amount is None for each in numbers):
        return Figures()
    first, *others = numbers
    before, after = value[: first.start], value[first.end :]
    if _BOUND.search(before) or _OPEN_END.match(after):
        return Figures()
    if not others or _PER.fullmatch(after):
        falls = _FALL_BEFORE.search(before) or _FALL_AFTER.match(after)
        return Figures(plain(-abs(_signed(first, value)) if falls else _signed(first, value)), _unit(first, after))

    if len(others) == 1 and (ends := _range(first, others[0], value)):
        return Figures(None, _unit(others[0], value[others[0].end :]), *ends)
    # An interval follows its number.
    centre = figures_in(re.split(r"[(\[;±]|, |\+/?-|\bCI\b", value)[0]) if re.search(r"[(\[;±+]|CI", after) else None
    if centre is None or centre.number is None:
        return Figures()
    if len(others) == 1 and _MARGIN.fullmatch(value[first.end : others[0].start]):
        middle, margin = Decimal(str(centre.number)), _signed(others[0], "")
        unit = centre.unit or others[0].unit or None
        return Figures(centre.number, unit, plain(middle - margin), plain(middle + margin))
    ends = _range(others[0], others[1], value, joints=",") if len(others) == 2 else None
    if not ends:
        return Figures()
    # In “fell 21% (17-25%)” the ends are falls too.
    low, high = (-ends[1], -ends[0]) if centre.number < 0 <= ends[0] else ends
    return centre._replace(low=low, high=high)


def corrected(measure: Mapping[str, Any]) -> Figures:
    """What an editor stated for a stored measure, and otherwise what its value gives."""
    worked = figures_in(measure["value"])
    number, low, high = (
        getattr(worked, name) if measure[name] is None else plain(measure[name]) for name in ("number", "low", "high")
    )
    return Figures(number, measure["unit"] or worked.unit, low, high)


def could_mean(value: str, number: float) -> bool:
    """Whether the value has that number's digits. Its sign, scale and decimal mark are the editor's to correct."""
    found = numbers_in(value)
    if not found or any(each.is_fraction or each.amount is None for each in found):
        return True
    return _significant(Decimal(str(number))) in [_significant(each.amount or Decimal(0)) for each in found]


def plain(amount: Decimal | float) -> float:
    """A whole number is written with no decimal point."""
    return int(amount) if abs(float(amount)) < 2**53 and amount == int(amount) else float(amount)


def _significant(amount: Decimal) -> tuple[int, ...]:
    return amount.normalize().as_tuple().digits


def _signed(number: Number, value: str) -> Decimal:
    amount = number.amount or Decimal(0)
    return -amount if _MINUS.search(value[: number.start]) else amount


def _range(first: Number, second: Number, value: str, joints: str = "") -> tuple[float, float] | None:
    before, joint = value[: first.start].lower(), value[first.end : second.start].removesuffix("+")
    # In “-5 to -2” the second dash is a sign. In “10-20” it is not.
    is_negative = not RANGE_JOINT.fullmatch(joint) and _MINUS.search(joint)
    joint = _MINUS.sub("", joint) if is_negative else joint
    is_joined = RANGE_JOINT.fullmatch(joint) or joint.strip() in (["and"] if "between" in before else list(joints))
    if not is_joined or re.search(r"\bfrom\b", before):
        return None
    ends = [_signed(first.sharing(second), value), (second.amount or Decimal(0)) * (-1 if is_negative else 1)]
    # A range runs upwards, so “11 minutes to 2” is a change.
    if ends[0] > ends[1] >= 0:
        return None
    if _FALL_BEFORE.search(before) or _FALL_AFTER.match(value[second.end :]):
        ends = [-abs(end) for end in ends]
    return plain(min(ends)), plain(max(ends))


def _unit(number: Number, after: str) -> str | None:
    """Words after a share say what it is a share of. After any other number they belong to its unit."""
    if number.unit in (PERCENT, POINTS, TIMES):
        return number.unit
    words = re.split(r"[(,;]|\b(?:in|since|by) \D*(?:19|20)\d\d", _FALL_AFTER.sub("", after, count=1))[0]
    words = after if _PER.fullmatch(after) else words
    return " ".join([number.unit, *words.lower().strip(" .)").split()]).strip() or None
