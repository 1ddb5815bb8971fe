"""The one three-way merge: two people's changes to the same plain values, and where the two cannot both be kept.

A *rule* says how one value merges: `whole`, `text` or `members`, put together with `parts` and `rows`. It takes the
value as both found it (`base`), and as each left it. Where they clash the result holds `mine`, and `take_theirs` turns
that round.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from common import sentences

T = TypeVar("T")
# Stands for a row that is not there. None would not do, since a field may hold it.
REMOVED = ...


@dataclass(frozen=True)
class Clash:
    """What each made of one value, row or sentence. A sentence that was removed is empty."""

    mine: Any
    theirs: Any
    # The keys that lead to the value.
    path: tuple[Any, ...] = ()
    # For a sentence, the one before it.
    after: str | None = None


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
        versions = blank if base is REMOVED else base, mine, theirs
        return whole(base, mine, theirs) if REMOVED in versions else rule(*versions)

    def merge(base: dict[Any, Any], mine: dict[Any, Any], theirs: dict[Any, Any]) -> Merged[dict[Any, Any]]:
        old_order, my_order = ([key for key in each if key in base and key in mine] for each in (base, mine))
        keys = mine | theirs if my_order != old_order or list(theirs) == list(base) else theirs | mine
        merged, clashes = _gather(
            (key, merge_row(*(each.get(key, REMOVED) for each in (base, mine, theirs)))) for key in keys
        )
        return Merged({key: row for key, row in merged.items() if row is not REMOVED}, clashes)

    return merge


def take_theirs(value: Any, clash: Clash) -> Any:
    """The merged value with that clash settled their way. It may have been edited since."""
    if clash.path:
        key, rest = clash.path[0], clash.path[1:]
        if rest and key not in value:
            return value
        settled = value | {key: take_theirs(value.get(key), replace(clash, path=rest))}
        return {name: each for name, each in settled.items() if each is not REMOVED}
    if clash.after is None:
        return clash.theirs
    return sentences.swap(value, clash.mine, clash.theirs, after=clash.after)


def _gather(merges: Iterable[tuple[Any, Merged[Any]]]) -> Merged[dict[Any, Any]]:
    values, clashes = {}, []
    for key, (value, found) in merges:
        values[key] = value
        clashes += [replace(clash, path=(key, *clash.path)) for clash in found]
    return Merged(values, clashes)
