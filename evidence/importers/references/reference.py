"""What every format is read into, and how that becomes a source."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from django.core.exceptions import ValidationError

from common.prose import PROSE_LIMIT, without_controls
from evidence.dates import PartialDate, validate_not_future
from evidence.identity import check_arxiv_id, identifier_key, is_link, with_scheme, without_placeholder
from evidence.importers.day_order import CHOOSE
from evidence.importers.references import latex
from evidence.importers.references.markup import without_markup
from evidence.importers.references.names import usable
from evidence.models import Source

_YEAR = re.compile(r"(?<![-0-9])[0-9]{4}(?![0-9])")
_SERIAL_NUMBER = re.compile(r"[0-9]{5}(\.[0-9]+)?")
_BETWEEN_URLS = re.compile(r"(?:[;,]? |;)(?=https?://|www\.)")
_BLOCK_END = re.compile(r"</(?:jats:)?(?:p|title|sec)>|</?(?:br|h[1-6]|div)\s*/?>")
_NO_ABSTRACT = re.compile(r"\[?no abstract(?: available)?\]?\.?|n/?a|nan", re.IGNORECASE)
# Before markup is taken out. Past it, a field is refused unread, since reading LaTeX is slow.
FIELD_LIMIT = 5000


def first(entry: Mapping[str, str], *names: str) -> str:
    return next((entry[name] for name in names if entry.get(name)), "")


def check_length(**fields: str) -> None:
    for name, text in fields.items():
        if len(text) > FIELD_LIMIT:
            raise ValidationError(f"Its {name} is over {FIELD_LIMIT:,} characters long. Is a brace or quote missing?")


def with_year(day: str, year: str) -> str:
    """EndNote and Web of Science keep “Mar 15” apart from its year, or else repeat the year in it."""
    return f"{day} {year}" if any(map(str.isalpha, day)) and not re.search("[0-9]{4}", day) else day


@dataclass(frozen=True)
class Reference:
    """One entry, as its file has it. Where a format has several fields for a thing, the best comes first."""

    place: str
    title: str
    publisher: str
    dates: Sequence[str]
    urls: Sequence[str]
    doi: str
    # Each in reading order, as in “Ada Lovelace”.
    authors: Sequence[str] = ()
    # Fields that may mention an arXiv id, as in “arXiv preprint arXiv:2410.07095”.
    mentions: Sequence[str] = ()
    # Or any other identifier that stands in where there is no DOI.
    case_number: str = ""
    # A chapter may carry the DOI of its book.
    is_chapter: bool = False
    # For leads alone: with its markup, and as it stands in a table's column.
    abstract: str = ""
    abstract_is_latex: bool = False
    decision: str = ""
    notes: Sequence[str] = ()
    # Why the entry could not be read. It is reported with the file's other errors.
    fault: str = ""

    @classmethod
    def unreadable(cls, place: str, fault: str) -> Self:
        return cls(place, title="", publisher="", dates=[], urls=[], doi="", fault=fault)

    def as_source(self, day_first: bool | None = None) -> tuple[Source, list[str]]:
        """An unsaved source, and what had to be left out of it. An odd date is no reason to refuse a library."""
        if self.fault:
            raise ValidationError(self.fault)
        check_length(title=self.title, publisher=self.publisher, DOI=self.doi)
        check_length(date=max(self.dates, key=len, default=""), URL=max(self.urls, key=len, default=""))
        title = _one_line(without_markup(self.title))
        if not title:
            raise ValidationError("It has no title. Give it one, or remove it.")
        doi = without_placeholder(_one_line(self.doi))
        dates = [_one_line(text) for text in self.dates if text.strip()]
        urls = [url for text in self.urls for url in _BETWEEN_URLS.split(_one_line(text)) if url]
        authors, unused = self.named_authors()
        source = Source(
            title=title,
            authors=authors,
            publisher=_one_line(without_markup(self.publisher)),
            published=_best_date(dates, day_first),
            url=_first_address([*urls, doi] if is_link(doi) and not _named(doi) else urls),
            identifier=self._identifier(doi, urls),
            shared=self.is_chapter,
        )
        left_out = [*_date_left_out(source, dates, day_first), *_left_out(source, urls, doi), *unused]
        return source, [*self.notes, *left_out]

    def named_authors(self) -> tuple[list[str], list[str]]:
        """As plain text, and a note of any that had to be left out."""
        return usable(_one_line(without_markup(name[:FIELD_LIMIT])) for name in self.authors)

    def plain_abstract(self) -> str:
        """Cut to length if need be. An odd one is no reason to refuse its reference."""
        text = _BLOCK_END.sub(" ", self.abstract[: 2 * PROSE_LIMIT])
        if self.abstract_is_latex:
            with suppress(ValidationError):
                text = latex.to_text(text)[0]
        text = _one_line(without_markup(text))
        return "" if _NO_ABSTRACT.fullmatch(text) else text[:PROSE_LIMIT]

    def _identifier(self, doi: str, urls: Sequence[str]) -> str:
        named = [_named(doi), *(identifier_key("", url) for url in urls)]
        mentioned = [_named(text) for text in self.mentions if "arxiv" in text[:FIELD_LIMIT].lower()]
        if key := next(filter(None, [*named, *mentioned]), ""):
            return re.sub("^arxiv:", "arXiv:", key)
        # A short DOI (10/abc) names a document too. A placeholder such as “n/a” would make many into one.
        return f"doi:{doi}" if doi.startswith("10/") else without_placeholder(_one_line(self.case_number))


def _named(text: str) -> str:
    """The DOI or arXiv id in the text, if it holds one."""
    with suppress(ValidationError):
        check_arxiv_id(text)
        if (key := identifier_key(text, "")).startswith(("doi:", "arxiv:")):
            return key
    return ""


def _date_left_out(source: Source, dates: Sequence[str], day_first: bool | None) -> Iterator[str]:
    if dates and not _date(dates[0], day_first):
        cause, advice = "is not a past date of our era", ""
        if _SERIAL_NUMBER.fullmatch(dates[0]):
            cause = "is probably a spreadsheet’s number for a date"
        elif source.published:
            cause = "does not name one past day or month"
            if _date(dates[0], True) or _date(dates[0], False):
                advice = f" To have its day, {CHOOSE}."
        yield f"“{dates[0][:60]}” {cause}, so the date is {source.published or 'left empty'}.{advice}"


def _left_out(source: Source, urls: Sequence[str], doi: str) -> Iterator[str]:
    if urls and not source.url:
        yield f"“{urls[0][:60]}” is not a usable web address, so the URL is left empty."
    if doi and not _named(doi) and doi not in source.identifier and with_scheme(doi) != source.url:
        yield f"“{doi[:60]}” is not a whole DOI or arXiv id, so it is left out."


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", without_controls(text)).replace("\0", " ").split())


def _best_date(dates: Sequence[str], day_first: bool | None) -> PartialDate:
    """The first that is a date; failing that, the year within one such as “Spring 2017”."""
    readings = (_date(text, day_first) for text in [*dates, *_YEAR.findall(" ".join(dates))])
    return next(filter(None, readings), PartialDate())


def _date(text: str, day_first: bool | None) -> PartialDate:
    with suppress(ValidationError):
        # Data tools write the year 2024 as 2024.0.
        day = PartialDate.parse(text.removesuffix(".0"), day_first=day_first)
        validate_not_future(day)
        return day
    return PartialDate()


def _first_address(urls: Sequence[str]) -> str:
    for url in urls:
        with suppress(ValidationError):
            return str(Source._meta.get_field("url").clean(with_scheme(url), None))
    return ""
