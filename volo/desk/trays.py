"""The desk's trays. Each is a query of one of the admin's lists, which gives both its count and its items."""

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from django.contrib.admin import AdminSite, ModelAdmin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils.text import capfirst

from common.addresses import path_of
from evidence.models import (
    Answer,
    AssessmentDraft,
    Correction,
    CorrectionState,
    Lead,
    Note,
    Record,
    Report,
    SourceAlert,
    TaskToJudge,
    Watch,
)
from evidence.records.queues import RECORD_QUEUES


class Tray(NamedTuple):
    slug: str
    model: type[Model]
    query: str
    # What follows the count. A bar parts the singular from the plural, where they differ.
    label: str
    # The permission to decide its items. Whoever lacks it gets the list, as everybody does where there is none.
    right: str = ""
    # Said above each item.
    why: str = ""
    # Whether its count depends only on the day and on what is published, whoever is looking.
    is_public: bool = False
    # Whether an item that has left it, by its id, still has steps to go before its editor is led back.
    goes_on: Callable[[Any, int], bool] = lambda user, pk: False

    @property
    def title(self) -> str:
        return capfirst(self.label.split("|")[-1])

    @property
    def url(self) -> str:
        return path_of("admin:tray", self.slug)

    @property
    def list_url(self) -> str:
        opts = self.model._meta
        return f"{path_of(f'admin:{opts.app_label}_{opts.model_name}_changelist')}?{self.query}".rstrip("?")

    def may_decide(self, request: HttpRequest) -> bool:
        return bool(self.right) and request.user.has_perm(f"evidence.{self.right}")

    def changelist(self, site: AdminSite, request: HttpRequest) -> ChangeList:
        listing: ModelAdmin[Any] = copy(site.get_model_admin(self.model))
        listing.show_full_result_count = False  # type: ignore[misc]
        request = copy(request)
        request.GET = QueryDict(self.query)
        return listing.get_changelist_instance(request)


def _is_being_worked_in(user: Any, correction: int) -> bool:
    """Accepting a correction only puts it in the working copy."""
    edited = Record.objects.filter(RECORD_QUEUES["edited"].condition(user))
    return edited.filter(corrections=correction, corrections__state=CorrectionState.ACCEPTED).exists()


WRONG_IN_PUBLIC = [
    Tray(
        "undercutting",
        Record,
        "status=follows-live",
        "unpublished record that may undercut a live one|unpublished records that may undercut a live one",
        "change_record",
        "It follows a live record, and readers have not been told.",
    ),
    Tray(
        "retracted-sources",
        Record,
        "status=source-retracted",
        "citing a retracted source",
        "change_record",
        "It cites a source that is marked retracted.",
    ),
    Tray(
        "source-checks",
        SourceAlert,
        "",
        "source check to decide|source checks to decide",
        "publish_record",
        "A check of a cited source found this.",
    ),
    Tray(
        "reports",
        Report,
        "state=open",
        "open reader report|open reader reports",
        "change_report",
        "A reader says that this record is wrong.",
    ),
    Tray(
        "corrections",
        Correction,
        "state__exact=waiting",
        "correction offered|corrections offered",
        "publish_record",
        "Other text is offered for this record. Nothing changes until you accept it.",
        goes_on=_is_being_worked_in,
    ),
    Tray(
        "judgements-under-review",
        TaskToJudge,
        "needs=under-review",
        "judgement under review|judgements under review",
        "add_judgement",
        "Readers see this judgement as under review.",
        is_public=True,
    ),
    Tray(
        "withheld-answers",
        Answer,
        "shown=no",
        "answer to confirm or rewrite|answers to confirm or rewrite",
        "publish_assessmentdraft",
        "Readers get the computed summary in place of this answer.",
        is_public=True,
    ),
    Tray(
        "notes-under-review",
        Note,
        "needs=under-review",
        "note under review|notes under review",
        "publish_note",
        "Readers see this note as under review.",
        is_public=True,
    ),
    Tray(
        "self-cosigned",
        Record,
        "status=self-cosigned",
        "co-signed by somebody who had a hand in it|co-signed by somebody who had a hand in them",
        "change_record",
        "Its co-signer proved to have had a hand in it. Submit it again, for another editor to co-sign.",
    ),
]
WAITING_FOR_ME = [
    Tray("sent-back", Record, "status=sent-back-to-me", "sent back to me", "change_record", "It was sent back to you."),
    Tray(
        "assessments-sent-back",
        AssessmentDraft,
        "status__exact=sent-back&whose=mine",
        "assessment draft sent back to me|assessment drafts sent back to me",
        "change_assessmentdraft",
        "It was sent back to you.",
    ),
    Tray("ready", Record, "status=ready", "ready to publish", "publish_record", "It is ready to publish."),
    Tray(
        "cosign",
        Record,
        "status=i-may-cosign",
        "awaiting a co-signature that I may give",
        "cosign_record",
        "It has no verified primary source, so it needs a second signature.",
    ),
    Tray(
        "assessments",
        AssessmentDraft,
        "status__exact=waiting",
        "assessment draft waiting|assessment drafts waiting",
        "publish_assessmentdraft",
        "Readers see none of this draft until it is published.",
    ),
    Tray(
        "first-evidence",
        TaskToJudge,
        "needs=first-evidence",
        "task with evidence and no judgement|tasks with evidence and no judgement",
        "add_judgement",
        "This task has evidence that stands, and has never been judged.",
        is_public=True,
    ),
    Tray(
        "dated-judgements",
        TaskToJudge,
        "needs=newer-evidence",
        "task with newer evidence than its judgement|tasks with newer evidence than their judgement",
        "add_judgement",
        "Readers are told that these records are newer than the judgement.",
        is_public=True,
    ),
    Tray(
        "dated-answers",
        Answer,
        "shown=dated",
        "answer with newer evidence|answers with newer evidence",
        "publish_assessmentdraft",
        "Readers are told that these records are newer than the answer.",
        is_public=True,
    ),
    Tray(
        "dated-notes",
        Note,
        "needs=newer-evidence",
        "note with newer evidence|notes with newer evidence",
        "publish_note",
        "Readers are told that these records are newer than the note.",
        is_public=True,
    ),
]
THE_REST = [
    Tray(
        "unverified",
        Record,
        "status=unverified-proposal",
        "proposed with no verified source",
        "change_record",
        "A program proposed it, and nobody has verified a source.",
    ),
    Tray(
        "edited",
        Record,
        "status=edited",
        "edited, and not submitted again",
        "change_record",
        "It was edited after it was last submitted.",
    ),
    Tray(
        "drafts",
        Record,
        "status=unsubmitted",
        "draft not yet submitted|drafts not yet submitted",
        "change_record",
        "It has not been submitted.",
    ),
    Tray(
        "draft-notes",
        Note,
        "needs=draft",
        "note not yet published|notes not yet published",
        "change_note",
        "It has not been published.",
    ),
    Tray(
        "overdue",
        TaskToJudge,
        "needs=overdue",
        "judgement past its review date|judgements past their review date",
        "add_judgement",
        "This judgement is past its review date.",
        is_public=True,
    ),
    Tray(
        "watches",
        Watch,
        "state=failing",
        "watch that keeps failing|watches that keep failing",
        "change_watch",
        "It brings in no leads while it fails.",
    ),
    # The list of leads is their own screen.
    Tray("leads", Lead, "", "open lead|open leads"),
    Tray("kept-leads", Lead, "status=kept", "kept lead to write up|kept leads to write up"),
]
TRAYS = {tray.slug: tray for tray in (*WRONG_IN_PUBLIC, *WAITING_FOR_ME, *THE_REST)}
