"""The text of a PDF, page by page. This runs only in a child process."""

import math
import re
import unicodedata
from collections import Counter
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from common.child_process import UnreadableError
from evidence.sources.copies.parsed import Pdf

PAGE_LIMIT = 3000
# A scan may have this much text on each page: a number, or a court's or library's stamp.
STAMP = 150
# From one digit to the next, in digits' widths. A space makes it under two, and a table's columns stand further apart.
CELL_GAP = 2.5
_MAY_GROUP_DIGITS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_FILE_NAME = re.compile(r".*\.(?:docx?|pdf|indd|tex|dvi|pptx?|odt|qxd)|untitled.*", re.IGNORECASE)


def parse(data: bytes) -> Pdf:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableError(f"the PDF {'needs a password' if is_locked else 'is damaged or cut short'}") from None
    if len(pdf) > PAGE_LIMIT:
        raise UnreadableError(f"the PDF has over {PAGE_LIMIT:,} pages")
    pages = [_text(pdf, index) for index in range(len(pdf))]
    if _is_a_scan(pdf, pages):
        raise UnreadableError("the PDF is a scan or a picture, with no text in it")
    if _is_scrambled("".join(pages)):
        raise UnreadableError("the PDF’s fonts do not say which letters they draw")
    return Pdf(pages, _metadata(pdf))


def _text(pdf: pdfium.PdfDocument, index: int) -> str:
    with closing(pdf[index]) as page:
        letters = page.get_textpage()
        text = _MAY_GROUP_DIGITS.sub(lambda at: " | " if _parts_cells(letters, at) else " ", letters.get_text_range())
    # PDFium joins a word that was broken at the end of a line, and marks the place so.
    return text.replace("\r\n", "\n").replace("\ufffe", "-\n").strip()


def _parts_cells(letters: pdfium.PdfTextPage, space: re.Match[str]) -> bool:
    """“400 737” is one number or two cells, and only the width of the gap tells which."""
    # PDFium counts in UTF-16.
    at = len(space.string[: space.start()].encode("utf-16-le")) // 2
    places = [raw.FPDFText_GetCharIndexFromTextIndex(letters, at + step) for step in (-1, 1, 2)]
    if min(places) < 0:
        return False
    before, first, second = (letters.get_charbox(place, loose=True)[:2] for place in places)
    return math.dist(before, first) > CELL_GAP * math.dist(first, second) > 0


def _is_a_scan(pdf: pdfium.PdfDocument, pages: list[str]) -> bool:
    """Most of its pages are pictures with no words of their own. A cover sheet with text does not make it less so."""
    wordings = [re.sub(r"[\d\s]", "", text) for text in pages]
    times = Counter(wordings)
    wordless = [at for at, words in enumerate(wordings) if not words or (len(words) < STAMP and times[words] > 1)]
    return not any(pages) or sum(_has_picture(pdf, index) for index in wordless) > len(pages) / 2


def _has_picture(pdf: pdfium.PdfDocument, index: int) -> bool:
    with closing(pdf[index]) as page:
        return any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _is_scrambled(text: str) -> bool:
    letters = Counter("".join(text.split()))
    unknown = sum(count for letter, count in letters.items() if unicodedata.category(letter) in ("Cc", "Co", "Cn"))
    return unknown > letters.total() / 3


def _metadata(pdf: pdfium.PdfDocument) -> dict[str, Any]:
    """Not its dates, which say when the file was made."""
    try:
        title, authors = (pdf.get_metadata_value(name).strip() for name in ("Title", "Author"))
    except UnicodeDecodeError:
        return {}
    return {"title": "" if _FILE_NAME.fullmatch(title) else title, "authors": re.split(r";| and ", authors)}
