"""Finding the numbers in English text, however they are set: `16.9 per cent`, `$1.2bn`, `twenty-five`, `half`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

PERCENT, POINTS, TIMES = "percent", "percentage points", "times"
CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen", "₹": "rupees"}
_CODES = {"USD": "US$", "GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹"}
# The hyphen comes escaped, so that these can stand anywhere in a character class.
DASHES = r"\-‐‑‒–—―−﹣－"

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ONES = {word: value for value, word in enumerate([*_SMALL.split(), "seventeen", "eighteen", "nineteen"])}
_STEMS = ["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"]
_TENS = {f"{stem}ty": 10 * tens for tens, stem in enumerate(_STEMS, 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SCALES |= {"lakh": 10**5, "crore": 10**7}
_SHORT_SCALES = {"mn": 10**6, "mln": 10**6, "bn": 10**9, "bln": 10**9, "tn": 10**12, "trn": 10**12}
_SCALE_LETTERS = {"k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10}
_VERBS = {"halve": "0.5", "double": "2", "triple": "3", "treble": "3", "quadruple": "4"}
_MULTIPLES = {"twice": "2"} | {verb + ending: times for verb, times in _VERBS.items() for ending in "ds"}
# Each unit, and its spellings. The longer of two that begin alike comes first.
_UNITS = {
    POINTS: r"(?:percentage|per\s?cent|%)[\s-]?(?:points?|pts?)|p\.p\.|pp|ppts?",
    PERCENT: r"[%％]|per[\s-]?cent|pct",
    TIMES: r"times|fold|[x×]",
    "seconds": r"seconds?|secs?",
    "minutes": r"minutes?|mins?",
    "hours": r"hours?|hrs?|h",
    "days": r"days?",
    "weeks": r"weeks?|wks?",
    "months": r"months?",
    "years": r"years?|yrs?",
    **{name: f"{name}?" for name in CURRENCIES.values() if name.endswith("s")},
}


def _any(words: Iterable[str]) -> str:
    return "(?:{})".format("|".join(sorted(words, key=len, reverse=True)))


_UNDER_100 = rf"(?:{_any(_TENS)}(?:[\s{DASHES}]{_any(list(_ONES)[1:10])}\b)?|{_any(_ONES)})\b"
_SPELT = rf"(?:{_UNDER_100}|a(?=\s{_any(_SCALES)}))(?:\s(?:hundred|thousand)\s(?:and\s)?{_UNDER_100})*"
_DIGITS = r"(?>\d{1,3}(?:[ \u00a0\u2009\u202f'’]\d{3}(?!\d))+(?:[.,·]\d+)?|\d+(?:[.,·]\d+)*|\.\d+)"
_COMPARED = r"\s(?:of|more|less|fewer|higher|lower|faster|slower|longer|shorter)\b"
_NUMBER = re.compile(
    rf"""(?:(?<![\w.])(?<!\d,)|(?<=\bc\.)|(?<=\bapprox\.))(?:
        (?P<multiple>{_any(_MULTIPLES)})\b
      | (?P<halves>(?:one[\s-])?half)(?:\san?(?=\s(?:{_any(_SCALES)}|hour|day|year)\b))?
      | (?P<parts>{_UNDER_100}|an?)[\s-](?P<whole>{_any(_PARTS)})s?\b
      | (?P<some>{_UNDER_100}|\d{{1,2}})[\s-](?:in|out\sof)\s?-?(?:every\s)?
        (?P<among>(?!zero){_UNDER_100}|(?:100|[1-9]\d?)\b(?![.,]\d))(?!\s(?:{_any(_SCALES)}|{"|".join(_UNITS.values())})\b)
      | (?P<currency>(?:(?-i:[A-Z]{{0,2}})[{"".join(CURRENCIES)}]|{_any(_CODES)})\s?)?
        (?:(?P<digits>{_DIGITS})|(?P<spelt>{_SPELT})|(?={_any(_SCALES)}th\b))(?P<and_a_half>\sand\sa\shalf)?
    )
    (?P<scale>(?:[\s-]?{_any(_SCALES)}(?:th)?\b)+
      | (?<=\d)(?:\s?{_any(_SHORT_SCALES)}|(?(currency)\s?[kmbt]|[kmb]))\b)?
    (?:[\s-]?(?P<unit>{"|".join(_UNITS.values())})(?![^\W\d])|(?<=\d)(?P<abbreviation>(?!st|nd|rd|th)[a-z]{{2,4}}))?
    (?<=\S)(?![^\W\d])""",
    re.IGNORECASE | re.VERBOSE,
)
# In lower-case text, every number has one of these unless it is set in its own digits. They are far quicker to find.
_NUMBER_WORDS = re.compile(
    rf"\b(?P<whole>{_any([*_ONES, *_TENS])})\b(?![\s-](?:in|out)\b)"
    rf"|\b{_any([*_ONES, *_TENS, *_PARTS, *_MULTIPLES, *(f'{scale}th' for scale in _SCALES)])}s?\b"
    r"|half|dozen|\ba\s(?:hundred|thousand|[a-z]+illion|lakh|crore)|\d[\s-](?:in|out\sof)[\s-]"
)


@dataclass(frozen=True)
class Number:
    """A number and its place in the text. It has no sign: a dash before it may as well join a range."""

    text: str
    start: int
    # None where its digits are no one quantity, as in “1.2.3”.
    amount: Decimal | None
    unit: str = ""
    scale: int = 1
    is_fraction: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_share(self) -> bool:
        return self.unit in (PERCENT, POINTS)

    @property
    def is_money(self) -> bool:
        return self.unit.endswith(tuple(CURRENCIES.values()))

    def is_among(self, others: "Iterable[Number]") -> bool:
        return any(self.text == other.text or self._equals(other) for other in others)

    def sharing(self, other: "Number") -> "Number":
        """As one end of a range, whose other end says the unit or scale for both: “$3 to 4 million”."""
        lacks_scale = self.scale == 1 and self.amount and other.amount and self.amount * other.scale <= other.amount
        amount = self.amount and self.amount * (other.scale if lacks_scale else 1)
        return replace(self, amount=amount, unit=self.unit or other.unit)

    def _equals(self, other: "Number") -> bool:
        units = {self.unit, other.unit}
        # A count need not say what it counts, but 41% is never 41 people.
        agree = len(units) == 1 or ("" in units and not units & {PERCENT, POINTS})
        # “US dollars” are dollars.
        agree = agree or any(units == {unit, unit.split(" ")[-1]} for unit in units)
        return agree and self.amount is not None and self.amount == other.amount


def numbers_in(text: str) -> list[Number]:
    return [_number(match) for match in _NUMBER.finditer(text) if match[0] and not _is_another_sense(match)]


def number_words_in(text: str) -> Iterator[tuple[int, str]]:
    """Where each stands, and the first digit of any number that it begins. That is empty if it could be any."""
    # The one letter whose lower case is longer would move every place after it.
    for match in _NUMBER_WORDS.finditer(text.replace("İ", "I").lower()):
        yield match.start(), str(_spelt(match["whole"]))[0] if match["whole"] else ""


@lru_cache(maxsize=1024)
def unit_named(word: str) -> str:
    return next((name for name, ways in _UNITS.items() if re.fullmatch(ways, word)), "")


def _is_another_sense(match: re.Match[str]) -> bool:
    """As in “the first half”, “a third bank” and “3,000 stories a quarter”."""
    before, after = match.string[max(match.start() - 12, 0) : match.start()].lower(), match.string[match.end() :][:12]
    if match["halves"] or match[0].lower() == "halves":
        return before.endswith(("first ", "second ", "latter ", "both ", "two ")) or (
            after[:1] == "-" and not match["unit"]
        )
    if (match["parts"] or "").lower() not in ("a", "an") or re.match(_COMPARED, after):
        return False
    is_led_in = re.search(r"(?:^|\b(?:by|about|around|roughly|nearly|almost|over|under|than|least|to|up) )$", before)
    return not (is_led_in and re.match(r"$|[,.;:)]| (?:in|at|after|since|when|and|but|as)\b", after))


def _number(match: re.Match[str]) -> Number:
    found = {name: text.lower().strip() for name, text in match.groupdict().items() if text}
    unit = unit_named(found.get("unit", "")) or match["abbreviation"] or ""
    scale = 1
    for word in re.findall(r"[a-z]+", found.get("scale", "")):
        scale *= (_SCALES | _SHORT_SCALES | _SCALE_LETTERS)[word.removesuffix("th")]
    if currency := (match["currency"] or "").strip():
        currency = _CODES.get(currency.upper(), currency)
        unit = f"{currency[:-1]} {CURRENCIES[currency[-1]]}".strip()

    amount: Decimal | None
    if "multiple" in found:
        amount, unit = Decimal(_MULTIPLES[found["multiple"]]), TIMES
    elif fraction := _fraction(found):
        # Half a million is no share of anything.
        amount, unit = (fraction, unit) if unit or scale > 1 else (round(fraction * 100, 1), PERCENT)
    else:
        amount = _digits(found["digits"]) if "digits" in found else Decimal(_spelt(found.get("spelt", "a")))
    if amount is not None:
        amount = (amount + Decimal("0.5" if "and_a_half" in found else 0)) * scale
    return Number(match[0], match.start(), amount, unit, scale, is_fraction=bool(_fraction(found)))


def _fraction(found: dict[str, str]) -> Decimal | None:
    if "halves" in found:
        return Decimal("0.5")
    if "parts" in found:
        return Decimal(_spelt(found["parts"])) / _PARTS[found["whole"]]
    if "some" in found:
        return Decimal(_spelt(found["some"])) / _spelt(found["among"])
    return None


def _spelt(words: str) -> int:
    thousands = rest = 0
    for word in re.findall(r"\w+", words):
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        elif word == "hundred":
            rest *= 100
        else:
            rest += int(word) if word.isdigit() else ({"a": 1, "an": 1} | _ONES | _TENS).get(word, 0)
    return thousands + rest


def _digits(digits: str) -> Decimal | None:
    """A comma before three digits groups them, as in English. Elsewhere it is a decimal comma."""
    digits = re.sub(r"[^\d.,]", "", digits.replace("·", "."))
    if re.fullmatch(r"(?!0)\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?", digits):
        return Decimal(digits.replace(",", ""))
    if re.fullmatch(r"\d{1,3}(?:(?:\.\d{3}){2,}|(?:\.\d{3})+,\d+)", digits):
        return Decimal(digits.replace(".", "").replace(",", "."))
    digits = digits.replace(",", ".")
    return Decimal(digits) if digits.count(".") < 2 else None
