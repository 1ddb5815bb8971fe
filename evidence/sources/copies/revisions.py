"""Whether a later text of a document still says what a measure took from it (rule 18).

That the number still stands somewhere is not enough: 13% may have become 16%, while another 13% stays. So the sentence
that held it is followed into the later text.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from evidence.numbers.matching import Mention, mentions_in
from evidence.numbers.passages import Finder, Passage, stems
from evidence.numbers.text import SENTENCE_BREAK
from evidence.sources.copies.texts import Text
from evidence.sources.lookups import Sought

# Of a number that stands in many places that fit its measure equally well.
MOST_FOLLOWED = 5


class Revision(NamedTuple):
    old: Passage | None
    # What has taken its place, or else the nearest thing to it.
    new: Passage | None
    # The figure that stands where the value stood, if one plainly does.
    now: str = ""
    only_the_quote: bool = False


def revision_of(claim: Sought, old: Text | None, new: Text, confirmed: Collection[str] = ()) -> Revision | None:
    """None if `new` bears the claim out. `old` is the text that it was taken from, where that is on file.

    `confirmed` are the passages that editors have said it was taken from.
    """
    before, after = old.finder.passages(*claim) if old else [], new.finder.passages(*claim)
    lacks_quote = bool(stems(claim.quote)) and not new.finder.find_quote(claim.quote)
    if old and before:
        before.sort(key=lambda each: each.text not in confirmed)
        cited, standing = [each for each in before if each.text in confirmed], {each.text for each in after}
        lost = [
            one for one in cited or likeliest(claim, old) if one.text not in standing or new.times(one) < old.times(one)
        ]
        for passage in lost[:MOST_FOLLOWED]:
            if changed := _figure_changed(passage, new.nearest(_own_sentence(passage).text, unless_in=old)):
                return changed
        if not after or (before[0] in lost and not _is_restated(claim, before, after)):
            return Revision(before[0], new.nearest(_own_sentence(before[0]).text, unless_in=old))
    if after and not lacks_quote:
        return None
    nearest = new.nearest(claim.quote or claim.of)
    # With no earlier copy, the quote is all that is known of what the source said.
    quoted = Finder([claim.quote]).find(claim.value, claim.of)
    if quoted and (changed := _figure_changed(quoted, nearest)):
        return changed._replace(old=next(iter(before), None))
    return Revision(next(iter(before), None), after[0] if after else nearest, only_the_quote=bool(after))


def likeliest(claim: Sought, text: Text) -> list[Passage]:
    """The best, and any that fit as well. Outside running text, one with no tie to the measure is only a menu's."""

    def fit(passage: Passage) -> tuple[bool, bool, int]:
        return passage.holds_quote, text.is_running_text(passage), len(stems(claim.of) & stems(passage.text))

    passages = text.finder.passages(*claim)
    least = fit(passages[0]) if passages else ()
    return [each for each in passages if fit(each) >= least and (any(fit(each)) or " | " in each.text)]


def _is_restated(claim: Sought, before: list[Passage], after: list[Passage]) -> bool:
    """Whether the value still stands in the sense that it had, though its sentence is gone."""
    was, known = before[0], {each.text for each in before}
    subject, words = stems(claim.of), stems(was.text)
    return any(
        each.holds_quote
        or each.text == was.text
        or len(subject & stems(each.text)) >= max(len(subject & words), 1)
        or (each.text not in known and len(words & stems(each.text)) >= len(words) / 3)
        for each in after
    )


def _figure_changed(old: Passage, new: Passage | None) -> Revision | None:
    """Lays the two sentences side by side, and looks at the number that has the value's place."""
    if new is None:
        return None
    own = _own_sentence(old)
    (shape, was), (new_shape, now) = _shape(own.text), _shape(new.text)
    # Where the sentence has the value twice, it is not known which was meant.
    cited = [each.number for each in was if each and each.number.start < own.end and each.number.end > own.start]
    for at, new_at, size in SequenceMatcher(None, shape, new_shape, autojunk=False).get_matching_blocks():
        # A number alone, with no word in common beside it, may be any other.
        for one, other in zip(was[at : at + size], now[new_at : new_at + size], strict=True) if size > 1 else ():
            if not (one and other and one.number.is_among(cited)):
                continue
            is_turned = one.direction * other.direction < 0
            if is_turned or not one.number.is_among([other.number]):
                marked = replace(new, start=other.number.start, end=other.number.end)
                turn = ("a fall of " if other.direction < 0 else "a rise of ") if is_turned else ""
                return Revision(old, marked, now=turn + marked.marked)
    return None


def _shape(sentence: str) -> tuple[list[str], list[Mention | None]]:
    """Its words, with each number as only its kind; and the number, if any, that each stands for."""
    parts: list[tuple[str, Mention | None]] = [("^", None)]
    place = 0
    for mention in (*mentions_in(sentence), None):
        end = mention.number.start if mention else len(sentence)
        parts += [(word, None) for word in re.findall(r"\w+", sentence[place:end].lower())]
        parts.append((f"#{mention.is_quantity} {mention.number.unit}", mention) if mention else ("$", None))
        place = mention.number.end if mention else end
    return [word for word, _ in parts], [mention for _, mention in parts]


def _own_sentence(passage: Passage) -> Passage:
    """A passage runs to several sentences where its quote does."""
    breaks = [each.end() for each in SENTENCE_BREAK.finditer(passage.text)]
    start = max((place for place in breaks if place <= passage.start), default=0)
    end = min((place for place in breaks if place > passage.start), default=len(passage.text))
    return replace(passage, text=passage.text[start:end], start=passage.start - start, end=passage.end - start)
