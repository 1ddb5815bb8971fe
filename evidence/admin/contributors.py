"""Whoever signs, and the page that links two entries for one person."""

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from accounts.models import User
from common.admin.guarded import RegisterAdmin
from common.db.folding import fold
from evidence import acts
from evidence.admin.base import admin_page, attempt, require, signer
from evidence.models import Contributor, ContributorKind


def list_every_account() -> None:
    """An account that has never edited has no contributor yet, and would be given a second by whoever looks for it."""
    for user in User.objects.filter(is_active=True, contributor=None):
        Contributor.for_user(user)


class ContributorForm(forms.ModelForm[Contributor]):
    def clean(self) -> None:
        super().clean()
        if self.instance.pk or self.cleaned_data.get("kind") != ContributorKind.PERSON:
            return
        name = fold(self.cleaned_data.get("name", "")).split()
        for user in User.objects.all():
            if name and name in (fold(user.get_full_name()).split(), fold(user.get_username()).split()):
                self.add_error("name", f"This person has the account “{user}”, and is already in the list.")
                return


@admin.register(Contributor)
class ContributorAdmin(RegisterAdmin[Contributor]):
    form = ContributorForm
    list_display = ["name", "kind", "user", "same_as"]
    list_filter = ["kind"]
    list_select_related = ["user", "same_as"]
    search_fields = ["name", "user__username"]
    actions = ["link"]
    never = ["delete"]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/link/<int:other_pk>/", self.link_view, "link"), *super().get_urls()]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Contributor], search_term: str
    ) -> tuple[QuerySet[Contributor], bool]:
        list_every_account()
        is_autocomplete = "field_name" in request.GET
        offered = queryset.filter(same_as=None) if is_autocomplete else queryset
        return super().get_search_results(request, offered, search_term)

    def get_readonly_fields(self, request: HttpRequest, obj: Contributor | None = None) -> list[str]:
        # A model's signatures must never come to read as a person's.
        return ["kind", "user"] if obj else []

    @admin.action(description="Link the two selected entries as one person", permissions=["change"])
    def link(self, request: HttpRequest, queryset: QuerySet[Contributor]) -> HttpResponse | None:
        pair = sorted(queryset[:3], key=lambda each: (each.user_id is not None, -each.pk))
        if len(pair) != 2:
            messages.error(request, "Select exactly two contributors to link.")
            return None
        return redirect("admin:evidence_contributor_link", *(each.pk for each in pair))

    def link_view(self, request: HttpRequest, pk: int, other_pk: int) -> HttpResponse:
        require(request, "change_contributor")
        twin, person = (get_object_or_404(Contributor, pk=each) for each in (pk, other_pk))
        form = forms.Form(request.POST or None)
        done = "Linked. The desk shows any published edition that this person co-signed for themselves."
        if attempt(request, form, lambda: acts.link_contributors(twin=twin, person=person, by=signer(request)), done):
            return redirect("admin:index")
        context = {"form": form, "twin": twin, "person": person}
        return admin_page(self, request, "admin/evidence/contributor/link.html", "Link two contributors", **context)
