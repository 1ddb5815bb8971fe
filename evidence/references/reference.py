"""What every format is read into, and how that becomes a source."""

import html
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from evidence.dates import PartialDate, validate_not_future
from evidence.identity import identifier_key, with_scheme
from evidence.models import Source

# Zotero and Crossref mark up titles with these.
_MARKUP = re.compile(r"</?(?:i|b|em|strong|sub|sup|scp|span)(?: (?:class|style)=[^<>]*)?>")
_YEAR = re.compile(r"(?<![-0-9])[0-9]{4}(?![0-9])")


def first(entry: Mapping[str, str], *names: str) -> str:
    return next((entry[name] for name in names if entry.get(name)), "")


@dataclass(frozen=True)
class Reference:
    """One entry, as its file has it. Where a format has several fields for a thing, the best comes first."""

    place: str
    title: str
    publisher: str
    dates: Sequence[str]
    urls: Sequence[str]
    doi: str
    # Fields that may mention an arXiv id, as in “arXiv preprint arXiv:2410.07095”.
    mentions: Sequence[str] = ()
    case_number: str = ""

    def as_source(self) -> tuple[Source, list[str]]:
        """An unsaved source, and what had to be left out of it. An odd date is no reason to refuse a library."""
        title = _without_markup(self.title)
        if not title:
            raise ValidationError("It has no title. Give it one, or remove it.")
        dates, urls = ([_one_line(text) for text in texts if text.strip()] for texts in (self.dates, self.urls))
        source = Source(
            title=title,
            publisher=_without_markup(self.publisher),
            published=_best_date(dates),
            url=_first_address(urls),
            identifier=self._identifier(urls),
        )
        left_out = []
        if dates and not source.published:
            left_out.append(f"“{dates[0][:60]}” is not a past date of our era, so the date is left empty.")
        if urls and not source.url:
            left_out.append(f"“{urls[0][:60]}” is not a usable web address, so the URL is left empty.")
        return source, left_out

    def _identifier(self, urls: Sequence[str]) -> str:
        doi = _one_line(self.doi)
        named = [identifier_key(doi, ""), *(identifier_key("", url) for url in urls)]
        mentioned = [identifier_key(text, "") for text in self.mentions if "arxiv" in text.lower()]
        for key in [*named, *mentioned]:
            if key.startswith(("doi:", "arxiv:")):
                return key.replace("arxiv:", "arXiv:", 1)
        # A short DOI (10/abc) names a document too. A placeholder such as “n/a” would make many into one.
        return f"doi:{doi}" if doi.startswith("10/") else _one_line(self.case_number)


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", " ").split())


def _without_markup(text: str) -> str:
    return _one_line(re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text)))


def _best_date(dates: Sequence[str]) -> PartialDate:
    """The first that is a date; failing that, the year within one such as “Spring 2017”."""
    for text in [*dates, *_YEAR.findall(" ".join(dates))]:
        with suppress(ValidationError):
            day = PartialDate.parse(text)
            validate_not_future(day)
            return day
    return PartialDate()


def _first_address(urls: Sequence[str]) -> str:
    for url in urls:
        with suppress(ValidationError):
            return str(Source._meta.get_field("url").clean(with_scheme(url), None))
    return ""
