"""Whether a file's 03/04/2025 is in April or in March."""

from collections.abc import Iterable
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.core.management import CommandParser

from evidence.dates import PartialDate

CHOOSE = "choose day first or month first for the whole file"


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """What dates such as 31/01/2024 say about the file's others. None where they say nothing, or disagree."""
    readings = {frozenset(order for order in (True, False) if _is_date(text, order)) for text in set(dates)}
    settled = [order for orders in readings if len(orders) == 1 for order in orders]
    return settled[0] if len(settled) == 1 else None


def _is_date(text: str, day_first: bool) -> bool:
    with suppress(ValidationError):
        return bool(PartialDate.parse(text, day_first=day_first))
    return False


def add_day_order_options(parser: CommandParser) -> None:
    order = parser.add_mutually_exclusive_group()
    for name, day_first, reading in ("--day-first", True, "3 April"), ("--month-first", False, "4 March"):
        order.add_argument(
            name, dest="day_first", action="store_const", const=day_first, help=f"Read 03/04/2025 as {reading}."
        )
