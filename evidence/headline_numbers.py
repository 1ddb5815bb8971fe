"""Finding the numbers that a headline claims (rule 10). A year, a day of the month or a name such as GPT-4 is none."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

_SPELT = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_WORDS = {word: number for number, word in enumerate([*_SPELT.split(), "eighteen", "nineteen"], 2)}
_WORDS |= {f"{stem}ty": 10 * tens for tens, stem in enumerate(["twen", "thir", "for", "fif", "six", "seven"], 2)}
_WORDS |= {"eighty": 80, "ninety": 90}
_SCALES = {"hundred": 2, "k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9, "trillion": 12}
_NUMBER = re.compile(
    rf"""(?<![\w.,])(?P<currency>(?:[A-Z]{{1,2}})?[$£€¥])?
    (?:(?P<digits>\d{{1,3}}(?:[,\u00a0\u202f]\d{{3}})+(?:\.\d+)?|\d+(?:[.,]\d+)*)|(?P<word>{"|".join(_WORDS)})\b)
    (?:\s?(?P<scale>{"|".join(_SCALES)})\b)?
    (?P<unit>\s?%|\s?per\s?cent\b|[x×](?!\w))?(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*(?:ry|ch|il|ust|ber)|e|y|t)?\b"
_DATE = re.compile(rf"\b\d{{1,2}}\s{_MONTH}|\b{_MONTH}\s\d{{1,2}}\b(?![.,]?\d|%)|\b(?:19|20)\d\d(?:[-–/]\d\d){{1,2}}\b")
_BEFORE_A_YEAR = re.compile(r"(?:^|\b(?:in|since|by|from|to|until|of|for|and|an?|the|its|their) )$", re.IGNORECASE)
# Capitalised only because they open the headline.
_QUALIFIERS = "about after all almost among around at by for from in just nearly of only over some the under with"


class Number(NamedTuple):
    text: str
    amount: Decimal | None
    is_share: bool

    def is_among(self, others: "list[Number]") -> bool:
        return any(self.text == other.text or (self.amount is not None and self[1:] == other[1:]) for other in others)


def numbers_in(text: str) -> list[Number]:
    return [_number(match) for match in _NUMBER.finditer(text)]


def claimed_by(headline: str) -> list[Number]:
    return list(dict.fromkeys(_claims(headline)))


def _claims(headline: str) -> Iterator[Number]:
    words = [word for word in headline.split() if len(word) > 3 and word.isalpha()]
    in_title_case = len(words) > 2 and all(word[0].isupper() for word in words)
    dates = [range(*match.span()) for match in _DATE.finditer(headline)]
    for match in _NUMBER.finditer(headline):
        before, after = headline[: match.start()], headline[match.end() :]
        digits = match["digits"] or ""
        is_bare = not (match["currency"] or match["scale"] or match["unit"] or "," in digits)
        if any(match.start() in date for date in dates) or re.search(r"[A-Za-z][-‑]$", before):
            continue
        if is_bare and digits and (_is_year(digits, before, after) or (not in_title_case and _ends_a_name(before))):
            continue
        yield _number(match)


def _is_year(digits: str, before: str, after: str) -> bool:
    counts_something = re.match(r" [a-z]+s\b", after) and not _BEFORE_A_YEAR.search(before)
    return re.fullmatch(r"(19|20)\d\d", digits) is not None and not counts_something


def _ends_a_name(before: str) -> bool:
    """As in “Local Law 144” or “Gemini 2.5”."""
    word = re.search(r"\b([A-Z]\w*) $", before)
    return word is not None and word[1].lower() not in _QUALIFIERS.split()


def _number(match: re.Match[str]) -> Number:
    digits = re.sub(r"[,\u00a0\u202f](?=\d{3}\b)", "", match["digits"] or str(_WORDS[match["word"].lower()]))
    digits = digits.replace(",", ".")
    amount = Decimal(digits).scaleb(_SCALES.get((match["scale"] or "").lower(), 0)) if digits.count(".") < 2 else None
    return Number(match[0], amount, is_share=(match["unit"] or "x").strip().lower() not in "x×")
