"""What counts as the same word. It is settled here, before either database sees the text, so that both agree."""

import re
import sys
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

from common.slugs import MARKS
from volo.search.spelling import one_spelling

MAX_QUERY_LENGTH = 200
MAX_WORD_LENGTH = 40

# Chinese and Japanese leave no spaces, so each of their characters is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# In the scripts of India and Sri Lanka these tell words apart, as accents seldom do: काम is work, and कम is less.
_VOWEL_SIGNS = "".join(sign for sign in MARKS if "\u0900" <= sign <= "\u0dff")
_LETTERS = rf"[^\W_{_UNSPACED}]+(?:[\u0300-\u036f{_VOWEL_SIGNS}]+[^\W_{_UNSPACED}]*)*"
WORD = re.compile(rf"\d+(?:[.,]\d+)+|{_LETTERS}(?:['’]{_LETTERS})*(?:(?:\+\+|#)(?!\w))?|(?=\w)[{_UNSPACED}]")

_NOT_KEPT = re.compile(rf"['’]s$|[^\w.+#{_VOWEL_SIGNS}]")
_PLURALS = [
    (re.compile(r"(?<=\w\w)ies$"), "y"),
    (re.compile(r"(?<=ss|ch|sh)es$|(?<=\w\w[^s])s$"), ""),
    (re.compile(r"men$"), "man"),
    (re.compile(r"wive$"), "wife"),
]


@lru_cache(maxsize=4000)
def fold(word: str) -> str:
    """Without capitals, accents or apostrophes."""
    return _NOT_KEPT.sub("", unicodedata.normalize("NFKD", word).casefold())[:MAX_WORD_LENGTH]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The same for nurse, nurses and nursing."""
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return sys.intern(Stemmer("english", 0).stemWord(one_spelling(fold(word))))


@lru_cache(maxsize=4000)
def singular(word: str) -> str:
    """The same for nurse and nurses, or RN and RNs, but not for nursing."""
    word = one_spelling(fold(re.sub(r"(?<=[A-Z]{2})s$", "", word)))
    for pattern, replacement in _PLURALS:
        word = pattern.sub(replacement, word)
    return word


def split(text: str) -> list[str]:
    return list(filter(fold, WORD.findall(text)))


def stems(text: str) -> list[str]:
    return list(map(stem, split(text)))
