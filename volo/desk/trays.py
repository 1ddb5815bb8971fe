"""The admin's front page: what needs attention."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.models import User
from accounts.site import SignInSite
from evidence.assessments.priorities import unassessed
from evidence.models import (
    Answer,
    AssessmentDraft,
    Correction,
    DraftStatus,
    Note,
    NoteVersion,
    Record,
    Report,
    SourceAlert,
)
from evidence.records.queues import record_queues, task_queues
from occupations.figures.employment import Employment
from occupations.models import Entry, Task
from volo.desk.menu import in_sections

RECORD_TRAYS = {
    "i-may-cosign": "awaiting a co-signature that I may give",
    "ready": "ready to publish",
    "sent-back-to-me": "sent back to me",
    "source-retracted": "citing a retracted source",
    "unverified-proposal": "proposed with no verified source",
    "self-cosigned": "co-signed by somebody who had a hand in them",
    "edited": "edited, and not submitted again",
    "unsubmitted": "drafts not yet submitted",
}
TASK_TRAYS = {
    "under-review": "judgements under review",
    "newer-evidence": "tasks with newer evidence than their judgement",
    "first-evidence": "tasks with evidence and no judgement",
    "overdue": "judgements past their review date",
}
# The labels that read differently after a count of one. Not `ngettext_lazy`, as callers rely on labels being strings.
SINGULAR = {
    "assessment drafts waiting": "assessment draft waiting",
    "assessment drafts sent back to me": "assessment draft sent back to me",
    "co-signed by somebody who had a hand in them": "co-signed by somebody who had a hand in it",
    "corrections offered": "correction offered",
    "drafts not yet submitted": "draft not yet submitted",
    "notes not yet published": "note not yet published",
    "unpublished records that may undercut a live one": "unpublished record that may undercut a live one",
    "judgements under review": "judgement under review",
    "tasks with newer evidence than their judgement": "task with newer evidence than its judgement",
    "tasks with evidence and no judgement": "task with evidence and no judgement",
    "judgements past their review date": "judgement past its review date",
    "answers to confirm or rewrite": "answer to confirm or rewrite",
    "notes under review": "note under review",
    "source checks to decide": "source check to decide",
    "open reader reports": "open reader report",
}
SUGGESTED = 5


class Tray(NamedTuple):
    label: str
    waiting: int
    url: str

    @property
    def wording(self) -> str:
        return SINGULAR.get(self.label, self.label) if self.waiting == 1 else self.label


def trays(user: User) -> list[Tray]:
    """Those whose list the user may open."""
    return [
        Tray(label, rows.count(), f"{reverse(f'admin:evidence_{model}_changelist')}?{query}")
        for label, rows, model, query in _listings(user)
        if user.has_perm(f"evidence.view_{model}")
    ]


def _listings(user: User) -> Iterator[tuple[str, QuerySet[Any], str, str]]:
    """A label, the rows, and the admin's list and filter that show the same rows."""
    records, tasks, drafts = record_queues(user), task_queues(), AssessmentDraft.objects.all()
    # First, because readers may be misled for as long as these wait.
    undercutting = Record.objects.filter(records["follows-live"].condition)
    yield "unpublished records that may undercut a live one", undercutting, "record", "status=follows-live"
    yield "corrections offered", Correction.objects.waiting(), "correction", "state__exact=waiting"
    yield "assessment drafts waiting", drafts.waiting(), "assessmentdraft", "status__exact=waiting"
    mine = drafts.filter(status=DraftStatus.SENT_BACK, proposed_by__user=user)
    yield "assessment drafts sent back to me", mine, "assessmentdraft", "status__exact=sent-back&whose=mine"
    for name, label in RECORD_TRAYS.items():
        yield label, Record.objects.filter(records[name].condition), "record", f"status={name}"
    for name, label in TASK_TRAYS.items():
        yield label, Task.objects.current().filter(tasks[name].condition), "tasktojudge", f"needs={name}"
    yield "answers to confirm or rewrite", Answer.objects.given_way(), "answer", "shown=no"
    notes = Note.objects.filter(pk__in=NoteVersion.objects.flagged().values("note"))
    yield "notes under review", notes, "note", "needs=under-review"
    yield "notes not yet published", Note.objects.filter(versions=None), "note", "needs=draft"
    yield "source checks to decide", SourceAlert.objects.open(), "sourcealert", ""
    yield "open reader reports", Report.objects.open(), "report", "state=open"


def _what_next() -> dict[str, Any]:
    employment = Employment.load()
    candidates = unassessed(employment=employment)[:SUGGESTED]
    return {"employment": employment, "candidates": candidates, "has_catalogue": Entry.objects.exists()}


class DeskSite(SignInSite):
    site_header = site_title = "VOLO"
    index_title = "The desk"
    index_template = "admin/desk.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        return apps if app_label else in_sections(apps)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        user = cast(User, request.user)
        shown = trays(user)
        context = {
            "trays": shown,
            "is_clear": not any(tray.waiting for tray in shown),
            "next": _what_next() if user.has_perm("evidence.view_assessmentdraft") else None,
        }
        return super().index(request, context)
