"""`?newer_than=answer-12`: the records that date an answer, a judgement or a note (rule 16)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from evidence.filters.base import Among, Filter
from evidence.filters.parameters import NamesField
from evidence.models import Answer, Judgement, NoteVersion
from evidence.models.newer import Prose

_KINDS: dict[str, tuple[Any, str, Any]] = {
    "answer": (Answer, "occupation__title", _("the answer for {}")),
    "judgement": (Judgement, "task__title", _("the judgement on “{}”")),
    "note": (NoteVersion, "question", _("the note “{}”")),
}


@dataclass(frozen=True)
class Version:
    kind: Prose
    pk: int
    label: str

    def __str__(self) -> str:
        return self.label

    @property
    def slug(self) -> str:
        return f"{self.kind.name}-{self.pk}"


def _versions(names: list[str]) -> Iterator[Version]:
    for name in sorted(set(names)):
        if named := re.fullmatch(rf"({'|'.join(_KINDS)})-([0-9]{{1,9}})", name):
            model, title, wording = _KINDS[named[1]]
            found = model.objects.filter(pk=int(named[2]))
            for pk, words in found.values_list("pk", title):
                yield Version(found.prose, pk, wording.format(words))


def _matching(among: Among, chosen: list[Version]) -> Q:
    newer = (Q(pk__in=each.kind.newer_than(each.pk, among.moment)) for each in chosen)
    return among.published(Q(*newer, _connector=Q.OR))


NEWER_THAN = Filter(
    {
        "newer_than": NamesField(
            _("Records that are newer than an answer, judgement or note, as its `newer_records` names it"),
            _("Newer than {}"),
            look_up=lambda names: {each.slug: each for each in _versions(names)},
            advice=_("Follow the link beside an answer, a judgement or a note."),
        )
    },
    _matching,
)
