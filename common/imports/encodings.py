"""Asking chardet which encoding a file is in."""

import codecs
import re
from itertools import islice

import chardet

UNICODE = ("ascii", "utf-8", "utf-16")
ASSUMED = "cp1252"
# These are never assumed. A file that reads better in one of them is refused until its encoding is named.
OTHERS = {
    "mac-roman": "Older Excel for Mac",
    "cp1251": "Windows, Cyrillic",
    "koi8-r": "KOI8, Cyrillic",
    "cp866": "MS-DOS, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp932": "Japanese, Shift JIS",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
# With only a few words to go on, chardet would read a curly apostrophe as a rare language's letter.
_ENGLISH = b"The work that people do is changing. "
_PIECE, _PIECES = 32, 2000
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def likely_encoding(data: bytes) -> str | None:
    """None if it is not text. chardet sees only the parts that are not ASCII, which the rest would drown out."""
    pieces = (piece for at in range(0, len(data), _PIECE) if not (piece := data[at : at + _PIECE]).isascii())
    opening = b"" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else _ENGLISH
    evidence = b"".join([opening, *islice(pieces, _PIECES), b"\n\n"])
    return chardet.detect(evidence, include_encodings=[*UNICODE, ASSUMED, *OTHERS], compat_names=False)["encoding"]


def sample(data: bytes, encoding: str) -> str:
    """The words around the first letter that depends on the encoding."""
    text = data.decode(encoding, "replace")
    found = _NOT_ASCII.search(text)
    at = found.start() if found else 0
    before, after = text[max(at - 20, 0) : at + 1].splitlines()[-1][:-1], text[at : at + 40].splitlines()[0]
    return "".join(letter if letter.isprintable() else " " for letter in before + after).strip()
