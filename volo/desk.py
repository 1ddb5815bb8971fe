"""The admin's front page: what needs attention."""

from typing import Any, NamedTuple, cast

from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.models import User
from accounts.site import SignInSite
from evidence.models import Record, Report
from evidence.queues import record_queues, task_queues
from occupations.models import Task

RECORD_TRAYS = {
    "i-may-cosign": "awaiting a co-signature that I may give",
    "ready": "ready to publish",
    "sent-back-to-me": "sent back to me",
    "source-retracted": "citing a retracted source",
}
TASK_TRAYS = {
    "under-review": "judgements under review",
    "newer-evidence": "tasks with newer evidence than their judgement",
    "overdue": "judgements past their review date",
}


class Tray(NamedTuple):
    label: str
    waiting: int
    url: str


def trays(user: User) -> list[Tray]:
    records, tasks = record_queues(user), task_queues()

    def listing(model: str, query: str) -> str:
        return f"{reverse(f'admin:evidence_{model}_changelist')}?{query}"

    return [
        *(
            Tray(label, Record.objects.filter(records[name].condition).count(), listing("record", f"status={name}"))
            for name, label in RECORD_TRAYS.items()
        ),
        *(
            Tray(
                label,
                Task.objects.current().filter(tasks[name].condition).count(),
                listing("tasktojudge", f"needs={name}"),
            )
            for name, label in TASK_TRAYS.items()
        ),
        Tray("open reader reports", Report.objects.open().count(), listing("report", "state=open")),
    ]


class DeskSite(SignInSite):
    site_header = site_title = "VOLO"
    index_title = "The desk"
    index_template = "admin/desk.html"

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        user = cast(User, request.user)
        return super().index(request, {"trays": trays(user) if user.has_perm("evidence.view_record") else []})
