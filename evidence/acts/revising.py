"""A program's revision never undoes an editor's amendment that the program has not read."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.core.exceptions import ValidationError

from common.merging import Merged
from common.seen import require_seen, stamp

T = TypeVar("T")

# In the content that a program reads, once an editor has amended it. Sending it back says that the amendment was read.
SEEN = "seen"
CLASH = "An editor has changed this too. Read the proposal again, and make your change in its `content`."
AMENDED_AGAIN = "An editor has amended it since you read it. Read the proposal again, and start from its `content`."


def marked(amended: dict[str, Any], sent: dict[str, Any]) -> dict[str, Any]:
    return amended if amended == sent else amended | {SEEN: stamp(amended)}


def unmarked(content: Any) -> tuple[Any, str | None]:
    if not isinstance(content, Mapping):
        return content, None
    return {name: value for name, value in content.items() if name != SEEN}, content.get(SEEN) or None


def has_read(amended: dict[str, Any], sent: dict[str, Any], seen: str | None) -> bool:
    """Whether a revision's sender knows all that it would replace."""
    if amended == sent:
        return True
    require_seen(amended, seen, AMENDED_AGAIN)
    return seen is not None


def without_clashes(merged: Merged[T]) -> T:
    if merged.clashes:
        raise ValidationError({".".join(map(str, clash.path)): CLASH for clash in merged.clashes})
    return merged.value
