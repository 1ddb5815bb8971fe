"""Putting a clash to an editor. The form carries it, so it stays through reload, preview and save until settled."""

from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass
from typing import Any

from django.core import signing
from django.core.exceptions import BadRequest
from django.http import QueryDict

from common.diffs import Difference
from common.merging import Clash, settle

CLASHES = "_clashes"
UNSETTLED = "Nothing was saved yet. Wherever you both changed the same thing, choose which to keep, then press again."


@dataclass(frozen=True)
class Choice:
    """A clash, with its place and its two sides in the editor's words."""

    clash: Clash
    label: str
    mine: str
    theirs: str
    # The side to draw as ticked.
    chosen: str = ""

    @classmethod
    def of(cls, clash: Clash, merged: Any, compare: Callable[[Any, Any], Iterable[Difference]]) -> "Choice":
        """In the words in which `compare` tells the merged value from what it would be, were this settled their way."""
        found = list(compare(merged, settle(merged, [clash], {clash.name: "theirs"}).value))
        label = "; ".join(each.label for each in found)
        if clash.after is not None:
            return cls(clash, label, clash.mine, clash.theirs)
        return cls(clash, label, "\n".join(each.old for each in found), "\n".join(each.new for each in found))


class Choices(list[Choice]):
    """What `admin/clashes.html` shows."""

    @classmethod
    def carried_by(cls, posted: QueryDict) -> "Choices":
        try:
            carried = signing.loads(str(posted[CLASHES]), salt=CLASHES) if posted.get(CLASHES) else []
        except signing.BadSignature:
            raise BadRequest("The form’s list of clashes is damaged. Open the form again.") from None
        return cls(
            Choice(Clash(mine, theirs, tuple(path), after), *words) for (mine, theirs, path, after), *words in carried
        )

    def dumps(self) -> str:
        return signing.dumps([astuple(each) for each in self], salt=CLASHES, compress=True) if self else ""

    def settle(self, value: Any, posted: QueryDict) -> Any:
        """The value as the editor chose. Only what they have not chosen stays in the list."""
        value, left = settle(value, [each.clash for each in self], posted)
        self[:] = [each for each in self if each.clash in left]
        return value

    def add(self, choices: Iterable[Choice]) -> None:
        """If the other person has changed their side again, only their latest is offered."""
        later = list(choices)
        places = [(each.clash.path, each.clash.mine) for each in later]
        self[:] = [each for each in self if (each.clash.path, each.clash.mine) not in places] + later
