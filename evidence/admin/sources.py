"""Sources: the form that spots a duplicate, and the pages that merge two or mark one retracted."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import IS_POPUP_VAR
from django.core.exceptions import ValidationError
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from common.admin.guarded import RegisterAdmin
from common.prose import ProseFormField
from evidence import acts
from evidence.acts.source_merging import identifiers_differ, strongest_first
from evidence.admin.alerts import records_citing
from evidence.admin.archive_copies import copies_view
from evidence.admin.base import admin_page, attempt, require, signer
from evidence.admin.copies import copy_new_sources
from evidence.admin.lookup import look_up_view
from evidence.admin.records.source_text import text_view
from evidence.admin.uploads import SourceUploadForm, UploadMixin
from evidence.assessments.flags import Resting
from evidence.identity import with_scheme
from evidence.models import ArchiveCopy, Citation, Edition, Record, Source
from evidence.sources.matching import on_file


class SourceForm(forms.ModelForm[Source]):
    existing: Source | None = None

    class Meta:
        widgets = dict.fromkeys(["url", "title", "archive_url"], forms.TextInput({"class": "vLargeTextField"}))

    def clean_url(self) -> str:
        return with_scheme(self.cleaned_data["url"])

    def clean_archive_url(self) -> str:
        return with_scheme(self.cleaned_data["archive_url"])

    def clean(self) -> None:
        super().clean()
        typed = Source(pk=self.instance.pk, **self.cleaned_data)
        if not typed.pk or ((typed.url or typed.identifier) and typed.unique_by() != self.instance.unique_by()):
            self.existing = on_file(typed)
        if self.existing:
            raise ValidationError("This document is already on file, so nothing was saved.")


class RetractionForm(forms.Form):
    note = ProseFormField(label="Public note", help_text="Say who decided it, when and why.")


class MergeForm(forms.Form):
    keep = forms.ChoiceField(choices=[("first", "The first"), ("second", "The second")], widget=forms.RadioSelect)


class RetractedFilter(admin.SimpleListFilter):
    title, parameter_name = "retraction", "retracted"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Marked retracted")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Source]) -> QuerySet[Source]:
        return queryset.exclude(retracted_at=None) if self.value() else queryset


@admin.register(Source)
class SourceAdmin(UploadMixin, RegisterAdmin[Source]):
    form = SourceForm
    fields = [
        *("url", "identifier", "title", "title_reconstructed", "authors"),
        *("publisher", "published", "archive_url", "shared"),
    ]
    list_display = ["title", "publisher", "published", "cited_by", "standing"]
    list_filter = [RetractedFilter]
    search_fields = ["title", "authors", "publisher", "identifier", "url"]
    actions = ["merge"]
    upload_form = SourceUploadForm

    class Media:
        js = ["volo/look-up.js"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("look-up/", look_up_view, "lookup"),
            self.route("<int:pk>/beside/", partial(text_view, self), "beside_document"),
            self.route("<int:pk>/retract/", self.retract_view, "retract"),
            self.route("<int:pk>/reinstate/", self.reinstate_view, "reinstate"),
            self.route("<int:pk>/copies/", partial(copies_view, self), "copies"),
            self.route("<int:pk>/merge/<int:other_pk>/", self.merge_view, "merge"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Source]:
        citations = Citation.objects.filter(source=OuterRef("pk")).order_by().values("source").annotate(n=Count("pk"))
        sources: QuerySet[Source] = super().get_queryset(request)
        return sources.annotate(citation_count=Coalesce(Subquery(citations.values("n")), 0))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Source], search_term: str
    ) -> tuple[QuerySet[Source], bool]:
        """A pasted address or identifier finds its source in any spelling."""
        if "field_name" in request.GET:
            # Offered in a record's form, a proposal's description would pass for the document's.
            queryset = queryset.filter(is_proposed=False)
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        if term := search_term.strip():
            same = on_file(Source(url=term)) or on_file(Source(identifier=term))
            found |= queryset.filter(pk=same.pk) if same else queryset.none()
        return found, may_repeat

    @admin.display(description="records", ordering="citation_count")
    def cited_by(self, source: Any) -> int:
        return int(source.citation_count)

    @admin.display(ordering="retracted_at")
    def standing(self, source: Source) -> str:
        return "Retracted" if source.retracted_at else "Only proposed" if source.is_proposed else ""

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if source := context["original"]:
            context["records"] = records_citing(source.pk)
            context["has_copies"] = ArchiveCopy.objects.for_source(source).exists()
        return super().render_change_form(request, context, *args, **kwargs)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if "_use_existing" in request.POST and IS_POPUP_VAR in request.POST:
            require(request, "add_source")
            existing = self.get_object_or_404(request, request.POST["_use_existing"])
            # Closes the popup and selects the source in the form behind it, as if it had just been added.
            return self.response_add(request, existing)
        return super().add_view(request, form_url, extra_context)

    def save_model(self, request: HttpRequest, obj: Source, form: Any, change: bool) -> None:
        saved = acts.save_source(source=obj, by=signer(request))
        if not change or {"url", "identifier"} & set(form.changed_data):
            copy_new_sources(request, [saved])

    def has_merge_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("evidence.merge_source")

    @admin.action(description="Merge the two selected sources", permissions=["merge"])
    def merge(self, request: HttpRequest, queryset: QuerySet[Source]) -> HttpResponse | None:
        pks = list(queryset.order_by("pk").values_list("pk", flat=True)[:3])
        if len(pks) != 2:
            messages.error(request, "Select exactly two sources to merge.")
            return None
        return redirect("admin:evidence_source_merge", *pks)

    def merge_view(self, request: HttpRequest, pk: int, other_pk: int) -> HttpResponse:
        require(request, "merge_source")
        pair = [source for each in (pk, other_pk) if (source := self.get_object(request, str(each)))]
        if not pair:
            raise Http404
        if len(pair) == 1:
            messages.warning(request, "Nothing is left to merge: the other source was already merged or deleted.")
            return redirect("admin:evidence_source_change", pair[0].pk)
        form = MergeForm(request.POST or None)
        kept, twin = reversed(pair) if request.POST.get("keep") == "second" else pair
        if attempt(request, form, lambda: acts.merge_sources(kept=kept, twin=twin, by=signer(request)), "Merged."):
            return redirect("admin:evidence_source_change", kept.pk)
        context = {
            "form": form,
            "pair": pair,
            "identifiers_differ": identifiers_differ(*pair),
            "citing_both": _citing_both(*pair),
        }
        # Merging passes a retraction on to the one that lacks it.
        unmarked = [each for each in pair if not each.retracted_at]
        if len(unmarked) == 1:
            context |= {"spreads_retraction": True, **_reach(unmarked[0])}
        return admin_page(self, request, "admin/evidence/source/merge.html", "Merge two sources", **context)

    def retract_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._mark_page(request, pk, acts.retract_source, "Mark the source retracted", "Marked retracted.")

    def reinstate_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._mark_page(request, pk, acts.reinstate_source, "Take the retraction mark off", "The mark is off.")

    def _mark_page(
        self, request: HttpRequest, pk: int, act: Callable[..., None], title: str, done: str
    ) -> HttpResponse:
        require(request, "retract_source")
        source = get_object_or_404(Source, pk=pk)
        form = RetractionForm(request.POST or None)
        if attempt(request, form, lambda: act(source=source, by=signer(request), **form.cleaned_data), done):
            return redirect("admin:evidence_source_change", pk)
        context = {"source": source, "form": form, "retracting": act is acts.retract_source, **_reach(source)}
        return admin_page(self, request, "admin/evidence/source/mark.html", title, **context)


def _citing_both(first: Source, second: Source) -> list[tuple[Citation, Citation]]:
    """For each record that cites both, its stronger citation and its weaker."""
    records = Record.objects.filter(citations__source=first).filter(citations__source=second)
    pairs = (strongest_first(record.citations.filter(source__in=[first, second]), first) for record in records)
    return [(stronger, weaker) for stronger, weaker in pairs]


def _reach(source: Source) -> dict[str, Any]:
    live = Edition.objects.live().filter(citations__source=source).distinct()
    return {
        "live": live,
        "unpublished": records_citing(source.pk).exclude(pk__in=live.values("record")),
        "resting": Resting.on(live.values("record")),
    }
