"""Issuing and revoking the tokens under which programs propose records."""

from functools import reduce
from operator import add
from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse

from common.admin.strict import StrictAdmin
from evidence import acts
from evidence.admin.base import admin_page, signer
from evidence.admin.contributors import list_every_account
from evidence.models import Contributor, ContributorKind, Token

# The relations that hold a token's proposals: records and corrections, and assessments.
PROPOSED = ("proposals", "drafts")


def _count(relation: str) -> Subquery:
    """Apart from the others, since two joins in one query would multiply each other."""
    return Subquery(Token.objects.filter(pk=OuterRef("pk")).annotate(count=Count(relation)).values("count"))


@admin.register(Token)
class TokenAdmin(StrictAdmin[Token]):
    list_display = ["label", "contributor", "issued_at", "works", "proposed"]
    list_select_related = ["contributor"]
    actions = ["revoke"]
    never = ["delete"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Token]:
        working = Exists(Token.objects.working().filter(pk=OuterRef("pk")))
        return super().get_queryset(request).annotate(works=working, proposed=reduce(add, map(_count, PROPOSED)))

    def get_fields(self, request: HttpRequest, obj: Token | None = None) -> Any:
        return ["label", "contributor", *(["issued_at", "revoked_at"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Token | None = None) -> list[str]:
        return ["contributor", "issued_at", "revoked_at"] if obj else []

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """A person's token is their account's, or they could co-sign what it proposes, and it would outlive them."""
        list_every_account()
        return super().formfield_for_foreignkey(
            db_field,
            request,
            queryset=Contributor.objects.filter(Q(user__is_active=True) | Q(kind=ContributorKind.MODEL)),
            help_text="A model, with a Contributor’s rights, or a person who has an account, with their own.",
        )

    def save_model(self, request: HttpRequest, obj: Token, form: Any, change: bool) -> None:
        if change:
            # Saving every field could undo a revocation made a moment ago.
            obj.save(update_fields=["label"])
        else:
            acts.issue_token(token=obj, by=signer(request))

    def response_add(self, request: HttpRequest, obj: Token, post_url_continue: str | None = None) -> HttpResponse:
        # Not a message and a redirect, which would store the secret in a cookie or the session.
        context = {"token": obj, "may_propose": obj.may("add_record")}
        return admin_page(self, request, "admin/evidence/token/issued.html", "Copy the new token", **context)

    @admin.display(boolean=True, ordering="works")
    def works(self, token: Any) -> bool:
        return bool(token.works)

    @admin.display(description="Proposals", ordering="proposed")
    def proposed(self, token: Any) -> int:
        return int(token.proposed)

    @admin.action(description="Revoke selected tokens", permissions=["change"])
    def revoke(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        for token in tokens:
            acts.revoke_token(token=token, by=signer(request))
            self.log_change(request, token, "Revoked.")
            self.message_user(request, f"“{token}” no longer works.")
