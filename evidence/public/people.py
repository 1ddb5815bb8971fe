"""A contributor's public profile, and the published work that bears their name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.utils.translation import gettext as _

from evidence.models import Answer, Edition, EditionCitation, Judgement, Move, NoteVersion, Profile, SignOff
from evidence.public.sign_offs import signed_occupations
from occupations.models import Occupation


def find_profile(slug: str) -> Profile | None:
    """Compare `slug` with the result's to know whether to redirect. An entry that was linked leads to its person."""
    if not (owner := Profile.once_shown_at(slug).values_list("contributor__same_as", "contributor").first()):
        return None
    return (
        Profile.objects.select_related("contributor").filter(contributor=owner[0] or owner[1], is_public=True).first()
    )


@dataclass(frozen=True)
class Work:
    """Things of one kind. `parts` has each way of having a hand in one, by what readers see it called."""

    title: str
    published: QuerySet[Any]
    parts: dict[str, Q]

    def ids(self) -> QuerySet[Any, Any]:
        return self.published.filter(reduce(or_, self.parts.values())).values_list("pk", flat=True)

    def parts_in(self, ids: Sequence[int]) -> dict[int, list[str]]:
        had = (ExpressionWrapper(part, BooleanField()) for part in self.parts.values())
        found = self.published.filter(pk__in=ids).values_list("pk", *had)
        return {pk: [part for part, flag in zip(self.parts, flags, strict=True) if flag] for pk, *flags in found}


def work_of(profile: Profile) -> dict[str, Work]:
    """Under every entry that is theirs. What is retracted is left out, as from every list."""
    names = list(profile.contributor.signatures().values_list("pk", flat=True))
    return {"records": _records(names), "occupations": _occupations(names), "notes": _notes(names)}


def _records(names: list[int]) -> Work:
    # A name that somebody else entered was not signed by its bearer (rule 9).
    verified = EditionCitation.objects.filter(verified_by__in=names, verification_entered_by=None)
    parts = {
        _("Wrote"): Q(record__in=Edition.objects.published().filter(writers__in=names).values("record")),
        _("Interpreted"): Q(interpreted_by__in=names, interpretation_entered_by=None),
        _("Verified a source"): Q(pk__in=verified.values("edition")),
        _("Co-signed"): Q(cosigned_by__in=names),
        _("Published"): Q(published_by__in=names),
        _("Reviewed"): Q(pk__in=_signed(names).filter(edition__isnull=False).values("edition")),
    }
    return Work(_("Records"), Edition.objects.live().order_by("-published_at", "-pk"), parts)


def _occupations(names: list[int]) -> Work:
    judgements, approved = Judgement.objects.all(), Q(approved_by__in=names)
    reviews = signed_occupations(None)
    parts = {
        _("Judged tasks"): Q(pk__in=judgements.filter(_wrote(names)).values("task__occupation")),
        _("Wrote an answer"): Q(pk__in=Answer.objects.filter(_wrote(names)).values("occupation")),
        _("Suggested a move"): Q(pk__in=Move.objects.filter(author__in=names, withdrawn=False).values("occupation")),
        _("Approved"): Q(pk__in=judgements.filter(approved).values("task__occupation"))
        | Q(pk__in=Answer.objects.filter(approved).values("occupation")),
        _("Reviewed"): Q(pk__in=[pk for pk, review in reviews.items() if review.by.id in names]),
    }
    return Work(_("Occupations"), Occupation.objects.order_by("title", "pk"), parts)


def _notes(names: list[int]) -> Work:
    parts = {
        _("Wrote"): Q(note__in=NoteVersion.objects.filter(_wrote(names)).values("note")),
        _("Published"): Q(approved_by__in=names),
        _("Reviewed"): Q(pk__in=_signed(names).filter(note_version__isnull=False).values("note_version")),
    }
    return Work(_("Notes"), NoteVersion.objects.live(), parts)


def _wrote(names: list[int]) -> Q:
    return Q(writers__in=names) | Q(author__in=names, writers=None)


def _signed(names: list[int]) -> QuerySet[SignOff]:
    return SignOff.objects.unwithdrawn().filter(by__in=names)
