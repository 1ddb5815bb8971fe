from enum import StrEnum


class Result(StrEnum):
    """What became of one of the starter's files, in the words of the command's counts."""

    OFFERED = "offered"
    UPDATED = "updated while unpublished and untouched"
    CORRECTED = "offered a correction or update"
    WAITING = "left for a later run"
    LEFT = "left as your editors have them"
    UNCHANGED = "with nothing new"
