"""Corrections that programs offer: what each would do to the working copy, and the editor's decision."""

from dataclasses import replace
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.admin.clashes import Choice
from common.admin.strict import StrictAdmin
from common.diffs import Difference
from common.seen import stamp
from evidence import acts
from evidence.acts.correcting import as_corrected
from evidence.admin.base import admin_page, require, seen
from evidence.admin.bulk import STARTERS, WHOSE, StarterActions, act_on_each
from evidence.admin.decisions import Decision, DecisionForm, EarlierRevision, decide, refusing
from evidence.models import Contributor, Correction, CorrectionState
from evidence.records.comparison import compare
from evidence.records.lookups import Lookups
from evidence.records.snapshots import Row, Snapshot

DECISIONS = {
    "accept": Decision(
        "Accept", "publish_record", acts.accept_correction, "It is in the working copy. Check it, then submit it."
    ),
    **refusing("publish_record"),
}


class WhoseFilter(admin.SimpleListFilter):
    title, parameter_name = "who offered it", WHOSE

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(STARTERS, "The starter")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Correction]) -> QuerySet[Correction]:
        return queryset.filter(by__in=Contributor.starters()) if self.value() == STARTERS else queryset


@admin.register(Correction)
class CorrectionAdmin(StarterActions, StrictAdmin[Correction]):
    list_display = ["record", "public_note", "by", "offered_at", "state"]
    list_filter = ["state", WhoseFilter]
    list_select_related = ["record", "by"]
    never = ["add", "change", "delete"]
    actions = ["publish"]

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["evidence.submit_record", "evidence.publish_record"])

    @admin.action(description="Accept and publish selected corrections", permissions=["publish"])
    def publish(self, request: HttpRequest, corrections: QuerySet[Correction]) -> None:
        act_on_each(request, corrections, "accepted", acts.publish_starter_correction)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(request, "publish_record" if request.method == "POST" else "view_correction")
        correction = self.get_object_or_404(request, object_id)
        form = DecisionForm(request.POST or None)
        chosen = {"chosen": request.POST} if request.POST.get("decision") == "accept" else {}
        if form.is_bound and decide(request, form, correction, DECISIONS, seen=seen(request), **chosen):
            if correction.state == CorrectionState.ACCEPTED:
                return redirect("admin:evidence_record_change", correction.record_id)
            return redirect(request.path)
        is_waiting = correction.state == CorrectionState.WAITING
        merged, clashes = as_corrected(correction)
        choices = (Choice.of(each, merged.keyed(), _compare) for each in clashes)
        context = {
            "correction": correction,
            "record": correction.record,
            "form": form,
            "earlier": _earlier_revision(correction) if is_waiting else None,
            "seen": stamp(correction),
            "differences": compare(correction.record, merged),
            "clashes": [replace(each, chosen=request.POST.get(each.clash.name, "")) for each in choices],
            "may_decide": is_waiting and request.user.has_perm("evidence.publish_record"),
        }
        if context["may_decide"]:
            lookups, proposal = Lookups.of(merged), getattr(correction, "proposal", None)
            context |= {"lookups": lookups, "concerns": [*lookups.concerns(), *(proposal.warnings if proposal else [])]}
        return admin_page(self, request, "admin/evidence/correction/review.html", "An offered correction", **context)


def _earlier_revision(correction: Correction) -> EarlierRevision | None:
    if not correction.earlier_content:
        return None
    changes = compare(Snapshot.from_json(correction.earlier_content), Snapshot.from_json(correction.content))
    return EarlierRevision(changes, correction.note, correction.decided_by)


def _compare(one: Row, other: Row) -> list[Difference]:
    return compare(Snapshot.from_keyed(one), Snapshot.from_keyed(other))
