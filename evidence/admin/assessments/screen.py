"""The one screen on which a draft is read, amended and decided."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from common.admin.clashes import UNSETTLED, Choice, Choices
from common.admin.site import ERRAND, sending_of
from common.db.locking import register_lock
from common.diffs import Difference
from common.once import RESUME
from common.seen import stamp
from evidence import acts
from evidence.admin.assessments.addresses import draft_url, start_url
from evidence.admin.assessments.forms import posted_page
from evidence.admin.assessments.layout import layout
from evidence.admin.assessments.state import Opened, Subject
from evidence.admin.base import admin_page, signer
from evidence.assessments.differences import differences
from evidence.assessments.page import Page
from evidence.assessments.plan import Plan
from evidence.models import AssessmentDraft, DraftStatus

# The first is what the Enter key presses.
DECISIONS = {
    "save": "Save draft",
    "publish": "Publish",
    "send-back": "Send back",
    "decline": "Decline",
    "withdraw": "Withdraw",
}
REFUSALS: dict[str, Callable[..., None]] = {
    "send-back": acts.send_back,
    "decline": acts.decline,
    "withdraw": acts.withdraw,
}
CHANGED = (
    "This draft, its occupation or its evidence changed while you had it open, so nothing was done. The screen now "
    "holds those changes and yours. Check it, then press again."
)
CLOSED = "This draft was {} while you had it open. Your text is below, as a new draft that is not saved yet."
UNJUDGED = "Nothing was published, because a new task has no judgement. Judge it, or tick the box below."
UNREAD = "The register has changed since this was drafted. Read what changed, and tick the box below it."


@dataclass
class Screen:
    model_admin: admin.ModelAdmin[AssessmentDraft]
    request: HttpRequest
    subject: Subject
    their_changes: list[Difference] = field(default_factory=list)
    clashes: Choices = field(default_factory=Choices)

    def decisions(self) -> list[str]:
        draft, user = self.subject.draft, self.request.user
        if draft and not draft.is_open:
            return []
        is_own = draft is None or draft.proposed_by.user == user
        may_decide = user.has_perm("evidence.publish_assessmentdraft")
        may_write = user.has_perm(f"evidence.{'change' if draft else 'add'}_assessmentdraft")
        allowed = {
            "save": may_decide or (is_own and may_write),
            "publish": may_decide,
            "send-back": may_decide and not is_own,
            "decline": may_decide and not is_own,
            "withdraw": draft and is_own and may_write,
        }
        return [name for name in DECISIONS if allowed[name]]

    def respond(self) -> HttpResponse:
        subject, posted = self.subject, self.request.POST
        is_closed = subject.draft and not subject.draft.is_open
        if self.request.method == "POST" and not is_closed and not self.decisions():
            raise PermissionDenied
        if "opened" not in posted:
            return self.draw(subject.page, holds=subject.written.names_answer)
        opened, typed = Opened.loads(str(posted["opened"])), posted_page(posted, subject.live)
        self.clashes = Choices.carried_by(posted)
        if self.clashes:
            typed = Page.from_keyed(self.clashes.settle(typed.keyed(), posted))
        if subject.draft and is_closed:
            return self._after_closing(subject.draft, opened, typed)
        return self._act(opened, typed)

    def _act(self, opened: Opened, typed: Page) -> HttpResponse:
        subject, posted = self.subject, self.request.POST
        if RESUME in posted and typed == subject.page and subject.draft and not (posted.get("note") or self.clashes):
            return redirect(draft_url(subject.draft))
        # The acts would refuse. Whatever was pressed, the screen must come back with both people's changes.
        if opened.seen != subject.opened.seen:
            self.their_changes = list(differences(opened.page, subject.page))
            return self._redraw(self._merge(opened.page, typed, subject.page), ValidationError(CHANGED))
        if RESUME in posted:
            return self._redraw(typed)
        if posted.get("decision") == "restore":
            return self._redraw(self._merge(subject.page, typed, subject.overwriting))
        if self.clashes:
            return self._redraw(typed, ValidationError(UNSETTLED))
        try:
            return self._decide(posted.get("decision", "save"), typed, opened.seen)
        except ValidationError as refusal:
            if subject.draft:
                subject.draft.refresh_from_db()
            return self._redraw(typed, refusal)

    def _merge(self, base: Page, typed: Page, theirs: Page) -> Page:
        merged, clashes = base.merge(typed, theirs)
        self.clashes.add(Choice.of(each, merged.keyed(), _compare) for each in clashes)
        return merged

    def draw(self, page: Page, *, holds: bool, errors: dict[str, list[str]] | None = None) -> HttpResponse:
        subject, draft, occupation = self.subject, self.subject.draft, self.subject.now.occupation
        others = occupation.drafts.open().exclude(pk=draft.pk if draft else 0) if occupation else None
        context: dict[str, Any] = {
            **layout(subject.plan_for(page, holds=holds), holds=holds, errors=errors or {}),
            "subject": subject,
            "draft": draft,
            "occupation": occupation,
            "others": others and others.select_related("proposed_by"),
            "has_given_way": occupation and occupation.answers.given_way().exists(),
            "action": draft_url(draft) if draft else start_url(occupation),
            "opened": subject.opened.dumps(),
            "form_key": sending_of(self.request).copy if self.request.method == "POST" else "",
            "is_unsaved": page != subject.page,
            "their_changes": self.their_changes,
            "clashes": self.clashes,
            "unjudged": self._unjudged(page) if "publish" in self.decisions() else {},
            "accepts_unjudged": self._accepts_unjudged(page),
            "note": self.request.POST.get("note", self.request.session.get(_note_key(draft), "")),
            "decisions": [(name, DECISIONS[name]) for name in self.decisions()],
            "is_nav_sidebar_enabled": False,
        }
        title = f"Assess: {page.title}" if page.title else "Start an assessment"
        return admin_page(
            self.model_admin, self.request, "admin/evidence/assessmentdraft/screen.html", title, **context
        )

    def _redraw(self, page: Page, refusal: ValidationError | None = None) -> HttpResponse:
        errors = getattr(refusal, "message_dict", {NON_FIELD_ERRORS: refusal.messages}) if refusal else {}
        return self.draw(page, holds="holds" in self.request.POST, errors=errors)

    def _after_closing(self, draft: AssessmentDraft, opened: Opened, typed: Page) -> HttpResponse:
        status = draft.get_status_display().lower()
        if typed in (opened.page, self.subject.page):
            messages.info(self.request, f"This draft has already been {status}, so nothing more was done.")
            return redirect(draft_url(draft))
        if not self.model_admin.has_add_permission(self.request):
            raise PermissionDenied
        # The form now belongs to no draft.
        sending_of(self.request).copy = ""
        self.subject = Subject.of_occupation(draft.occupation)
        is_live = draft.status == DraftStatus.PUBLISHED
        page = self._merge(opened.page, typed, self.subject.live) if is_live else typed
        return self._redraw(page, ValidationError(CLOSED.format(status)))

    @register_lock()
    def _decide(self, decision: str, typed: Page, seen: str) -> HttpResponse:
        if decision not in self.decisions():
            raise PermissionDenied
        draft, by, note = self.subject.draft, signer(self.request), self.request.POST.get("note", "")
        if draft is None or decision in ("save", "publish") or typed != self.subject.page:
            draft = self._save(typed, seen)
            seen = stamp(draft)
        if decision == "publish":
            if not self._accepts_unjudged(typed):
                Plan.current(draft).require_publishable(match_catalogue=False)
                raise ValidationError(UNJUDGED)
            acts.publish_assessment(draft=draft, by=by, seen=seen)
        elif decision in REFUSALS:
            REFUSALS[decision](draft, by=by, note=note, seen=seen)
        sending_of(self.request).sent.object_id = str(draft.pk)
        # The note is the editor's own until they send it, so it is kept with their sign-in and not with the draft.
        self.request.session.pop(_note_key(draft), None)
        if decision == "save":
            if note:
                self.request.session[_note_key(draft)] = note
            messages.success(self.request, "The draft is saved. Readers see none of it until it is published.")
            return redirect(draft_url(draft))
        return self._move_on(draft)

    def _unjudged(self, page: Page) -> dict[str, str]:
        """The titles of the tasks that it would add with no judgement, by slug."""
        live = self.subject.live
        return {
            task.slug: task.title for task in page.current_tasks if not (task.judgement or live.has_task(task.slug))
        }

    def _accepts_unjudged(self, page: Page) -> bool:
        return self._unjudged(page).keys() <= set(self.request.POST.get("unjudged", "").split())

    def _save(self, typed: Page, seen: str) -> AssessmentDraft:
        subject, posted, by = self.subject, self.request.POST, signer(self.request)
        if subject.is_stale and "read" not in posted:
            raise ValidationError(UNREAD)
        plan = subject.plan_for(typed, holds="holds" in posted)
        if draft := subject.draft:
            acts.amend_assessment(draft=draft, content=plan.content, by=by, seen=seen)
            return draft
        if plan.changes_nothing():
            raise ValidationError("Nothing differs from the live page yet, so there is nothing to keep or publish.")
        return acts.start_assessment(occupation=plan.occupation, content=plan.content, by=by, seen=seen)

    def _move_on(self, draft: AssessmentDraft) -> HttpResponse:
        is_live = draft.status == DraftStatus.PUBLISHED
        address = draft.occupation.get_absolute_url() if is_live and draft.occupation else draft_url(draft)
        waiting = AssessmentDraft.objects.waiting()
        following = waiting.filter(pk__gt=draft.pk).first() or waiting.first()
        then = "This is the next draft." if following else "No other draft is waiting."
        # Somebody who came from a tray is led back to that instead.
        then = "" if ERRAND in self.request.session else then
        done = draft.get_status_display()
        messages.success(self.request, format_html('{}: <a href="{}">{}</a>. {}', done, address, draft, then))
        return redirect(draft_url(following) if following else "admin:index")


def _compare(one: dict[str, Any], other: dict[str, Any]) -> Iterator[Difference]:
    return differences(Page.from_keyed(one), Page.from_keyed(other))


def _note_key(draft: AssessmentDraft | None) -> str:
    return f"unsent note on assessment {draft and draft.pk}"
