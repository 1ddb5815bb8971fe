"""A document's text as it was meant to be read, whatever printing did to it; its sentences; and a quote in it."""

import re
import unicodedata
from collections.abc import Sequence

from evidence.numbers.parsing import CURRENCIES, DASHES, numbers_in
from evidence.numbers.values import SIGNED_SUM

_LIGATURE = re.compile("[ﬀ-ﬆ]")
# Soft hyphens, as pages and PDFs give them; characters with no width; and the marks of footnotes.
_UNSEEN = re.compile(r"[\u00ad\u0002\ufffe]\n?|[\u200b-\u200d\u2060\ufeff\r]|(?<![\d⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]+")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]+)[-‐] ?\n ?([a-z]+)")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(\d{1,4})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_ABBREVIATIONS = "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mr Mrs Ms Dr Prof St No Fig Vol vol vs al pp approx"
_NOT_ABBREVIATED = "".join(rf"(?<!\b{word}\.)" for word in [*_ABBREVIATIONS.split(), "[A-Za-z]"])
# A line has only wrapped if it is long and stops mid-sentence, or if the next plainly goes on.
SENTENCE_BREAK = re.compile(
    rf"[.?!]{_NOT_ABBREVIATED}[\"”’)\]]?\s+(?![a-z\s])|\n(?<![^\n]{{25}}[a-z,]\n)(?![a-z%])\s*|\n\n\s*"
)
_SYMBOLS = f"%{''.join(CURRENCIES)}"
_LEFT_OUT = re.compile(r"…|\.\s?\.\s?\.|\[[^\]]*\]")
_TOKEN = re.compile(rf"\d+(?:[.,·]\d+)*|[^\W\d_]+|[{_SYMBOLS}]")


def tidy(text: str) -> str:
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), unicodedata.normalize("NFC", text))
    text = SIGNED_SUM.sub(r"\2\1", _UNSEEN.sub("", text))
    text = "\n".join(line.strip() for line in text.replace("\u00a0", " ").split("\n"))
    return _BROKEN_WORD.sub(_mended, text).strip()


def _mended(broken: re.Match[str]) -> str:
    """“Seven-teen” was one word, and “twenty-five” was two."""
    whole = broken[1] + broken[2]
    return f"{broken[1]}-{broken[2]}" if numbers_in(broken[1]) and not numbers_in(whole) else whole


def without_page_numbers(pages: Sequence[str]) -> list[str]:
    """Or a long report would hold every number up to its length. They are known by counting up from page to page."""
    lines = [page.split("\n") for page in pages]
    printed = {
        (page, int(match[1])): edge
        for page, each in enumerate(lines)
        for edge in (0, -1)
        if (match := _PAGE_NUMBER.fullmatch(each[edge]))
    }
    for (page, number), edge in printed.items():
        if (page - 1, number - 1) in printed or (page + 1, number + 1) in printed:
            lines[page][edge] = ""
    return ["\n".join(each).strip() for each in lines]


def runs_of(quote: str) -> list[str]:
    """Its unbroken parts. An ellipsis, or words in brackets, stand for something left out."""
    return [run.strip() for run in _LEFT_OUT.split(quote) if _TOKEN.search(run)]


def quote_pattern(quote: str) -> re.Pattern[str] | None:
    """The same words and numbers in the same order, whatever stands between them. None if it has neither."""
    between = rf"(?:[^\w{_SYMBOLS}]|_)*+"
    runs = [between.join(map(_token_pattern, _TOKEN.findall(run))) for run in runs_of(tidy(quote))]
    if not runs:
        return None
    # Each gap is closed for good at its first chance, so a quote with many cannot take for ever.
    rest = "".join(rf"(?>.{{0,400}}?{run})" for run in runs[1:])
    return re.compile(rf"(?<![^\W\d]){runs[0]}{rest}(?:(?<![^\W\d])|(?![^\W\d]))", re.IGNORECASE | re.DOTALL)


def _token_pattern(token: str) -> str:
    if not token[0].isdecimal():
        return rf"(?:[{DASHES}] ?)?".join(map(re.escape, token))
    digits = re.sub(r"[.·]", "[.·]", token).replace(",", r"[,\u2009\u202f ]?")
    return rf"(?<!\d)(?<!\d[.,·]){digits}(?![.,·]?\d)"
