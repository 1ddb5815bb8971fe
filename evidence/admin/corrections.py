"""Corrections that programs offer: what each would do to the working copy, and the editor's decision."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.admin.strict import StrictAdmin
from common.db.locking import register_lock
from common.prose import ProseFormField
from evidence import acts
from evidence.acts.correcting import as_corrected
from evidence.admin.base import admin_page, attempt, require, signer
from evidence.comparison import compare
from evidence.models import Correction, CorrectionState

DECISIONS: dict[str, tuple[Callable[..., None], str]] = {
    "accept": (acts.accept_correction, "It is in the working copy. Check it, then submit it."),
    "send-back": (acts.send_back_correction, "Sent back, with your note."),
    "decline": (acts.decline_correction, "Declined."),
}


class DecisionForm(forms.Form):
    note = ProseFormField(required=False, rows=3, help_text="For whoever offered it. Needed unless you accept it.")


@admin.register(Correction)
class CorrectionAdmin(StrictAdmin[Correction]):
    list_display = ["record", "public_note", "by", "offered_at", "state"]
    list_filter = ["state"]
    list_select_related = ["record", "by"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Correction | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Correction | None = None) -> bool:
        return False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(request, "publish_record" if request.method == "POST" else "view_correction")
        if (correction := self.get_object(request, object_id)) is None:
            raise Http404
        form = DecisionForm(request.POST or None)
        if form.is_bound:
            if request.POST.get("decision") not in DECISIONS:
                raise BadRequest("Press one of the page’s buttons.")
            act, done = DECISIONS[request.POST["decision"]]
            if attempt(request, form, lambda: _decide(request, correction, act, form.cleaned_data["note"]), done):
                if act is acts.accept_correction:
                    return redirect("admin:evidence_record_change", correction.record_id)
                return redirect(request.path)
        is_waiting = correction.state == CorrectionState.WAITING
        context = {
            "correction": correction,
            "record": correction.record,
            "form": form,
            "shown": _what_is_shown(correction),
            "differences": compare(correction.record, as_corrected(correction).value),
            "may_decide": is_waiting and request.user.has_perm("evidence.publish_record"),
        }
        return admin_page(self, request, "admin/evidence/correction/review.html", "An offered correction", **context)


def _what_is_shown(correction: Correction) -> str:
    return f"{correction.offered_at.timestamp()} {correction.record.version}"


@register_lock()
def _decide(request: HttpRequest, correction: Correction, act: Callable[..., None], note: str) -> None:
    correction.refresh_from_db()
    if correction.state == CorrectionState.WAITING and request.POST.get("shown") != _what_is_shown(correction):
        raise ValidationError("The offer or the record has just changed. Look at the comparison again first.")
    act(correction=correction, by=signer(request), note=note)
