"""Watches: the form that shows a sample before it saves, the list with how each is doing, and “Read now”."""

from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.core.exceptions import ValidationError
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.decorators import method_decorator
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localdate
from django.views.decorators.http import require_POST

from common.admin.strict import StrictAdmin
from common.admin.unlocked import unlocked
from common.seen import stamp
from evidence import acts
from evidence.admin.base import require
from evidence.inbox.offered import offered
from evidence.inbox.ranking import sort_top_of_inbox
from evidence.inbox.watches import as_meant, name_for, read_watches, sample
from evidence.models import LeadOrigin, LeadStatus, Watch

SAMPLE_SIZE = 10


class WatchForm(forms.ModelForm[Watch]):
    """What a watch asks for is saved only by a page that shows its sample."""

    request: ClassVar[HttpRequest]
    sampled: acts.Reading | None = None

    class Meta:
        widgets = dict.fromkeys(["query", "words"], forms.TextInput({"class": "vLargeTextField"}))

    def clean(self) -> None:
        if self.errors:
            return
        try:
            kind, query = as_meant(self.cleaned_data["kind"], self.cleaned_data["query"])
        except ValidationError as refusal:
            raise ValidationError({"query": refusal}) from None
        if twin := acts.twin_of(Watch(pk=self.instance.pk, kind=kind, query=query)):
            raise ValidationError({"query": f"This is watched already, as “{twin}”."})
        self.cleaned_data |= {"kind": kind, "query": query}

    def is_valid(self) -> bool:
        if not super().is_valid():
            return False
        watch = self.instance
        is_unchanged = watch.pk and Watch.objects.get(pk=watch.pk).terms == watch.terms
        if "_sample" not in self.data and (is_unchanged or self.data.get("_sampled") == stamp(watch.terms)):
            watch.name = watch.name or self.data.get("_own_name", "").replace("\0", "")[:200]
            return True
        sampled = unlocked(self.request, lambda: sample(watch), key=watch.terms)
        if sampled.failure and not sampled.may_pass:
            self.add_error("query", f"It could not be read: {sampled.failure}.")
        else:
            self.sampled = sampled
        return False


def _leads(*statuses: LeadStatus) -> Coalesce:
    origins = LeadOrigin.objects.filter(watch=OuterRef("pk"), lead__status__in=statuses)
    return Coalesce(Subquery(origins.order_by().values("watch").annotate(n=Count("pk")).values("n")), 0)


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("failing", "Keeps failing"), ("off", "Off")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Watch]) -> QuerySet[Watch]:
        if self.value() == "failing":
            return queryset.filter(pk__in=Watch.objects.failing().values("pk"))
        return queryset.filter(is_on=False) if self.value() else queryset


@admin.register(Watch)
class WatchAdmin(StrictAdmin[Watch]):
    form = WatchForm
    fields = ["kind", "query", "words", "name", "is_on"]
    list_display = ["name", "last_read", "share_kept"]
    list_filter = [StateFilter]
    show_facets = admin.ShowFacets.NEVER
    actions = None

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("read/", self.read_view, "readall"),
            self.route("<int:pk>/read/", self.read_view, "read"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Watch]:
        """With subqueries, which the desk's count of this list leaves out."""
        watches: QuerySet[Watch] = super().get_queryset(request)
        return watches.annotate(
            kept=_leads(LeadStatus.KEPT, LeadStatus.RECORDED),
            dismissed=_leads(LeadStatus.DISMISSED),
            waiting=_leads(LeadStatus.OPEN),
        )

    def get_form(self, request: HttpRequest, obj: Watch | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = type("WatchForm", (WatchForm,), {"request": request})
        return super().get_form(request, obj, change, **kwargs | {"form": form})

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        add = reverse("admin:evidence_watch_add")
        offers = [
            (each.name, f"{add}?{urlencode({'name': each.name, 'query': each.query, 'words': each.words})}")
            for each in offered()
        ]
        context = {"title": "Watches", "offers": offers, "any_is_on": Watch.objects.on().exists()}
        return super().changelist_view(request, context | (extra_context or {}))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form = context["adminform"].form
        if sampled := form.sampled:
            context["sample"] = {
                "leads": sampled.leads[:SAMPLE_SIZE],
                "failure": sampled.failure,
                "count": len(sampled.leads),
                "out_of": len(sampled.leads) + sampled.passed_over,
                "stamp": stamp(form.instance.terms),
                "own_name": name_for(form.instance, sampled),
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Watch, form: Any, change: bool) -> None:
        acts.save_watch(watch=obj)

    @admin.display(description="last read", ordering="read_at")
    def last_read(self, watch: Watch) -> str:
        when = naturaltime(watch.read_at) if watch.read_at else "Not yet"
        if not watch.is_on:
            return f"Off. Last read {when}" if watch.read_at else "Off"
        if not watch.failure:
            return when
        since = date_format(localdate(watch.failing_since))
        return format_html('{}<p class="failure">Failing since {}: {}.</p>', when, since, watch.failure)

    @admin.display(description="leads")
    def share_kept(self, watch: Any) -> str:
        if not (decided := watch.kept + watch.dismissed):
            return f"{watch.waiting:,} to decide" if watch.waiting else "None yet"
        share = f"{watch.kept / decided:.0%} kept ({watch.kept:,} of {decided:,})"
        return f"{share}, and {watch.waiting:,} to decide" if watch.waiting else share

    @method_decorator(require_POST)
    def read_view(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        require(request, "change_watch")
        watches = list(Watch.objects.on()) if pk is None else [self.get_object_or_404(request, str(pk))]
        report = unlocked(request, lambda: read_watches(watches))
        unlocked(request, sort_top_of_inbox, key="ranking")
        for note in report.notes:
            messages.error(request, note)
        link = reverse("admin:evidence_lead_changelist")
        messages.info(request, format_html('{} <a href="{}">Open the inbox</a>', str(report), link))
        return redirect("admin:evidence_watch_changelist")
