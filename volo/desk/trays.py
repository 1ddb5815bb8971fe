"""The desk's trays. Each is the address of one of the admin's lists, and that list counts it, so the two agree."""

from copy import copy
from datetime import date
from typing import Any, NamedTuple

from django.contrib.admin import AdminSite, ModelAdmin
from django.contrib.auth.models import AnonymousUser
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import ngettext

from common.db.freshness import cached_while_fresh
from evidence.models import (
    Answer,
    AssessmentDraft,
    Correction,
    Lead,
    Note,
    Record,
    Report,
    SourceAlert,
    TaskToJudge,
    Watch,
)


class Tray(NamedTuple):
    model: type[Model]
    query: str
    # What follows the count. The plural is left out where it is the same.
    singular: str
    plural: str = ""


class CountedTray(NamedTuple):
    waiting: int
    label: str
    url: str


TRAYS = [
    # First, because readers may be misled for as long as these wait.
    Tray(
        Record,
        "status=follows-live",
        "unpublished record that may undercut a live one",
        "unpublished records that may undercut a live one",
    ),
    Tray(Correction, "state__exact=waiting", "correction offered", "corrections offered"),
    Tray(AssessmentDraft, "status__exact=waiting", "assessment draft waiting", "assessment drafts waiting"),
    Tray(
        AssessmentDraft,
        "status__exact=sent-back&whose=mine",
        "assessment draft sent back to me",
        "assessment drafts sent back to me",
    ),
    Tray(Record, "status=i-may-cosign", "awaiting a co-signature that I may give"),
    Tray(Record, "status=ready", "ready to publish"),
    Tray(Record, "status=sent-back-to-me", "sent back to me"),
    Tray(Record, "status=source-retracted", "citing a retracted source"),
    Tray(Record, "status=unverified-proposal", "proposed with no verified source"),
    Tray(
        Record,
        "status=self-cosigned",
        "co-signed by somebody who had a hand in it",
        "co-signed by somebody who had a hand in them",
    ),
    Tray(Record, "status=edited", "edited, and not submitted again"),
    Tray(Record, "status=unsubmitted", "draft not yet submitted", "drafts not yet submitted"),
    Tray(TaskToJudge, "needs=under-review", "judgement under review", "judgements under review"),
    Tray(
        TaskToJudge,
        "needs=newer-evidence",
        "task with newer evidence than its judgement",
        "tasks with newer evidence than their judgement",
    ),
    Tray(
        TaskToJudge,
        "needs=first-evidence",
        "task with evidence and no judgement",
        "tasks with evidence and no judgement",
    ),
    Tray(TaskToJudge, "needs=overdue", "judgement past its review date", "judgements past their review date"),
    Tray(Answer, "shown=no", "answer to confirm or rewrite", "answers to confirm or rewrite"),
    Tray(Note, "needs=under-review", "note under review", "notes under review"),
    Tray(Note, "needs=draft", "note not yet published", "notes not yet published"),
    Tray(SourceAlert, "", "source check to decide", "source checks to decide"),
    Tray(Report, "state=open", "open reader report", "open reader reports"),
    Tray(Watch, "state=failing", "watch that keeps failing", "watches that keep failing"),
    Tray(Lead, "", "open lead", "open leads"),
]


def counted_trays(site: AdminSite, request: HttpRequest) -> list[CountedTray]:
    """Those whose list the user may open."""
    lists = ((tray, site.get_model_admin(tray.model)) for tray in TRAYS)
    return [_counted(tray, listing, request) for tray, listing in lists if listing.has_view_permission(request)]


def _counted(tray: Tray, listing: ModelAdmin[Any], request: HttpRequest) -> CountedTray:
    if tray.model is TaskToJudge:
        count = _count_tasks(listing, tray.query, timezone.localdate())
    else:
        count = _count(listing, tray.query, copy(request))
    url = reverse(f"admin:{listing.opts.app_label}_{listing.opts.model_name}_changelist")
    return CountedTray(count, ngettext(tray.singular, tray.plural or tray.singular, count), f"{url}?{tray.query}")


@cached_while_fresh(size=len(TRAYS))
def _count_tasks(listing: ModelAdmin[Any], query: str, today: date) -> int:
    """These are the dearest, and depend only on the day and on what is published, whoever is looking."""
    request = HttpRequest()
    request.user = AnonymousUser()
    return _count(listing, query, request)


def _count(listing: ModelAdmin[Any], query: str, request: HttpRequest) -> int:
    listing = copy(listing)
    listing.show_full_result_count = False  # type: ignore[misc]
    request.GET = QueryDict(query)
    return listing.get_changelist_instance(request).result_count
