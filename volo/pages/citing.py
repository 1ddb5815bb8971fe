"""A reference to one edition, as text, BibTeX and RIS."""

from dataclasses import dataclass
from datetime import date

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from evidence.dates import day_label
from evidence.public import RecordReading
from evidence.public.records.links import Document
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
    edition: RecordReading
    url: str
    retracted: bool

    @property
    def title(self) -> str:
        headline = " ".join(self.edition.headline.split())
        return _("[Retracted] %(headline)s") % {"headline": headline} if self.retracted else headline

    @property
    def day(self) -> date:
        return timezone.localdate(self.edition.published_at)

    @property
    def credit(self) -> str:
        """Whose work it reports, so that citing the register does not hide them. The edition's author is the site."""
        works = [_work(citation.document) for citation in self.edition.citations if citation.document.authors]
        return _("Reporting on %(works)s.") % {"works": "; ".join(works)} if works else ""

    def text(self) -> str:
        return _("%(site)s (%(year)s). “%(title)s”. Edition %(number)s, published %(day)s. %(credit)s%(url)s") % {
            "site": this_site().name,
            "year": self.day.year,
            "title": self.title,
            "number": self.edition.number,
            "day": day_label(self.day.isoformat()),
            "credit": self.credit and f"{self.credit} ",
            "url": self.url,
        }

    def bibtex(self) -> str:
        fields = {
            # The inner braces keep capitals, and stop the site's name being read as a person's.
            "author": f"{{{this_site().name.translate(_LATEX)}}}",
            "title": f"{{{self.title.translate(_LATEX)}}}",
            "year": self.day.year,
            "date": self.day,
            "note": f"Edition {self.edition.number}",
            "url": self.url,
            **({"addendum": self.credit.translate(_LATEX)} if self.credit else {}),
        }
        key = slugify(f"{this_site().name} {slugify(self.edition.slug) or self.edition.record_id}")
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
        return f"@misc{{{key}-{self.edition.number},\n{body}}}\n"

    def ris(self) -> str:
        tags = {
            "TY": "ELEC",
            "AU": this_site().name,
            "TI": self.title,
            "PY": self.day.year,
            "DA": f"{self.day:%Y/%m/%d}",
            "ET": self.edition.number,
            "UR": self.url,
            **({"N1": self.credit} if self.credit else {}),
            "ER": "",
        }
        return "".join(f"{tag}  - {value}\r\n" for tag, value in tags.items())


def _work(document: Document) -> str:
    year = document.published and f" ({document.published[:4]})"
    return f"{document.byline()}{year}, “{' '.join(document.title.split())}”"
