"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from itertools import count

from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import default_parse_stack
from bibtexparser.model import Entry
from django.core.exceptions import ValidationError
from pylatexenc.latex2text import LatexNodes2Text

from evidence.references.reference import Reference, first

START = re.compile(
    r"^([ \t]*@(?!string|comment|preamble)\w+[ \t]*[{(]\s*)(?:[^,={}\n]*,)?", re.MULTILINE | re.IGNORECASE
)
_PUBLISHER = ("journaltitle", "journal", "booktitle", "institution", "organization", "school", "publisher")
_LATEX = LatexNodes2Text(math_mode="verbatim")

# They log what they cannot parse, which the import reports in its own words.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)
logging.getLogger("pylatexenc").setLevel(logging.ERROR)


def read(text: str) -> Iterator[Reference]:
    for entry in _entries(text):
        place = f"Line {(entry.start_line or 0) + 1}"
        # A comment line inside an entry arrives as part of the next field's name.
        fields = {field.key.rpartition("\n")[2].strip().lower(): str(field.value) for field in entry.fields}
        year, month, day = (fields.get(name, "").strip("{}") for name in ("year", "month", "day"))
        yield Reference(
            place=place,
            title=_plain(": ".join(filter(None, [fields.get("title"), fields.get("subtitle")])), place),
            publisher=_plain(first(fields, *_PUBLISHER), place),
            dates=[re.split(r"[/~?]", fields.get("date", ""))[0], year and f"{year} {month} {month and day}"],
            urls=[
                _verbatim(fields.get("url", "")),
                *re.findall(r"https?://\S+", _verbatim(fields.get("howpublished", ""))),
            ],
            doi=_verbatim(fields.get("doi", "")),
            mentions=[
                f"{first(fields, 'eprinttype', 'archiveprefix')}:{fields.get('eprint', '')}",
                *(fields.get(name, "") for name in (*_PUBLISHER, "number", "howpublished")),
            ],
            case_number=fields.get("number", "") if entry.entry_type == "jurisdiction" else "",
        )


def _entries(text: str) -> list[Entry]:
    # Keys that are missing or repeated are ordinary, and nothing here needs them: give each entry a new one.
    keys = count()
    parsed = parse_string(START.sub(lambda start: f"{start[1]}{next(keys)},", text), parse_stack=[])
    library = Library()
    for block in parsed.blocks:
        # A repeated field, such as Mendeley's `keywords`, fails a block that is otherwise whole.
        library.add(getattr(block, "ignore_error_block", None) or block, fail_on_duplicate_key=False)
    if broken := [block for block in library.failed_blocks if not block.ignore_error_block]:
        advice = "The entry cannot be read. Check its braces, quotes and commas."
        raise ValidationError([f"Line {(block.start_line or 0) + 1}: {advice}" for block in broken])
    for step in default_parse_stack():
        library = step.transform(library)
    return library.entries


def _plain(latex: str, place: str) -> str:
    try:
        # People leave % and & bare, and LaTeX would drop the one with the rest of the title.
        return str(_LATEX.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)))
    except (RecursionError, LookupError, TypeError, AttributeError, ValueError):
        raise ValidationError(f"{place}: The LaTeX in “{latex[:60]}” cannot be read.") from None


def _verbatim(text: str) -> str:
    return re.sub(r"\\url|[\\{}]", "", text)
