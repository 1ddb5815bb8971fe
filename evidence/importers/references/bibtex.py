"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator, Mapping
from itertools import count, zip_longest

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String
from django.core.exceptions import ValidationError

from evidence.authors import LIST_LIMIT
from evidence.importers.references import latex
from evidence.importers.references.names import in_reading_order
from evidence.importers.references.reference import FIELD_LIMIT, Reference, check_length, first

START = re.compile(
    r"^([ \t]*@(?!string|comment|preamble)\w+[ \t]*[{(]\s*)(?:([^,={}\n]*),)?", re.MULTILINE | re.IGNORECASE
)
_ENTRY = re.compile(r"(?:^|})[ \t]*@(?!string|comment|preamble)\w+[ \t]*[{(]", re.MULTILINE | re.IGNORECASE)
# Web of Science wraps its lines even between a backslash and the sign that it escapes.
_WRAPPED_ESCAPE = re.compile(r"(?<!\\)\\\n[ \t]+([{}&%$#_]\S*)")
_FIELD = re.compile(r"^[ \t,]*[\w-]+[ \t]*=[ \t]*[{\"0-9]", re.MULTILINE)
_PUBLISHER = ("journaltitle", "journal", "booktitle", "institution", "organization", "school", "publisher")
_CHAPTERS = ("incollection", "inbook", "inreference", "bookinbook", "suppbook")
# What an entry takes from the one that its `crossref` names, if it has none of its own.
_INHERITED = ("booktitle", "journal", "journaltitle", "publisher", "date", "year")
# More than a source holds, allowing for the “and”s and the commas.
_AUTHORS_LIMIT = 2 * LIST_LIMIT
# BibLaTeX's way to spell a name out: “family=Berg, given=Ada, prefix=van”.
_NAME_PART = re.compile(r"(given|prefix|family|suffix)\s*=([^,]*)")
_PUNCTUATION = re.compile(r'\\.|[{}"#]')

# It logs what it cannot parse, which the import reports in its own words.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def entries(text: str) -> Iterator[object]:
    return _ENTRY.finditer(text)


def read(text: str) -> Iterator[Reference]:
    # The line break moves past the word, so that lines keep their numbers.
    text = _WRAPPED_ESCAPE.sub(r"\\\1\n", text)
    # Keys that are missing or repeated are ordinary: give each entry a new one, with its own kept after a colon.
    numbers = count()
    keyed = START.sub(lambda start: f"{start[1]}{next(numbers)}:{_safe_key(start[2] or '')},", text)
    # A repeated field, such as Mendeley's `keywords`, fails a block that is otherwise whole.
    blocks = [getattr(each, "ignore_error_block", None) or each for each in parse_string(keyed, parse_stack=[]).blocks]
    strings: dict[str, str] = {}
    for block in blocks:
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)
    by_key = {block.key.partition(":")[2]: block for block in blocks if isinstance(block, Entry)}

    for block, following in zip_longest(blocks, blocks[1:]):
        place = f"Line {(block.start_line or 0) + 1}"
        if isinstance(block, ParsingFailedBlock) or _is_closed_early(block, following):
            yield Reference.unreadable(place, "The entry cannot be read. Check its braces, quotes and commas.")
        elif isinstance(block, Entry):
            fields = _fields(block, strings)
            if (key := _safe_key(fields.get("crossref", ""))) and key in by_key:
                whole = _fields(by_key[key], strings)
                whole.setdefault("booktitle", whole.get("title", ""))
                fields = {name: whole[name] for name in _INHERITED if name in whole} | fields
            try:
                yield _reference(place, block.entry_type.lower(), fields)
            except ValidationError as error:
                yield Reference.unreadable(place, error.messages[0])


def _is_closed_early(block: Block, following: Block | None) -> bool:
    """After one closing brace too many, the entry's other fields pass for a comment."""
    is_trailed = isinstance(block, Entry) and isinstance(following, ImplicitComment)
    return is_trailed and bool(_FIELD.search((following and following.raw) or ""))


