"""A card is plain words. Its picture, its address and its alternative text are all made from them."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

from common.addresses import path_of
from volo.website.identity import Logo, this_site

Kind = Literal["occupations", "records", "notes"]


class Label(NamedTuple):
    # A name in the palette.
    colour: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Card:
    width = 1200
    height = 630

    kind: Kind
    slug: str
    # What it shows, such as an edition. A correction then gives a new address even if it changes no word here.
    version: object
    kicker: str
    warnings: tuple[Label, ...] = ()
    title: str
    finding: str = ""
    # What the finding rests on: a stage, or a basis.
    standing: Label
    # Before that, a block for each judgement: its colour, and whether it is evidenced.
    blocks: tuple[tuple[str, bool], ...] = ()
    weight: str = ""
    date: str = ""
    credit: str = ""
    site: str = field(default_factory=lambda: this_site().name)
    logo: Logo | None = field(default_factory=lambda: this_site().logo)

    @property
    def digest(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:16]

    def get_absolute_url(self) -> str:
        """Networks keep a picture for as long as its address stays the same, so any change makes a new one."""
        return path_of("card", self.kind, self.slug, self.digest)

    @property
    def alt(self) -> str:
        """The cautions come first, because some networks cut it short."""
        first = (self.site, *(each.text for each in self.warnings), self.title, self.standing.text)
        parts = (" ".join(each.split()) for each in (*first, self.date, self.credit, self.finding, self.weight))
        return " ".join(each if each.rstrip("”’\"'").endswith((*".?!",)) else f"{each}." for each in parts if each)
