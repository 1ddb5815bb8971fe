"""Asking chardet which encoding a file is in."""

import codecs
import re
from itertools import islice

import chardet

UNICODE = ("ascii", "utf-8", "utf-16")
ASSUMED = "cp1252"
# These are never assumed. A file that reads better in one of them is refused until its encoding is named.
# Western MS-DOS (cp850) is left out: chardet takes too many files in Windows-1252 for it.
OTHERS = {
    "mac-roman": "Older Excel for Mac",
    "cp1250": "Windows, Central European",
    "cp1257": "Windows, Baltic",
    "cp1254": "Windows, Turkish",
    "cp1251": "Windows, Cyrillic",
    "koi8-r": "KOI8, Cyrillic",
    "cp866": "MS-DOS, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1255": "Windows, Hebrew",
    "cp1256": "Windows, Arabic",
    "cp874": "Windows, Thai",
    "cp932": "Japanese, Shift JIS",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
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
    likely = chardet.detect(evidence, include_encodings=[*UNICODE, ASSUMED, *OTHERS], compat_names=False)["encoding"]
    # Several share most of their letters with it, and a file that reads the same in both leaves nothing to ask.
    reads_the_same = likely in OTHERS and data.decode(likely, "replace") == data.decode(ASSUMED, "replace")
    return ASSUMED if reads_the_same else likely


def sample(data: bytes, encoding: str) -> str:
    """The words around the first letter that depends on the encoding."""
    text = data.decode(encoding, "replace")
    found = _NOT_ASCII.search(text)
    at = found.start() if found else 0
    before, after = text[max(at - 20, 0) : at + 1].splitlines()[-1][:-1], text[at : at + 40].splitlines()[0]
    return "".join(letter if letter.isprintable() else " " for letter in before + after).strip()
