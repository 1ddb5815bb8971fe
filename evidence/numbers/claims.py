"""Which of a text's numbers are claims (rule 10). A date is none, nor is part of a name such as GPT-4.

Where it could be either, it is a claim: a needless question costs an editor less than a number that nobody checked.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from evidence.numbers.parsing import DASHES, Number, numbers_in

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*(?:ry|ch|il|ust|ber)|e|y|t)?\b"
# Whole dates, times of day, and references such as [19].
_NO_QUANTITY = re.compile(
    rf"""\b[0-3]?\d\s{_MONTH}|\b(?:19|20)\d\d(?:[{DASHES}/]\d\d){{1,2}}\b|\b\d\d?/\d\d?/\d{{2,4}}\b
    |\b\d\d?(?::\d\d)+(?!\d)|\[\d{{1,3}}\]""",
    re.VERBOSE,
)
_BEFORE_A_YEAR = re.compile(rf"\b(?:(?i:in|since|by|from|until|during|before|after|an?)|{_MONTH}(?: \d\d?,)?) $")
# Words after which a number names a thing.
_NAMED_BY_NUMBER = re.compile(
    r"""\b(?:Act|Article|Bill|Boeing|Chapter|Claude|Copilot|Directive|Figure|Fortune|FTSE|Gemini|GPT|Grok|Haiku|Industry
    |Law|Level|Llama|No\.|Office|Opus|Order|Phase|Proposition|Qwen|Regulation|Rule|S&P|Section|Sonnet|Stage|Table
    |Terminal|Tier|Title|Version|Windows|Appendix|Fig\.|[Pp]age|pp?\.|[Vv]ol\.)[ ]$""",
    re.VERBOSE,
)
# Any other name can end a headline with its number, where there is nothing left to count.
_CLOSING_NAME = re.compile(r"\b(?!(?:About|At|By|Nearly|Of|Only|Over|Than|To|Under)\b)[A-Z]\w+ \d+$")
_NOT_COUNTED = r"""(?:a[st]|and|but|to|in|on|of|by|the|its|is|was|has|this|when|after|with|data|figures|levels|results
    |earnings|sales|elections?|stud(?:y|ies)|surveys?|reports?|trials?|rules|laws?)\b"""
_COUNTED = re.compile(
    rf"(?:[ ](?!{_NOT_COUNTED})[\w-]+){{0,2}}[ ](?!{_NOT_COUNTED})(?:\w+s|staff|people|\w*men|police|crew)\b",
    re.IGNORECASE | re.VERBOSE,
)
RANGE_JOINT = re.compile(rf"\s*(?:[{DASHES}]|to)\s*", re.IGNORECASE)


def quantities_in(text: str) -> list[Number]:
    """Its numbers, less dates and names. Each end of a range has the range's unit."""
    passed_over = {place for match in _NO_QUANTITY.finditer(text) for place in range(*match.span())}
    found = [each for each in numbers_in(text) if each.start not in passed_over]
    found = [each for each in found if not _is_date_or_name(each, *around(each, text))]
    for place, (first, second) in enumerate(pairwise(found)):
        joint = text[first.end : second.start]
        # In a table's “1,200 -3%” the dash is a sign.
        if RANGE_JOINT.fullmatch(joint) and not re.fullmatch(rf"\s+[{DASHES}]", joint):
            found[place] = first.sharing(second)
            # “$3-4” and “$3 to 4 million”, but not “paid $3 to 4 workers”.
            if first.is_money and not second.unit and (second.scale > 1 or len(joint) == 1):
                found[place + 1] = replace(second, unit=first.unit)
    return found


def is_a_day(number: Number, text: str) -> bool:
    before, after = around(number, text)
    beside_a_month = re.search(rf"\b{_MONTH}\.? $", before) or re.match(rf" {_MONTH}", after)
    return bool(beside_a_month) and number.text.isdecimal() and number.amount in range(1, 32)


def around(number: Number, text: str) -> tuple[str, str]:
    """Enough of what stands before and after it to tell what it means."""
    return text[max(number.start - 80, 0) : number.start], text[number.end : number.end + 80]


def without_closing_name(headline: str) -> str:
    # In a sentence Where Every Word Has A Capital, none shows a name.
    shows_names = re.search(r"\b[a-z]{4}", headline) or headline.count(" ") == 1
    return _CLOSING_NAME.sub("", headline) if shows_names else headline


def claimed_by(headline: str) -> list[Number]:
    headline = without_closing_name(headline)
    # “One firm” and “no one” claim nothing that a source would state as a figure.
    claims = {each.text: each for each in quantities_in(headline) if each.text.lower() != "one"}
    return list(claims.values())


def held_by(value: str) -> list[Number]:
    """A bare “2000” is no year in a measure, and “17 to 33%” holds 17%."""
    return [*numbers_in(value), *quantities_in(value)]


def values_in(prose: str) -> Iterator[tuple[str, Number]]:
    """Its claims, each worded to stand alone: “20 to 30%” gives “20 percent” and “30%”."""
    alone = {each.start: each for each in numbers_in(prose)}
    for number in quantities_in(prose):
        if number != alone[number.start] and number.amount:
            unit = number.unit.split()[-1] if number.is_money else number.unit
            yield f"{number.amount.normalize():,f} {unit}".strip(), number
        elif number.text.lower() != "one":
            yield number.text, number


def _is_date_or_name(number: Number, before: str, after: str) -> bool:
    if re.search(r"[A-Za-z][-‑]$", before) and number.text[0].isdigit():
        return True
    if not re.fullmatch(r"[\d.]+", number.text) or after.startswith(("-strong", "-person")):
        return False
    counts_something = _COUNTED.match(after)
    if re.fullmatch(r"(19|20)\d\d", number.text):
        return not counts_something or bool(_BEFORE_A_YEAR.search(before))
    if month := re.search(rf"(?:\b([Oo]n|[Ii]n) )?\b{_MONTH}\.? $", before):
        is_a_day = number.amount in range(1, 32) and (led_by := (month[1] or "").lower()) != "in"
        return is_a_day and (led_by == "on" or not counts_something)
    return bool(_NAMED_BY_NUMBER.search(before))
