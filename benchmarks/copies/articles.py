"""What is asked of the pages. None of it uses VOLO's own reader of numbers, which is what is on trial."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean

_NUMERAL = r"\d+(?:[.,]\d+)*"
# With its currency, scale and unit, and not inside a word, a time of day or an address.
_NUMBER = re.compile(
    rf"(?<![\w.,$£€:/-])[$£€]?(?>{_NUMERAL})"
    r"(?:\s?%| ?per ?cent\b| percentage points?| (?:thousand|[mb]illion|trillion)\b)?"
    r"(?![\w:/])"
)
_MONTH = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = re.compile(rf"{_MONTH} (\d\d?)\b|\b(\d\d?) {_MONTH}")
_MARKUP = re.compile(r"<(script|style|title)\b.*?</\1>|<[^>]*>", re.DOTALL | re.IGNORECASE)
_FURNITURE = (
    '<nav><ul><li><a href="/a">Top 25 stories</a></li><li><a href="/b">Election 2031</a></li></ul></nav>'
    '<div class="advertisement">Sale: 37% off 4,810 items, from $12.99</div>'
)


@dataclass(frozen=True)
class Asked:
    value: str
    # The words about it, as an editor might quote them.
    quote: str
    is_a_day: bool


@dataclass(frozen=True)
class Article:
    name: str
    html: str
    true_text: str

    def numbers(self) -> list[Asked]:
        """Each of those in its true text, once."""
        days = {match.start(match.lastindex or 0) for match in _DAY.finditer(self.true_text)}
        found: dict[str, Asked] = {}
        for match in sorted(_NUMBER.finditer(self.true_text), key=lambda each: each.start() in days):
            before = re.search(r"(?:\S+ ){0,3}\S*\Z", self.true_text[max(match.start() - 80, 0) : match.start()])
            after = re.match(r"\S*(?: \S+){0,3}", self.true_text[match.end() :])
            quote = f"{before[0] if before else ''}{match[0]}{after[0] if after else ''}"
            found.setdefault(match[0], Asked(match[0], quote, match.start() in days))
        return list(found.values())

    def figure_to_cite(self) -> Asked | None:
        """One that is no year, day or part of a name, and that can be changed by its own words where readers see it."""
        seen = _MARKUP.sub("\0", self.html)
        for each in self.numbers():
            is_in_a_name = re.search(rf"[a-z] [A-Z]\w+ {re.escape(each.value)}", each.quote)
            is_a_figure = not (each.is_a_day or is_in_a_name or re.fullmatch(r"(19|20)\d\d", each.value))
            if is_a_figure and each.quote.count(" ") >= 4 and each.quote in seen:
                return each
        return None


def articles_in(folder: Path) -> list[Article]:
    truth = json.loads((folder / "ground-truth.json").read_text("utf-8"))
    return [
        Article(name, gzip.decompress(file.read_bytes()).decode(), truth[name]["articleBody"])
        for file in sorted(folder.glob("*.html.gz"))
        for name in [file.name.partition(".")[0]]
    ]


def altered(value: str, page_text: str, chance: Random) -> Iterator[str]:
    """Slips of one digit, and parts of the number, whose figures stand nowhere on the page."""
    on_page = {_figures(each) for each in re.findall(_NUMERAL, page_text)}
    [numeral] = re.findall(_NUMERAL, value)
    digit = str(chance.randint(1, 9))
    for other in (numeral[1:], numeral[:-1], digit + numeral, numeral + digit, numeral[:-1] + digit):
        # The page may spell out a small whole number, which this cannot see.
        is_well_formed = re.fullmatch(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?", other)
        if is_well_formed and _figures(other) not in on_page and not (other.isdigit() and int(other) <= 100):
            yield value.replace(numeral, other)


def _figures(numeral: str) -> str:
    return re.sub(r"\D", "", numeral).strip("0")


def refurnished(html: str) -> str:
    """With another menu and advertisement, and with every written or ISO date a year later."""
    html = re.sub(
        rf"({_MONTH} (?:\d\d?, )?)(20\d\d)\b|\b(20\d\d)(?=-\d\d-\d\d)",
        lambda date: f"{date[1] or ''}{int(date[2] or date[3]) + 1}",
        html,
    )
    return re.sub(r"<body[^>]*>", lambda body: body[0] + _FURNITURE, html, count=1, flags=re.IGNORECASE)


def revised(html: str, figure: Asked) -> str:
    """With that figure changed in that sentence. Wherever else it stands, it stays."""
    other = re.sub(r"\d", lambda digit: str(int(digit[0]) % 9 + 1), figure.value, count=1)
    stands_alone = rf"(?<![\d.,]){re.escape(figure.value)}(?!\d)"
    return html.replace(figure.quote, re.sub(stands_alone, other, figure.quote))


def f1(pairs: list[tuple[str, str]]) -> float:
    """Of (true, extracted) texts, by runs of four words. Precision and recall are each averaged over the pages."""
    precisions, recalls = [], []
    for true, extracted in ((_shingles(one), _shingles(other)) for one, other in pairs):
        shared = (true & extracted).total()
        recalls.append(shared / true.total())
        if extracted:
            precisions.append(shared / extracted.total())
    precision, recall = mean(precisions), mean(recalls)
    return 2 * precision * recall / (precision + recall)


def _shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(len(words) - 3))
