"""US occupation codes and O*NET task IDs, as they appear in imported files."""

import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from common.imports.tables import looks_like_a_date
from occupations.models import OccupationCode

_SOC = re.compile(r"[0-9]{2}-[0-9]{4}")
# Groups of codes that the revision of 2018 abolished. Every whole file from before it has some.
_ABOLISHED = ("15-10", "15-11", "29-106", "31-101", "43-508", "53-302")


def onet_code(text: str) -> str:
    return _checked(text, OccupationCode.ONET_PATTERN, "an O*NET code, such as 15-1252.00")


def soc_code(text: str) -> str:
    return _checked(text, _SOC, "an SOC code, such as 15-1252")


def task_id(text: str) -> str:
    if match := re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", text):
        return str(int(match[1]))
    raise ValidationError(f"“{text[:40]}” is not a task ID, which is a whole number such as 8823.")


def covering_codes(code: str) -> list[str]:
    """An O*NET code, then its detailed SOC occupation, then that one's broad group."""
    return [code, code[:7], f"{code[:6]}0"]


def refuse_older_taxonomy(codes: Iterable[str], file_name: str, remedy: str) -> None:
    """Older codes look the same and mean other things, and a file need not say which it uses."""
    if old := min((code for code in codes if code.startswith(_ABOLISHED)), default=None):
        raise ValidationError(f"{file_name} uses older occupation codes, from before 2018, such as {old}. {remedy}")


def _checked(text: str, pattern: re.Pattern[str], kind: str) -> str:
    if pattern.fullmatch(text):
        return text
    cause = " Excel has probably turned it into a date: import the file as it was downloaded."
    raise ValidationError(f"“{text[:40]}” is not {kind}.{cause if looks_like_a_date(text) else ''}")
