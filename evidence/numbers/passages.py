"""Looking a measure up in the text of its source (rule 17). Nothing here knows of the database."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

from evidence.numbers.claims import is_a_day
from evidence.numbers.matching import Mention, Value, mentions_in
from evidence.numbers.parsing import PERCENT, Number, number_words_in, numbers_in
from evidence.numbers.text import SENTENCE_BREAK, quote_pattern, tidy, without_page_numbers

# How much of a very long sentence is kept on each side of the mark, and how far above a cell its heading may be.
CONTEXT, TABLE_LENGTH = 300, 2500
_COMMON = {"the", "and", "for", "that", "with", "from", "who", "which", "was", "were", "are", "its", "their", "than"}
_IN_PERCENT = re.compile(r"\((?:in )?(?:%|per ?cent)\)", re.IGNORECASE)
_ENDS_A_CELL = re.compile(r"\**\s*(?:$|[|±(\d])")

Span = tuple[int, int]


@dataclass(frozen=True)
class Passage:
    """A sentence, or as many as the quote takes, in which `text[start:end]` is what was sought."""

    text: str
    start: int
    end: int
    # Counted from 1. None in the rest of a web page, outside its article.
    page: int | None
    holds_quote: bool = False
    # The number is only a day of the month here.
    in_a_date: bool = False

    @property
    def before(self) -> str:
        return self.text[: self.start]

    @property
    def marked(self) -> str:
        return self.text[self.start : self.end]

    @property
    def after(self) -> str:
        return self.text[self.end :]


class Finder:
    """One document: a PDF's pages, or an article as one page and the `rest` of its web page. Ask it many times."""

    def __init__(self, pages: Sequence[str], rest: str = "") -> None:
        # No line of the rest runs on into the next.
        parts = [*without_page_numbers([tidy(page) for page in pages]), tidy(rest).replace("\n", "\n\n")]
        self._text = "\n\n".join(parts)
        self._page_ends = list(accumulate(len(part) + 2 for part in parts[:-1]))
        breaks = (match.end() for match in SENTENCE_BREAK.finditer(self._text))
        self._starts = sorted({0, *breaks, *self._page_ends, len(self._text) + 1})
        self._mentions: dict[int, list[Mention]] = {}
        self._passages: dict[tuple[str, str, str], list[Passage]] = {}
        self._quotes: dict[str, list[Span]] = {}

    @cached_property
    def sentences(self) -> list[tuple[str, int | None]]:
        """Each with its page."""
        said = ((" ".join(self._text[start:end].split()), start) for start, end in pairwise(self._starts))
        return [(sentence, self._page_at(start)) for sentence, start in said if sentence]

    def find(self, value: str, of: str = "", quote: str = "") -> Passage | None:
        return next(iter(self.passages(value, of, quote)), None)

    def passages(self, value: str, of: str = "", quote: str = "") -> list[Passage]:
        """Wherever it stands: with the quote first, then in the article, then by the words shared with the measure."""
        if (value, of, quote) not in self._passages:
            sought, quotes = Value(tidy(value), of), self._spans_of(quote)
            spans = self._spans_stating(sought, quotes) if sought.parts else self._spans_of(value)
            found = [self._passage(span, quotes) for span in spans]
            self._passages[value, of, quote] = _best_first(found, stems(f"{value} {of} {quote}"))
        return list(self._passages[value, of, quote])

    def in_dates(self, value: str, of: str = "", quote: str = "") -> list[Passage]:
        """Where a bare number stands as a day of the month. That is a last resort, and no figure to follow."""
        if not re.fullmatch(r"[1-9]\d?", value):
            return []
        found = []
        for place in re.finditer(rf"(?<!\d)0?{value}(?!\d)", self._text):
            start = max(place.start() - 20, 0)
            near = self._text[start : place.end() + 20].replace("\n", " ")
            if any(start + each.start == place.start() and is_a_day(each, near) for each in numbers_in(near)):
                found.append(replace(self._passage(place.span(), []), in_a_date=True))
        return _best_first(found, stems(f"{of} {quote}"))

    def find_quote(self, quote: str) -> Passage | None:
        """With the quote marked, whatever has become of the measure's value."""
        spans = self._spans_of(quote)
        return self._passage(spans[0], spans) if spans else None

    def _spans_of(self, words: str) -> list[Span]:
        if words not in self._quotes:
            pattern = quote_pattern(words)
            self._quotes[words] = [match.span() for match in pattern.finditer(self._text)] if pattern else []
        return self._quotes[words]

    def _spans_stating(self, value: Value, quotes: list[Span]) -> Iterator[Span]:
        # Reading every number of a long report takes seconds, so only the sentences that could hold it are read.
        for index in sorted(set.intersection(*map(self._sentences_for, value.parts))):
            start, end = self._starts[index], self._starts[index + 1]
            sentence = self._text[start:end].replace("\n", " ")
            if index not in self._mentions:
                self._mentions[index] = [self._under_heading(each, start) for each in mentions_in(sentence)]
            quote = _overlapping(quotes, start, end)
            quoted = range(quote[0] - start, quote[1] - start) if quote else range(0)
            spans = list(value.spans_in(sentence, self._mentions[index], quoted))
            for first, last in sorted(spans, key=lambda span: span[0] not in quoted):
                yield start + first, start + last

    def _sentences_for(self, part: Mention) -> set[int]:
        figures = _figures(part.number)
        places = re.finditer(r"\D?".join(figures) + r"(?!0*[1-9])", self._text)
        spelt = self._with_number_words[figures[0]] | self._with_number_words[""]
        return spelt | {self._sentence_at(match.start()) for match in places}

    @cached_property
    def _with_number_words(self) -> dict[str, set[int]]:
        by_first_digit = defaultdict(set)
        for place, digit in number_words_in(self._text):
            by_first_digit[digit].add(self._sentence_at(place))
        return by_first_digit

    def _sentence_at(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def _page_at(self, place: int) -> int | None:
        page = bisect_right(self._page_ends, place) + 1
        return page if page <= len(self._page_ends) else None

    def _under_heading(self, mention: Mention, start: int) -> Mention:
        """A table says “(%)” once, above its cells. A whole number there may be a count, so it is left as one."""
        if not (re.fullmatch(r"\d+[.·]\d+", mention.number.text) and _ENDS_A_CELL.match(mention.after)):
            return mention
        place = start + mention.number.start
        if mention.number.unit or not _IN_PERCENT.search(self._text, max(place - TABLE_LENGTH, 0), place):
            return mention
        return replace(mention, shared=replace(mention.number, unit=PERCENT))

    def _passage(self, span: Span, quotes: list[Span]) -> Passage:
        start, end = self._sentences_about(span)
        quote = _overlapping(quotes, start, end)
        first, last = (min(span[0], quote[0]), max(span[1], quote[1])) if quote else span
        start, end = self._sentences_about((first, last))
        before, after = (
            self._text[max(start, first - CONTEXT) : span[0]],
            self._text[span[1] : min(end, last + CONTEXT)],
        )
        if start < first - CONTEXT:
            before = f"… {before.partition(' ')[2]}"
        if end > last + CONTEXT:
            after = f"{after.rpartition(' ')[0]} …"
        before, marked, after = (re.sub(r"\s+", " ", each) for each in (before, self._text[slice(*span)], after))
        before = before.lstrip()
        return Passage(
            text=before + marked + after.rstrip(),
            start=len(before),
            end=len(before + marked),
            page=self._page_at(span[0]),
            holds_quote=quote is not None,
        )

    def _sentences_about(self, span: Span) -> Span:
        return self._starts[self._sentence_at(span[0])], self._starts[self._sentence_at(span[1] - 1) + 1]


def _best_first(passages: list[Passage], words: set[str]) -> list[Passage]:
    passages.sort(key=lambda each: (not each.holds_quote, each.page is None, -len(words & stems(each.text))))
    # A page's summary often repeats a sentence.
    distinct: dict[str, Passage] = {}
    for passage in passages:
        distinct.setdefault(passage.text, passage)
    return list(distinct.values())


def _overlapping(spans: list[Span], start: int, end: int) -> Span | None:
    place = bisect_right(spans, start, key=lambda span: span[1])
    return spans[place] if place < len(spans) and spans[place][0] < end else None


def _figures(number: Number) -> str:
    """Its digits less the zeros at each end, which are the same in “1,200,000” and “1.2m”."""
    return re.sub(r"\D", "", number.text if number.amount is None else f"{number.amount:f}").strip("0") or "0"


def stems(text: str) -> set[str]:
    return {word[:5].rstrip("s") for word in re.findall(r"[^\W_]{3,}", text.lower()) if word not in _COMMON}
