"""The one three-way merge: two people's changes to the same plain values, and where the two cannot both be kept.

A *rule* says how one value merges: `whole`, `text` or `members`, put together with `parts` and `rows`. It takes the
value as both found it (`base`), and as each left it. Where they clash the result holds `mine`, until `settle` is
told otherwise.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeVar

from common import sentences

T = TypeVar("T")
# Stands for a row that is not there. None would not do, since a field may hold it.
REMOVED = "\0removed"


@dataclass(frozen=True)
class Clash:
    """What each made of one value, row or sentence. A sentence that was removed is empty."""

    mine: Any
    theirs: Any
    # The keys that lead to the value.
    path: tuple[Any, ...] = ()
    # For a sentence, the one before it.
    after: str | None = None

    @property
    def name(self) -> str:
        """What it is settled by. It changes with either side, so nobody settles a clash that they have not seen."""
        return f"_keep_{sha256(repr(self).encode()).hexdigest()[:16]}"


class Merged(NamedTuple, Generic[T]):
    value: T
    clashes: list[Clash]


Rule = Callable[[Any, Any, Any], Merged[Any]]


def whole(base: T, mine: T, theirs: T) -> Merged[T]:
    if mine in (base, theirs):
        return Merged(theirs, [])
    return Merged(mine, [] if theirs == base else [Clash(mine, theirs)])


def members(base: Any, mine: Any, theirs: Any) -> Merged[Any]:
    """For a set, or a list that is used as one. It never clashes."""
    if base in (mine, theirs):
        return whole(base, mine, theirs)
    either = dict.fromkeys([*theirs, *mine])
    return Merged(type(mine)(each for each in either if each not in base or (each in mine and each in theirs)), [])


def text(base: str, mine: str, theirs: str) -> Merged[str]:
    """Sentence by sentence. Two edits of one sentence clash, because together they could say what neither meant."""
    if base in (mine, theirs) or mine == theirs:
        return whole(base, mine, theirs)
    old = sentences.split(base)
    ours, others = (sentences.edits(old, sentences.split(each)) for each in (mine, theirs))
    merged, clashes = sentences.both(others.added[0], ours.added[0]), []
    for place, versions in enumerate(zip(old, ours.became, others.became, strict=True), start=1):
        words, found = whole(*(each.words for each in versions))
        clashes += [replace(clash, after=merged[-1].words if merged else "") for clash in found]
        if words:
            merged.append(sentences.Sentence(whole(*(each.space for each in versions)).value, words))
        merged += sentences.both(others.added[place], ours.added[place])
    return Merged(sentences.join(merged), clashes)


def parts(rules: Mapping[str, Rule]) -> Rule:
    """For a dict of fields, each merged by its rule, or else whole."""

    def merge(base: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any]) -> Merged[dict[str, Any]]:
        return _gather((name, rules.get(name, whole)(base[name], mine[name], theirs[name])) for name in theirs)

    return merge


def rows(rule: Rule = whole, blank: Any = REMOVED) -> Rule:
    """For a dict of rows by their keys, in order. A row that both added is merged as if it had been `blank`."""

    def merge_row(base: Any, mine: Any, theirs: Any) -> Merged[Any]:
        versions = blank if base == REMOVED else base, mine, theirs
        return whole(base, mine, theirs) if REMOVED in versions else rule(*versions)

    def merge(base: dict[Any, Any], mine: dict[Any, Any], theirs: dict[Any, Any]) -> Merged[dict[Any, Any]]:
        old_order, my_order = ([key for key in each if key in base and key in mine] for each in (base, mine))
        keys = mine | theirs if my_order != old_order or list(theirs) == list(base) else theirs | mine
        merged, clashes = _gather(
            (key, merge_row(*(each.get(key, REMOVED) for each in (base, mine, theirs)))) for key in keys
        )
        return Merged({key: row for key, row in merged.items() if row != REMOVED}, clashes)

    return merge


def settle(value: T, clashes: Iterable[Clash], chosen: Mapping[str, Any]) -> Merged[T]:
    """`chosen` says "mine" or "theirs" by each clash's name. The value may have been edited since it was merged."""
    left = []
    for clash in clashes:
        if chosen.get(clash.name) == "theirs":
            try:
                value = _take_theirs(value, clash)
            except KeyError:
                # Its row has since been removed, so there is nowhere to put their words.
                left.append(clash)
        elif chosen.get(clash.name) != "mine":
            left.append(clash)
    return Merged(value, left)


def _take_theirs(value: Any, clash: Clash) -> Any:
    if not clash.path:
        return clash.theirs if clash.after is None else sentences.swap(value, clash.mine, clash.theirs, clash.after)
    key, rest = clash.path[0], clash.path[1:]
    settled = value | {key: _take_theirs(value[key] if rest else value.get(key), replace(clash, path=rest))}
    return {name: each for name, each in settled.items() if each != REMOVED}


def _gather(merges: Iterable[tuple[Any, Merged[Any]]]) -> Merged[dict[Any, Any]]:
    values, clashes = {}, []
    for key, (value, found) in merges:
        values[key] = value
        clashes += [replace(clash, path=(key, *clash.path)) for clash in found]
    return Merged(values, clashes)
