import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_WORDS = re.compile(r"[^\S\n]*\S+|\s+")
_SENTENCE_BREAK = re.compile(r"(\n\s*|(?<=[.?!])\s+)")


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


class MergedText(NamedTuple):
    text: str
    # Each passage that both changed, as the other person has it and as `text` has it.
    clashes: list[tuple[str, str]]


def merge_text(base: str, mine: str, theirs: str) -> MergedText:
    """Both people's changes to a text, sentence by sentence. Two edits of one sentence could say what neither meant."""
    texts = old, ours, others = [_SENTENCE_BREAK.split(text) for text in (base, mine, theirs)]
    in_ours, in_others = _unchanged(old, ours), _unchanged(old, others)
    # What neither changed divides the three texts into stretches that answer to each other.
    anchors = [[place, in_ours[place], in_others[place]] for place in in_ours if place in in_others]
    merged, clashes, starts = "", [], [0, 0, 0]
    for ends in (*anchors, [len(text) for text in texts]):
        was, our, their = ("".join(text[start:end]) for text, start, end in zip(texts, starts, ends, strict=True))
        if our != was and their not in (was, our):
            clashes.append((their.strip(), our.strip()))
        merged += (their if our == was else our) + "".join(old[ends[0] : ends[0] + 1])
        starts = [end + 1 for end in ends]
    return MergedText(merged, clashes)


def _unchanged(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each piece of the old text that is still there has gone."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}
