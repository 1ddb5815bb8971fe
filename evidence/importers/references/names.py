"""Authors' names as a title page prints them, from the ways in which reference formats file them."""

import re
from collections.abc import Iterable

from evidence.authors import ET_AL, LIST_LIMIT, NAME_LIMIT, names_in

_SUFFIX = re.compile(r"(?:Jr|Sr|Jnr|Snr)\.?|II|III|IV|2nd|3rd")
# No format marks a body's name for sure, and “Department for Business, Energy and Trade” must not be turned about.
_OF_A_BODY = re.compile(
    r"[&0-9]|\b(?:and|for|of|on|the|inc|ltd|llc|llp|plc|gmbh|corp|corporation|company|group|team|staff|department|"
    r"ministry|office|bureau|agency|commission|committee|council|university|institute?|cent(?:re|er)|bank|"
    r"association|organi[sz]ation|foundation|society|division|research|services?)\b",
    re.IGNORECASE,
)
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.[ -]?)+")
_INITIALS_LAST = re.compile(r"[^,]+ (?:[A-Z]{1,3}|(?:[A-Z]\.-?)+), [^,]+ [A-Z][A-Z.-]*(?:,|$)")
_AND_OTHERS = re.compile(r"(?:and )?others|et\.? al\.?", re.IGNORECASE)
_NOBODY = re.compile(r"\[?(?:anonymous|no authors?(?: name)? (?:available|listed)|n/a|nan)\]?\.?", re.IGNORECASE)


def in_reading_order(name: str, *, is_person: bool = False) -> str:
    """“Lovelace, Ada” is “Ada Lovelace”. EndNote marks a body's name with a last comma, and doubles those within."""
    name = name.strip()
    if name.endswith(",") or ",," in name:
        return name.replace(",,", ",").removesuffix(",")
    # PubMed puts no comma before a suffix.
    parts = [part.strip() for part in re.split(rf",|(?<=[^, ]) (?=(?:{_SUFFIX.pattern})$)", name)]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    rest = [part for part in parts if part not in suffixes]
    if "," not in name or len(rest) != 2 or (not is_person and _OF_A_BODY.search(" ".join(rest))):
        return name
    return " ".join([rest[1], rest[0], *suffixes])


def names_in_cell(cell: str) -> list[str]:
    """A table parts names by semicolons, by “and”, or by commas alone."""
    if cell.startswith("['") and cell.endswith("']"):  # As data tools write a list.
        return [in_reading_order(name) for name in re.split(r"['\"], ['\"]", cell[2:-2])]
    # Scopus gives each author's number, and PubMed ends the list with a full stop of its own.
    first, *rest = names_in(re.sub(r" \([0-9]{6,}\)", "", cell)) or [""]
    if _INITIALS_LAST.match(first):
        names = [*first.split(", "), *rest]
        return names if names[0].endswith(".") else [*names[:-1], names[-1].removesuffix(".")]
    people = re.split(",? (?:and|&) ", first)
    if rest or not all(" " in each and not _OF_A_BODY.search(each) for each in people):
        return [in_reading_order(name) for name in (first, *rest)]
    return [name for each in people for name in _parted_by_commas(each)]


def _parted_by_commas(text: str) -> list[str]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) % 2 == 0 and all(_INITIALS.fullmatch(part) for part in parts[1::2]):
        return [f"{initials} {family}" for family, initials in zip(parts[::2], parts[1::2], strict=True)]
    if not all(" " in part for part in parts):
        return [in_reading_order(text)]
    # Two such parts may be two people, or one with two family names. As they stand, they read rightly as either.
    return parts if parts[2:] else [text]


def usable(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those that a source can hold, and a note of any that are left out."""
    kept, notes, room = list[str](), list[str](), LIST_LIMIT - len(ET_AL)
    for name in names:
        if len(name) > NAME_LIMIT:
            notes.append(f"“{name[:60]}…” is too long for one author’s name, so it is left out.")
        elif _AND_OTHERS.fullmatch(name):
            return [*kept, ET_AL] if kept else [], notes
        elif (room := room - len(name) - len("; ")) < 0:
            return [*kept, ET_AL], [*notes, f"Only its first {len(kept):,} authors are kept."]
        elif any(map(str.isalnum, name)) and not _NOBODY.fullmatch(name):
            kept.append(name)
    return kept, notes
