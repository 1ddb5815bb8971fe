"""Two append-only logs: one for staff and one for readers, so that no public query has drafts to filter out."""

import re

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from common.db.declarations import Declaration, Frozen
from common.prose import ProseField
from evidence.models.contributor import Contributor
from evidence.models.edition import Edition
from evidence.models.judgement import Judgement
from evidence.models.note import NoteVersion
from evidence.models.record import Record

# Acts that change a working copy. Not `in`, or SQLite would not match a query to the index.
IS_EDIT = Q(kind="edited") | Q(kind="restored") | Q(kind="source-changed")


# A draft that was never submitted can be deleted, with its history.
@Declaration(public=False, frozen=Frozen(no_delete="OLD.edition_id IS NOT NULL"))
class Act(models.Model):
    """A line in a record's private history: who did what, when and why."""

    class Kind(models.TextChoices):
        DRAFTED = "drafted"
        EDITED = "edited"
        RESTORED = "restored", "Restored earlier text"
        SUBMITTED = "submitted"
        SENT_BACK = "sent-back", "Sent back"
        WITHDRAWN = "withdrawn", "Withdrew the submission"
        DECLINED = "declined"
        COSIGNED = "cosigned", "Co-signed"
        PUBLISHED = "published"
        RETRACTED = "retracted"
        NOTICE = "notice", "Put up a notice"
        CITED = "cited", "Cited in a judgement"
        SOURCE_CHANGED = "source-changed", "Changed a source"
        PASSAGE = "passage", "Checked a passage"
        SIGNED_OFF = "signed-off", "Signed off"
        SIGN_OFF_WITHDRAWN = "sign-off-withdrawn", "Withdrew a sign-off"

    record = models.ForeignKey(Record, models.CASCADE, related_name="acts")
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="acts")
    kind = models.CharField(max_length=20, choices=Kind)
    by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    note = ProseField(blank=True)

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()
        indexes = [models.Index(fields=["record"], condition=IS_EDIT, name="act_edits")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.by}"

    @property
    def note_without_token(self) -> str:
        """For staff who may not see tokens."""
        return re.sub(r"(?s)^(\w+ through the API) with the token “.*”\.$", r"\1.", self.note)


@Declaration(public=False, frozen=Frozen(no_delete=""))
class SavedDraft(models.Model):
    """The working copy as an edit left it, so that no saved text is ever lost."""

    act = models.OneToOneField(Act, models.CASCADE, related_name="draft")
    content = models.JSONField(encoder=DjangoJSONEncoder)
    next_kind = models.CharField(max_length=12, blank=True)
    next_note = ProseField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The draft of {self.act.at:%Y-%m-%d %H:%M}"


@Declaration(public=True, frozen=True)
class Change(models.Model):
    """A public change to a published record or note, or to a task's judgement."""

    class Kind(models.TextChoices):
        TYPO = "typo", _("Typo fix")
        UPDATE = "update", _("Update")
        CORRECTION = "correction", _("Correction")
        RETRACTION = "retraction", _("Retraction")
        NOTICE = "notice", _("Notice")
        JUDGEMENT = "judgement", _("Judgement")
        REAFFIRMATION = "reaffirmation", _("Judgement reaffirmed")
        WITHDRAWAL = "withdrawal", _("Evidence withdrawn")
        NOTE = "note", _("Note published")
        REPLACEMENT = "replacement", _("Evidence replaced")

    kind = models.CharField(max_length=20, choices=Kind)
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="changes")
    judgement = models.OneToOneField(Judgement, models.PROTECT, null=True, related_name="change")
    note_version = models.ForeignKey(NoteVersion, models.PROTECT, null=True, related_name="changes")
    by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    note = ProseField()

    class Meta:
        ordering = ["-at", "-pk"]
        default_permissions = ()
        indexes = [models.Index(fields=["at", "id"], name="change_by_time")]
        constraints = [
            models.CheckConstraint(name="change_has_a_note", condition=~Q(note="")),
            models.CheckConstraint(
                name="change_has_one_subject",
                condition=Q(edition__isnull=False, judgement=None, note_version=None)
                | Q(edition=None, judgement__isnull=False, note_version=None)
                | Q(edition=None, judgement=None, note_version__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.edition or self.judgement or self.note_version}"
