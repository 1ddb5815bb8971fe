import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_WORDS = re.compile(r"[^\S\n]*\S+|\s+")


class Run(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True)
class Difference:
    """One labelled piece of text, before and after."""

    label: str
    old: str
    new: str

    def runs(self) -> Iterator[Run]:
        """The comparison, word by word."""
        old, new = _WORDS.findall(self.old), _WORDS.findall(self.new)
        for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if tag != "insert":
                yield Run("same" if tag == "equal" else "removed", "".join(old[old_start:old_end]))
            if tag in ("insert", "replace"):
                yield Run("added", "".join(new[new_start:new_end]))
