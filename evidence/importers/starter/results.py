from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Result(StrEnum):
    """What became of one of the starter's files, in the words of the command's counts."""

    OFFERED = "offered"
    UPDATED = "updated while unpublished and untouched"
    CORRECTED = "offered a correction or update"
    WAITING = "left for a later run"
    LEFT = "left as your editors have them"
    UNCHANGED = "with nothing new"


class Offer(NamedTuple):
    result: Result
    # Whether some of it must wait until something else is published.
    has_more: bool = False
    # Why some or all of it was left out, where an editor would want to know.
    obstacle: str = ""


def held_up_by(slugs: Iterable[str]) -> str:
    return f"It rests on records that are not published here: {', '.join(sorted(slugs))}."