def _safe_key(key: str) -> str:
    return re.sub(r"\W", "", key).lower()


def _fields(entry: Entry, strings: Mapping[str, str]) -> dict[str, str]:
    # A comment line inside an entry arrives as part of the next field's name.
    raw = {each.key.rpartition("\n")[2].strip().lower(): str(each.value) for each in entry.fields}
    return {
        name: _value(text, strings, _AUTHORS_LIMIT if name == "author" else FIELD_LIMIT) for name, text in raw.items()
    }


def _value(raw: str, strings: Mapping[str, str], limit: int = FIELD_LIMIT) -> str:
    """Without its braces or quotes, and with abbreviations written out and joined where a # stands between them."""
    value = ""
    for part in _parts(raw) if "#" in raw else [raw]:
        part = part.strip()
        value += part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else strings.get(part.lower(), part)
        if len(value) > limit:
            # Still too long to be used, yet abbreviations of abbreviations cannot fill the memory.
            return value[: limit + 1]
    return value


def _parts(raw: str) -> Iterator[str]:
    depth, quoted, start = 0, False, 0
    for mark in _PUNCTUATION.finditer(raw):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            yield raw[start : mark.start()]
            start = mark.end()
    yield raw[start:]


def _reference(place: str, kind: str, fields: Mapping[str, str]) -> Reference:
    title = ": ".join(filter(None, [fields.get("title"), fields.get("subtitle")]))
    publisher = first(fields, *_PUBLISHER)
    check_length(title=title, publisher=publisher)
    (plain_title, unknown), (plain_publisher, more_unknown) = latex.to_text(title), latex.to_text(publisher)
    year, month, day = (fields.get(name, "").strip("{}") for name in ("year", "month", "day"))
    # Web of Science gives an early article's whole date as its month.
    in_parts = month if re.search("[0-9]{4}", month) and year in month else year and f"{year} {month} {month and day}"
    linking = " ".join([fields.get("howpublished", ""), *re.findall(r"\\(?:href|url)\{[^{}]*", title)])
    return Reference(
        place=place,
        title=plain_title,
        publisher=plain_publisher,
        authors=[_name(name) for name in split_multiple_persons_names(fields.get("author", ""))],
        dates=[re.split(r"[/~?]", fields.get("date", ""))[0], in_parts, year],
        urls=[_verbatim(fields.get("url", "")), *re.findall(r"https?://\S+", _verbatim(linking))],
        doi=_verbatim(fields.get("doi", "")),
        mentions=[
            f"{first(fields, 'eprinttype', 'archiveprefix')}:{fields.get('eprint', '')}",
            *(fields.get(name, "") for name in (*_PUBLISHER, "number", "howpublished")),
        ],
        case_number=fields.get("number", "") if kind == "jurisdiction" else "",
        is_chapter=kind in _CHAPTERS,
        abstract=fields.get("abstract", ""),
        abstract_is_latex=True,
        notes=[
            f"The LaTeX command “{name[:60]}” is not known, so it is kept as written."
            for name in dict.fromkeys(unknown + more_unknown)
        ],
    )


def _name(raw: str) -> str:
    """A comma within braces is part of a body's name."""
    name = latex.to_text(raw[:FIELD_LIMIT])[0]
    if parts := dict(_NAME_PART.findall(name)):
        return " ".join(parts.get(part, "") for part in ("given", "prefix", "family", "suffix"))
    family, comma, _ = raw.partition(",")
    is_turned = comma and family.count("{") == family.count("}")
    return in_reading_order(name, is_person=True) if is_turned else name


def _verbatim(text: str) -> str:
    """Of `\\href{address}{words}`, the address."""
    return re.sub(r"\\url|[\\{}]", "", re.sub(r"\\href\{([^{}]*)\}?(?:\{[^{}]*\})?", r"\1 ", text))
