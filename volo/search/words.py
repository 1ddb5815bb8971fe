"""What counts as the same word. It is settled here, before either database sees the text, so that both agree."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

MAX_QUERY_LENGTH = 200
MAX_WORD_LENGTH = 40

# Chinese and Japanese leave no spaces, so each of their characters is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"(?:[^\W_{_UNSPACED}][\u0300-\u036f]*)+"
WORD = re.compile(rf"\d+(?:[.,]\d+)+|{_LETTERS}(?:['’]{_LETTERS})*(?:(?:\+\+|#)(?!\w))?|(?=\w)[{_UNSPACED}]")

_NOT_KEPT = re.compile(r"['’]s$|[^\w.+#]")
# Organize and organise, labour and labor, centre and center.
_SPELLINGS = [
    (re.compile(r"(?<=\w\w[iy])z(?=[aei])"), "s"),
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"(?<=\w\w[tb])re(?=s?$)"), "er"),
]


def fold(word: str) -> str:
    """Without capitals, accents or apostrophes."""
    return _NOT_KEPT.sub("", unicodedata.normalize("NFKD", word).casefold())[:MAX_WORD_LENGTH]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    word = fold(word)
    for pattern, spelling in _SPELLINGS:
        word = pattern.sub(spelling, word)
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def stems(text: str) -> list[str]:
    return list(filter(None, map(stem, WORD.findall(text))))
