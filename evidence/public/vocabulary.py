"""Stages, technologies and contributors. Nearly every page names them, and they seldom change."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from common.addresses import path_of
from common.db.freshness import cached_while_fresh
from evidence.models import Contributor, ContributorKind, Stage, Technology
from evidence.public.as_of import wording


@dataclass(frozen=True)
class Reading:
    """Plain values, named as the model names them, that never ask the database for more."""

    id: int

    @property
    def pk(self) -> int:
        return self.id


@dataclass(frozen=True)
class Name(Reading):
    """Its wording goes live on save, and keeps a history."""

    # False in a reading of an earlier moment, for what was added since.
    existed: bool


@dataclass(frozen=True)
class Signer(Name):
    name: str
    kind: str
    # Empty for somebody with no public profile.
    profile_url: str = ""

    def __str__(self) -> str:
        return self._label

    @cached_property
    def _label(self) -> str:
        return f"{self.name} ({ContributorKind(self.kind).label})"


@dataclass(frozen=True)
class TermName(Name):
    slug: str
    name: str
    definition: str
    order: int

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class StageName(TermName):
    can_move: bool
    on_ladder: bool
    colour: str


Named = TypeVar("Named", bound=Name)
Term = TypeVar("Term", bound=TermName)


@dataclass(frozen=True)
class Vocabulary:
    """Each by id."""

    stages: dict[int, StageName]
    technologies: dict[int, TermName]
    signers: dict[int, Signer]


def read_vocabulary() -> Vocabulary:
    """Afresh, for staff: a contributor who has only drafted need not have renewed the token."""
    return Vocabulary(_all(Stage, StageName), _all(Technology, TermName), _signers())


_today = cached_while_fresh()(read_vocabulary)


def vocabulary(moment: datetime | None = None) -> Vocabulary:
    """Ask after reading the rows that name its terms, or a term may be newer than the answer."""
    return _then(moment) if moment else _today()


@cached_while_fresh(size=8)
def _then(moment: datetime) -> Vocabulary:
    today = _today()
    return Vocabulary(
        reworded(Stage, today.stages, moment),
        reworded(Technology, today.technologies, moment),
        reworded(Contributor, today.signers, moment),
    )


def in_order(terms: Mapping[int, Term], in_use: Container[int] = ()) -> list[Term]:
    """Those that existed, and any others that are in use."""
    shown = (term for term in terms.values() if term.existed or term.id in in_use)
    return sorted(shown, key=lambda term: (term.order, term.id))


def reworded(model: Any, names: dict[int, Named], moment: datetime | None) -> dict[int, Named]:
    if moment is None:
        return names
    then = wording(model, list(names), moment)
    return names | {pk: replace(names[pk], **words or {"existed": False}) for pk, words in then.items()}


def _signers() -> dict[int, Signer]:
    rows = Contributor.objects.values("id", "name", "kind", "same_as", "profile__slug", "profile__is_public")
    profiles = {row["id"]: path_of("person", row["profile__slug"]) for row in rows if row["profile__is_public"]}
    return {
        row["id"]: Signer(row["id"], True, row["name"], row["kind"], profiles.get(row["same_as"] or row["id"], ""))
        for row in rows
    }


def _all(model: Any, kind: type[Named]) -> dict[int, Named]:
    rows = model.objects.values(*(field.name for field in fields(kind) if field.name != "existed"))
    return {row["id"]: kind(existed=True, **row) for row in rows}
