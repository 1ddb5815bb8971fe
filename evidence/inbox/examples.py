"""What the model is told and what it answers. They are apart from it, so that using them loads no scikit-learn."""

from typing import NamedTuple


class Example(NamedTuple):
    text: str
    # None where nobody has decided. Most leads are dismissed, so with any weight it counts as unwanted.
    is_wanted: bool | None
    weight: float


class Guess(NamedTuple):
    # In standard deviations above the average undecided example.
    score: float
    # Those of its words that did most to raise it.
    terms: list[str]
