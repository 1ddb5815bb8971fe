"""Narrowing a watch to the items that have one of its words."""

import re
from collections.abc import Sequence

from common.db.folding import fold
from evidence.models import Lead

_BETWEEN_TERMS = re.compile(r"[,;\n]| OR ")
# Chinese and Japanese leave no spaces between words.
_LETTER = r"[^\W_\u3040-\u9fff]"


def narrowed(leads: Sequence[Lead], words: str) -> list[Lead]:
    """Case, accents, hyphens and a plural's s make no difference, but “AI” is not found in “said”."""
    patterns = [pattern for term in _BETWEEN_TERMS.split(words) if (pattern := _pattern(term))]
    wanted = re.compile("|".join(patterns))
    return [lead for lead in leads if wanted.search(fold(f"{lead.title}\n{lead.abstract}"))]


def _pattern(term: str) -> str:
    words = re.findall(r"[\w+#]+\*?", fold(term))
    phrase = r"[\W_]+".join(re.escape(word).replace(r"\*", r"\w*") for word in words)
    return phrase and rf"(?<!{_LETTER}){phrase}(?:e?s)?(?!{_LETTER})"
