"""Whether a later text of a document still says what a measure took from it (rule 18).

That the number still stands somewhere is not enough: 13% may have become 16%, while another 13% stays. So the sentence
that held it is followed into the later text.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from evidence.numbers.matching import Mention, mentions_in
from evidence.numbers.passages import Finder, Passage, stems
from evidence.numbers.text import SENTENCE_BREAK, tidy
from evidence.sources.lookups import Sought

# Of a number that stands in many places that fit its measure equally well.
MOST_FOLLOWED = 5
LONGEST_SENTENCE = 2000


class Revision(NamedTuple):
    old: Passage | None
    # What has taken its place, or else the nearest thing to it.
    new: Passage | None
    # The figure that stands where the value stood, if one plainly does.
    now: str = ""
    only_the_quote: bool = False


@dataclass
class Text:
    pages: Sequence[str]
    rest: str = ""

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.pages, self.rest)

    @cached_property
    def sentences(self) -> dict[str, int | None]:
        """With the page on which each first stands."""
        found: dict[str, int | None] = {}
        for page, text in (*enumerate(self.pages, 1), (None, self.rest)):
            for _, sentence in _sentences(tidy(text)):
                found.setdefault(" ".join(sentence.split())[:LONGEST_SENTENCE], page)
        return found

    @cached_property
    def _article(self) -> str:
        return " ".join(tidy("\n".join(self.pages)).split())

    def times(self, passage: Passage) -> int:
        """How often its article says this. A summary may repeat a sentence, and be left behind when that is mended."""
        return self._article.count(passage.text)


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
            one
            for one in cited or _likeliest(claim, before)
            if one.text not in standing or new.times(one) < old.times(one)
        ]
        for passage in lost[:MOST_FOLLOWED]:
            if changed := _figure_changed(passage, _nearest(_own_sentence(passage).text, new, unless_in=old)):
                return changed
        if not after or (before[0] in lost and not _is_restated(claim, before, after)):
            return Revision(before[0], _nearest(_own_sentence(before[0]).text, new, unless_in=old))
    if after and not lacks_quote:
        return None
    nearest = _nearest(claim.quote or claim.of, new)
    # With no earlier copy, the quote is all that is known of what the source said.
    quoted = Finder([claim.quote]).find(claim.value, claim.of)
    if quoted and (changed := _figure_changed(quoted, nearest)):
        return changed._replace(old=next(iter(before), None))
    return Revision(next(iter(before), None), after[0] if after else nearest, only_the_quote=bool(after))


def _likeliest(claim: Sought, passages: list[Passage]) -> list[Passage]:
    """The best, and any that fit as well. Outside the article, one with no tie to the measure is only a menu's."""
    fit = _fit(claim, passages[0])
    if fit == (False, False, 0) and " | " not in passages[0].text:
        return []
    return [each for each in passages if _fit(claim, each) >= fit]


def _fit(claim: Sought, passage: Passage) -> tuple[bool, bool, int]:
    return passage.holds_quote, passage.page is not None, len(stems(claim.of) & stems(passage.text))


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


def _nearest(wording: str, text: Text, *, unless_in: Text | None = None) -> Passage | None:
    """The sentence that has most of these words, if it has half of them."""
    words, known = stems(wording), unless_in.sentences if unless_in else {}
    figures = set(re.findall(r"\d+", wording))

    def likeness(sentence: str) -> tuple[int, int, int]:
        same_figures = figures.intersection(re.findall(r"\d+", sentence))
        return len(words & stems(sentence)), len(same_figures), -abs(len(sentence) - len(wording))

    best = max((each for each in text.sentences if each not in known), key=likeness, default="")
    if not words or likeness(best)[0] < len(words) / 2:
        return None
    return Passage(best, 0, 0, text.sentences[best], holds_quote=False)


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
    start, text = [each for each in _sentences(passage.text) if each[0] <= passage.start][-1]
    return replace(passage, text=text, start=passage.start - start, end=passage.end - start)


def _sentences(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for end in (*(each.end() for each in SENTENCE_BREAK.finditer(text)), len(text)):
        yield start, text[start:end]
        start = end
