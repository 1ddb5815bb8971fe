"""A copy's text, ready to be searched. A long report takes a second to make ready, so whoever has it shares it."""

import re
from collections.abc import Sequence
from functools import cached_property
from weakref import WeakValueDictionary

from evidence.models import Copy
from evidence.numbers.passages import Finder, Passage, stems
from evidence.numbers.text import tidy
from evidence.sources.copies.documents import Document

# In characters. No menu or advertisement has a line as long as a paragraph.
LONGEST_SENTENCE, PARAGRAPH = 2000, 200


class Text:
    def __init__(self, pages: Sequence[str], rest: str = "") -> None:
        self.pages, self.rest = pages, rest
        self._nearest: dict[tuple[str, Text | None], Passage | None] = {}

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.pages, self.rest)

    def times(self, passage: Passage) -> int:
        """How often its article says this. A summary may repeat a sentence, and be left behind when that is mended."""
        return self._article.count(passage.text)

    def is_running_text(self, passage: Passage) -> bool:
        """In the article, or in a paragraph that was not taken for part of it, as an opening one often is not."""
        return passage.page is not None or any(passage.text.strip("… ") in each for each in self._other_paragraphs)

    def nearest(self, wording: str, *, unless_in: "Text | None" = None) -> Passage | None:
        """The sentence that has most of these words, if it has half of them."""
        words, figures = stems(wording), set(re.findall(r"\d+", wording))

        def likeness(sentence: str) -> tuple[int, int, int]:
            same_figures = figures.intersection(re.findall(r"\d+", sentence))
            return len(words & stems(sentence)), len(same_figures), -abs(len(sentence) - len(wording))

        if (wording, unless_in) not in self._nearest:
            known = unless_in._sentences if unless_in else {}
            best = max((each for each in self._sentences if each not in known), key=likeness, default="")
            is_near = words and likeness(best)[0] >= len(words) / 2
            self._nearest[wording, unless_in] = Passage(best, 0, 0, self._sentences[best]) if is_near else None
        return self._nearest[wording, unless_in]

    @cached_property
    def _sentences(self) -> dict[str, int | None]:
        """With the page on which each first stands."""
        found: dict[str, int | None] = {}
        for sentence, page in self.finder.sentences:
            found.setdefault(sentence[:LONGEST_SENTENCE], page)
        return found

    @cached_property
    def _article(self) -> str:
        return " ".join(sentence for sentence, page in self.finder.sentences if page)

    @cached_property
    def _other_paragraphs(self) -> list[str]:
        return [" ".join(line.split()) for line in tidy(self.rest).split("\n") if len(line) >= PARAGRAPH]


# By their hash, and only for as long as somebody holds them, so that no worker grows.
_in_use: WeakValueDictionary[str, Text] = WeakValueDictionary()


def text_of(document: Copy | Document) -> Text:
    text = _in_use.get(key := document.text_hash)
    if text is None:
        pages = list(document.pages.all()) if isinstance(document, Copy) else document.pages
        article, rest = ([each.text for each in pages if each.is_rest == is_rest] for is_rest in (False, True))
        text = _in_use[key] = Text(article, "\n".join(rest))
    return text
