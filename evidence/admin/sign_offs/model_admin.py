from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.html import format_html

from common.admin.strict import StrictAdmin
from evidence import acts
from evidence.admin.base import require, signer
from evidence.admin.sign_offs.backlog import Backlog, screen_url
from evidence.admin.sign_offs.screen import SignOffQueue
from evidence.models import EditionState, SignOff
from evidence.public.sign_offs import signed_occupations
from occupations.models import Occupation


@admin.register(SignOff)
class SignOffAdmin(StrictAdmin[SignOff]):
    list_display = ["__str__", "by", "signed_at", "sources", "standing"]
    list_filter = [("by", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["edition", "note_version", "occupation", "by"]
    search_fields = ["edition__headline", "note_version__question", "occupation__title"]
    fields = ["what", "by", "signed_at", "read_sources", "standing", "withdrawn_at", "withdrawn_by"]
    actions = ["withdraw"]
    never = ["add", "change", "delete"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("queue/", self.queue_view, "queue"),
            self.route("queue/<slug:key>/", self.queue_view, "queue"),
            *super().get_urls(),
        ]

    def queue_view(self, request: HttpRequest, key: str = "") -> HttpResponse:
        require(request, "add_signoff")
        return SignOffQueue(request).respond(key)

    def count_waiting(self, request: HttpRequest) -> list[tuple[str, int]]:
        """For the desk: each kind that this editor could sign off, with how many."""
        waiting = Backlog().waiting if self.has_sign_permission(request) else {}
        return [(kind, len(items)) for kind, items in waiting.items() if items]

    def has_sign_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("evidence.add_signoff")

    @admin.action(description="Withdraw the selected sign-offs", permissions=["sign"])
    def withdraw(self, request: HttpRequest, queryset: QuerySet[SignOff]) -> None:
        for signed in queryset:
            try:
                acts.withdraw_sign_off(signed, by=signer(request))
            except ValidationError as refusal:
                messages.error(request, f"“{signed}”: {refusal.messages[0]}")
            else:
                messages.success(request, f"“{signed}”: the sign-off is withdrawn.")

    def what(self, signed: SignOff) -> str:
        return format_html('<a href="{}">{}</a>', screen_url(signed.subject), signed)

    def sources(self, signed: SignOff) -> str:
        return "Also read" if signed.read_sources else ""

    def standing(self, signed: SignOff) -> str:
        subject = signed.subject
        if signed.withdrawn_at:
            return "Withdrawn"
        if isinstance(subject, Occupation):
            review = signed_occupations(None).get(subject.pk)
            return "Stands" if review and review.sign_off_id == signed.pk else "Lapsed"
        return "Stands" if subject.state == EditionState.LIVE else "Lapsed"
