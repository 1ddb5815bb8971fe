"""A person's statement that they have read something that is published, and stand behind it (rule 14)."""

from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q

from common.db.constraints import together
from common.db.declarations import Declaration, Frozen
from evidence.models.contributor import Contributor
from evidence.models.edition import Edition
from evidence.models.note import NoteVersion
from occupations.models import Occupation

Signable = Edition | NoteVersion | Occupation


class SignOffQuerySet(models.QuerySet["SignOff"]):
    def unwithdrawn(self, moment: datetime | None = None) -> Self:
        """By that moment. One of these may still have lapsed: `public.sign_offs` has those that stand."""
        if moment is None:
            return self.filter(withdrawn_at=None)
        return self.filter(Q(withdrawn_at=None) | Q(withdrawn_at__gt=moment), signed_at__lte=moment)


def _once(*version: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=version, condition=Q(withdrawn_at=None), name=f"{version[0]}_is_signed_once")


@Declaration(public=True, frozen=Frozen(set_once=("withdrawn_at", "withdrawn_by")))
class SignOff(models.Model):
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="sign_offs")
    note_version = models.ForeignKey(NoteVersion, models.PROTECT, null=True, related_name="sign_offs")
    occupation = models.ForeignKey(Occupation, models.PROTECT, null=True, related_name="sign_offs")
    # An occupation has no editions, so its version is known by the moment at which it was last reworded.
    worded_at = models.DateTimeField(null=True)

    by = models.ForeignKey(Contributor, models.PROTECT, related_name="sign_offs", verbose_name="signed by")
    signed_at = models.DateTimeField()
    read_sources = models.BooleanField("also read its sources", default=False)
    withdrawn_at = models.DateTimeField(null=True)
    # Empty after a restore, which carries the withdrawal over into a register that may not know who made it.
    withdrawn_by = models.ForeignKey(Contributor, models.PROTECT, null=True, related_name="+")

    objects = SignOffQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = "sign-off"
        default_permissions = ("add", "view")
        permissions = [("withdraw_any_signoff", "Can withdraw somebody else’s sign-off")]
        constraints = [
            models.CheckConstraint(
                name="sign_off_has_one_subject",
                condition=Q(edition__isnull=False, note_version=None, occupation=None)
                | Q(edition=None, note_version__isnull=False, occupation=None)
                | Q(edition=None, note_version=None, occupation__isnull=False),
            ),
            models.CheckConstraint(
                name="only_a_record_has_sources", condition=Q(read_sources=False) | Q(edition__isnull=False)
            ),
            together("occupation", "worded_at"),
            _once("edition"),
            _once("note_version"),
            _once("occupation", "worded_at"),
        ]

    def __str__(self) -> str:
        return str(self.subject)

    @property
    def subject(self) -> Signable:
        subject = self.edition or self.note_version or self.occupation
        assert subject
        return subject
