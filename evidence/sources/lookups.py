"""Looking numbers up in copies, once. A copy never changes, so its text is read only for a number that is new to it."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import NamedTuple
from urllib.parse import quote, urldefrag

from django.utils import timezone

from common.db.locking import register_lock_if_free
from evidence.models import Copy, Lookup
from evidence.numbers.parsing import numbers_in
from evidence.numbers.passages import Finder, Passage
from evidence.numbers.text import runs_of
from evidence.sources.copies.texts import text_of

MOST_PASSAGES = 5
# A longer quote is named in a link by so many words from each end.
END_WORDS = 4


class Sought(NamedTuple):
    """A measure or, with no `of`, a number in the prose."""

    value: str
    of: str = ""
    quote: str = ""

    @property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self).encode()).hexdigest()


def lookups_of(asked: Mapping[Copy, Collection[Sought]]) -> dict[tuple[Copy, Sought], Lookup]:
    """One that is new stays unsaved if somebody is writing. It is only a memory, and not worth a wait."""
    keys = {each: each.key for sought in asked.values() for each in sought}
    stored = Lookup.objects.filter(copy__in=list(asked), key__in=list(keys.values()))
    known = {(each.copy_id, each.key): each for each in stored}
    new: list[Lookup] = []
    for copy, sought in asked.items():
        if missing := {each for each in sought if (copy.pk, keys[each]) not in known}:
            text = text_of(copy)
            new += [_look_up(each, copy, text.finder) for each in missing]
    if new:
        with register_lock_if_free() as is_free:
            if is_free:
                # Meanwhile somebody may have looked up the same, or deleted an upload.
                remaining = Copy.objects.in_bulk([copy.pk for copy in asked])
                Lookup.objects.bulk_create([each for each in new if each.copy_id in remaining], ignore_conflicts=True)
        known |= {(each.copy_id, each.key): each for each in (*new, *stored.all())}
    return {(copy, each): known[copy.pk, keys[each]] for copy, sought in asked.items() for each in sought}


def _look_up(sought: Sought, copy: Copy, finder: Finder) -> Lookup:
    # A number in the prose has no passage in review, where an editor would see that it was only a date.
    passages = finder.passages(*sought) or (finder.in_dates(*sought) if sought.of else [])
    found = [asdict(each) for each in passages[: MOST_PASSAGES if sought.of else 1]]
    return Lookup(copy=copy, key=sought.key, value=sought.value, found=found, at=timezone.now())


def link_to(passage: Passage, copy: Copy, sought: Sought) -> str:
    """Its place in the publisher's own page. Readers get this, so it has no word of the copy but the number."""
    address = urldefrag(copy.url).url
    if copy.is_pdf:
        return f"{address}#page={passage.page}"
    if passage.holds_quote:
        words = max(runs_of(sought.quote), key=len, default=sought.value).strip(".,;:\"'“”‘’ ").split()
    elif len(numbers := numbers_in(sought.value)) == 1:
        # As the page sets it, or a browser would not find “16.9%” in “16.9 per cent”.
        words = passage.marked.split()
    else:
        words = (sought.value[numbers[0].start : numbers[-1].end] if numbers else sought.value).split()
    ends = [words] if len(words) <= 2 * END_WORDS else [words[:END_WORDS], words[-END_WORDS:]]
    # In a text fragment a hyphen has a meaning of its own.
    return f"{address}#:~:text=" + ",".join(quote(" ".join(each), safe="").replace("-", "%2D") for each in ends)
