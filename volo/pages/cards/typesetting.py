"""Fitting words into a box, in the fonts that come with VOLO, so that a card looks the same on every server."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

SERIF, SANS, BOLD = "SourceSerif4-Bold.otf", "SourceSans3-Regular.otf", "SourceSans3-Bold.otf"
# No card has room for more, so no more is measured.
MOST_CHARACTERS = 500
GAP = "[…]"
_IN_NO_FONT = "\U0010ffff"


class Block(NamedTuple):
    font: ImageFont.FreeTypeFont
    lines: list[str]
    leading: int

    @property
    def height(self) -> int:
        return len(self.lines) * self.leading

    @property
    def width(self) -> float:
        return max(map(self.font.getlength, self.lines), default=0)


@cache
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(__file__).with_name("fonts") / face, size)


def legible(text: str, face: str) -> str:
    """The fonts have Latin, Greek and Cyrillic. Any other run becomes a marked gap, and mostly gaps become nothing."""
    spaced = " ".join(unicodedata.normalize("NFC", text[:MOST_CHARACTERS]).replace("\u2011", "-").split())
    seen = [each for each in spaced if unicodedata.category(each) not in ("Cc", "Cf") and each != "\ufe0f"]
    drawn = [each == " " or _has(face, each) for each in seen]
    if 3 * drawn.count(False) > len(drawn):
        return ""
    runs = groupby(seen, key=lambda each: each == " " or _has(face, each))
    return "".join("".join(run) if is_drawn else GAP for is_drawn, run in runs)


def fitted(text: str, face: str, sizes: Sequence[int], width: float, height: int = 0, leading: float = 1.25) -> Block:
    """At the first size that fits. Past the last, it is cut and says so. With no height, it has one line."""
    words = legible(text, face).split()
    for size in sizes:
        block = Block(font(face, size), _wrapped(words, font(face, size), width), round(size * leading))
        room = max(1, height // block.leading)
        if len(block.lines) <= room:
            return block
    *lines, last = block.lines[:room]
    while last and block.font.getlength(f"{last} …") > width:
        # Between words, because part of a number is another number.
        last = last.rpartition(" ")[0] or last[:-1]
    return block._replace(lines=[*lines, f"{last} …"])


def _wrapped(words: list[str], face: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines, used, space = list[str](), width, face.getlength(" ")
    for word in words:
        # A word that is wider than the box is broken where it must be.
        pieces = [word] if face.getlength(word) <= width else list(word)
        for place, piece in enumerate(pieces):
            length, before = face.getlength(piece), 0 if place else space
            if used + before + length > width:
                lines.append(piece)
                used = length
            else:
                lines[-1] += piece if place else f" {piece}"
                used += before + length
    return lines


@lru_cache(maxsize=2000)
def _has(face: str, character: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return _pixels(face, character) != _pixels(face, _IN_NO_FONT)


def _pixels(face: str, character: str) -> bytes:
    picture = Image.new("L", (32, 32))
    ImageDraw.Draw(picture).text((4, 0), character, 255, font(face, 20))
    return picture.tobytes()
