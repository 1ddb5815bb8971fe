"""A copy's text in sheets that fit beside a form, each paragraph with the words for its place."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from common.db.folding import fold
from evidence.models import Copy, CopyKind, CopyPage
from evidence.numbers.quoting import Piece, pieces_of, sentences_in
from evidence.numbers.text import SENTENCE_BREAK, tidy

# In characters. A PDF's sheets are its pages.
SHEET = 20_000
_WITHIN_A_SHEET = re.compile(rf"\S.{{0,{SHEET}}}(?!\S)|\S{{{SHEET}}}", re.DOTALL)
# A heading, a caption or a table's row does not, and so is not counted as a paragraph.
_ENDS_A_SENTENCE = re.compile(r"[.?!:。][\"”’')\]]*$")


class Paragraph(NamedTuple):
    text: str
    # For a measure's `where`.
    where: str
    sheet: int

    @property
    def sentences(self) -> list[list[Piece]]:
        return [pieces_of(sentence) for sentence in sentences_in(self.text)]


class Sheets:
    def __init__(self, copy: Copy) -> None:
        self.copy = copy

    @property
    def count(self) -> int:
        return self.copy.page_count if self.copy.is_pdf else max((each.sheet for each in self._unpaged), default=1)

    def read(self, sheet: int) -> list[Paragraph]:
        if self.copy.is_pdf:
            return [each for page in self.copy.pages.filter(number=sheet) for each in _of_a_pdf(page)]
        return [each for each in self._unpaged if each.sheet == sheet]

    def search(self, words: str) -> Iterator[Paragraph]:
        """Each sentence that holds all of them, as a paragraph of its own."""
        sought = fold(tidy(words)).split()

        def holds(text: str) -> bool:
            return all(map(fold(text).__contains__, sought))

        paragraphs = iter(self._unpaged) if not self.copy.is_pdf else self._pdf_pages()
        for paragraph in (each for each in paragraphs if holds(each.text)):
            yield from (paragraph._replace(text=each) for each in sentences_in(paragraph.text) if holds(each))

    def _pdf_pages(self) -> Iterator[Paragraph]:
        return (_whole(page) for page in self.copy.pages.all())

    @cached_property
    def _unpaged(self) -> list[Paragraph]:
        found, sheet, length, counted = list[Paragraph](), 1, 0, 0
        for page in self.copy.pages.all():
            # The rest of a web page begins a new sheet.
            length += SHEET if page.is_rest and length else 0
            for text in _paragraphs(tidy(page.text), self.copy.kind):
                counted += (is_counted := bool(_ENDS_A_SENTENCE.search(text)))
                where = "outside the article’s main text" if page.is_rest else self._place(counted, is_counted)
                for part in _WITHIN_A_SHEET.findall(text):
                    if length and length + len(part) > SHEET:
                        sheet, length = sheet + 1, 0
                    found.append(Paragraph(part, where, sheet))
                    length += len(part)
        return found

    def _place(self, counted: int, is_counted: bool) -> str:
        if self.copy.is_abstract:
            return "the abstract"
        return f"paragraph {counted}" if is_counted else f"after paragraph {counted}" if counted else "the opening"


def _paragraphs(text: str, kind: str) -> list[str]:
    """Plain text with blank lines in it may have its other lines broken only to fit."""
    return text.split("\n\n" if kind == CopyKind.TEXT and "\n\n" in text else "\n")


def _whole(page: CopyPage) -> Paragraph:
    # A page's printed number is often another.
    return Paragraph(tidy(page.text), f"page {page.number} of the PDF", page.number)


def _of_a_pdf(page: CopyPage) -> list[Paragraph]:
    """A PDF marks no paragraphs, so one ends wherever a sentence and a line end together."""
    whole = _whole(page)
    ends = [*(match.end() for match in SENTENCE_BREAK.finditer(whole.text) if "\n" in match[0]), len(whole.text)]
    texts = (whole.text[start:end] for start, end in zip([0, *ends], ends, strict=False))
    return [whole._replace(text=text) for text in texts if text]
