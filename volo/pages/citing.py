"""A reference to one edition, or to an occupation on one day, as text, BibTeX and RIS."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from evidence.dates import PartialDate, day_label
from evidence.public import OccupationReading, RecordReading
from evidence.public.records.links import Document
from volo.web.addresses import absolute, dated
from volo.web.files import attachment
from volo.website.identity import this_site

# Braces are spelt out because BibTeX counts even escaped ones, and a lone one would swallow the entry.
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)


@dataclass(frozen=True)
class Reference:
    title: str
    day: date
    url: str
    slug: str
    # An occupation has no editions, and is pinned by the day.
    edition: int | None = None
    # Whose work it reports, so that citing the register does not hide them. The author is the site.
    credit: str = ""
    # Stands in for a slug that BibTeX cannot hold.
    id: int = 0

    @classmethod
    def to_record(cls, request: HttpRequest, record: RecordReading) -> Self:
        headline = " ".join(record.headline.split())
        works = [_work(citation.document) for citation in record.citations if citation.document.authors]
        return cls(
            title=_("[Retracted] %(headline)s") % {"headline": headline} if record.retraction else headline,
            day=timezone.localdate(record.published_at),
            url=absolute(request, record.permalink),
            slug=record.slug,
            edition=record.number,
            credit=_("Reporting on %(works)s.") % {"works": "; ".join(works)} if works else "",
            id=record.record_id,
        )

    @classmethod
    def to_occupation(cls, request: HttpRequest, job: OccupationReading, as_of: PartialDate | None) -> Self:
        """An undated page is pinned to today, since yesterday's may not say what the reader has just read."""
        today = timezone.localdate()
        day = min(as_of.end, today) if as_of else today
        title = _("%(job)s, task by task") % {"job": " ".join(job.title.split())}
        return cls(title, day, absolute(request, dated(job.get_absolute_url(), str(day))), job.slug, id=job.id)

    @property
    def is_final(self) -> bool:
        return self.edition is not None or self.day < timezone.localdate()

    @property
    def version(self) -> str:
        if self.edition:
            return _("Edition %(number)s") % {"number": self.edition}
        return _("As it stood on %(day)s") % {"day": day_label(self.day.isoformat())}

    def text(self) -> str:
        published = _(", published %(day)s") % {"day": day_label(self.day.isoformat())} if self.edition else ""
        opening = f"{this_site().name} ({self.day.year}). “{self.title}”. {self.version}{published}."
        return " ".join(filter(None, [opening, self.credit, self.url]))

    def download(self, extension: str) -> HttpResponse:
        filename = f"{self.slug}-{self.edition or self.day}.{extension}"
        if extension == "bib":
            return attachment(self.bibtex(), "application/x-bibtex", filename)
        return attachment(self.ris(), "application/x-research-info-systems", filename)

    def bibtex(self) -> str:
        fields = {
            # The inner braces keep capitals, and stop the site's name being read as a person's.
            "author": f"{{{this_site().name.translate(_LATEX)}}}",
            "title": f"{{{self.title.translate(_LATEX)}}}",
            "year": self.day.year,
            "date": self.day,
            "note": self.version,
            "url": self.url,
            **({"addendum": self.credit.translate(_LATEX)} if self.credit else {}),
        }
        key = slugify(f"{this_site().name} {slugify(self.slug) or self.id}")
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
        return f"@misc{{{key}-{self.edition or self.day},\n{body}}}\n"

    def ris(self) -> str:
        tags = {
            "TY": "ELEC",
            "AU": this_site().name,
            "TI": self.title,
            "PY": self.day.year,
            "DA": f"{self.day:%Y/%m/%d}",
            "ET": self.edition or self.version,
            "UR": self.url,
            **({"N1": self.credit} if self.credit else {}),
            "ER": "",
        }
        return "".join(f"{tag}  - {value}\r\n" for tag, value in tags.items())


def _work(document: Document) -> str:
    year = document.published and f" ({document.published[:4]})"
    return f"{document.byline()}{year}, “{' '.join(document.title.split())}”"
