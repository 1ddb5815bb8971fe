"""The inbox under a token, which reads leads and suggests them. Only editors keep or dismiss one (rule 19)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from common.db.locking import register_lock
from evidence import acts
from evidence.acts.tokens import spend_allowance
from evidence.assessments.serializers import KnownFieldsOnly, Words
from evidence.inbox.places import Place
from evidence.inbox.references import typed_lead
from evidence.models import CopyAttempt, Edition, EditionCitation, Lead, LeadOrigin, LeadStatus, OriginKind, Token
from evidence.models.lead import WAITING
from evidence.proposals.copies import copy_of_lead
from evidence.proposals.pending import PendingDocuments
from evidence.sources.copies.fetching import can_be_fetched
from volo.api.base import Problem
from volo.api.proposals import actions
from volo.api.proposals.source_texts import FewPieces, SourceTextPage, TextPiece, text_of
from volo.api.proposals.strangers import WARNING
from volo.api.proposals.views import READ_ERRORS, WRITE_ERRORS, TokenView
from volo.web.routes import takes


@dataclass(frozen=True)
class Told:
    """A lead, and what a token may know has been done about it. Nothing here shows an editor's draft."""

    lead: Lead
    records: list[str]
    pending: bool
    warning: str = WARNING


class ListedLead(serializers.Serializer[Any]):
    warning = serializers.CharField(help_text="That a stranger wrote what it says.")
    id = serializers.IntegerField(source="lead.pk", help_text="For `leads/<id>/text/`, and a proposal’s `lead`.")
    title = serializers.CharField(source="lead.title")
    url = serializers.CharField(source="lead.url")
    identifier = serializers.CharField(source="lead.identifier")
    authors = serializers.ListField(source="lead.authors", child=serializers.CharField())
    publisher = serializers.CharField(source="lead.publisher")
    published = serializers.CharField(source="lead.published")
    abstract = serializers.CharField(source="lead.abstract")
    status = serializers.ChoiceField(LeadStatus.values, source="lead.status")
    why = serializers.CharField(source="lead.why", help_text="Why it is ranked as it is.")
    occupations = serializers.SerializerMethodField(help_text="Slugs, suggested from the job titles that it names.")
    records = serializers.ListField(child=serializers.CharField(), help_text="Slugs of the live records that cite it.")
    new_version = serializers.BooleanField(source="lead.is_new_version", help_text="Of a paper that those cite.")
    pending = serializers.BooleanField(help_text="Whether it is in somebody’s proposal that waits for an editor.")

    def get_occupations(self, told: Told) -> list[str]:
        return [occupation.slug for occupation in told.lead.occupations.all()]


class SuggestedLead(KnownFieldsOnly):
    """Give either, or both."""

    url = Words(1000, allow_null=True, help_text="A link, a DOI or an arXiv id.")
    title = Words(500, allow_null=True)


class LeadQuery(serializers.Serializer[Any]):
    status = serializers.ChoiceField(
        LeadStatus.values, required=False, allow_blank=True, help_text="Without it, those that are open or kept."
    )
    after = serializers.CharField(required=False, allow_blank=True, help_text="Where to go on from. `next` has it.")


@dataclass(frozen=True)
class BestFirst:
    """Leads' ids, for a paginator. The index has each status in order, so a union merges them and sorts nothing."""

    statuses: Sequence[str]
    leads: QuerySet[Lead]

    def count(self) -> int:
        return self.leads.filter(status__in=self.statuses).count()

    def __getitem__(self, page: slice) -> list[int]:
        ranks = self.leads.order_by().values_list("id", "score")
        first, *others = (ranks.filter(status=each) for each in self.statuses)
        merged = first.union(*others, all=True) if others else first
        return [pk for pk, _ in merged.order_by("-score", "-id")[page]]


def best_first(token: Token, status: str | None = None, after: str | None = None) -> BestFirst:
    actions.require(token, "read leads")
    leads = Lead.objects.all()
    return BestFirst([status] if status else WAITING, Place.parse(after).after(leads) if after else leads)


def told(ids: Iterable[int]) -> list[Told]:
    leads = list(Lead.objects.filter(pk__in=ids).prefetch_related("occupations"))
    pending, records = PendingDocuments(), defaultdict[int | None, list[str]](list)
    cited = EditionCitation.objects.filter(source__in={lead.source_id for lead in leads} - {None})
    for source, slug in cited.filter(edition__in=Edition.objects.live()).values_list("source", "edition__slug"):
        records[source].append(slug)
    return [Told(lead, records[lead.source_id], pending.has_lead(lead)) for lead in leads]


@register_lock()
def suggest(token: Token, data: Any) -> tuple[Told, bool]:
    """Returns the lead, and whether it is new. Nothing is fetched or looked up."""
    actions.require(token, "suggest leads")
    sent = SuggestedLead(data=data)
    sent.is_valid(raise_exception=True)
    try:
        lead = typed_lead(sent.validated_data.get("url") or "", sent.validated_data.get("title") or "")
    except ValidationError as problem:
        raise ValidationError({"url": problem.messages}) from None
    lead, is_new = acts.add_lead(lead=lead, origin=LeadOrigin(kind=OriginKind.TOKEN, by=token.contributor))
    if is_new:
        spend_allowance(token)
    return told([lead.pk])[0], is_new


def lead_text(token: Token, pk: int) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """As `source_text`. Asking for a lead that has no copy has one made later."""
    actions.require(token, "read leads")
    if (lead := Lead.objects.filter(pk=pk).first()) is None:
        raise Http404(f"There is no lead {pk}. It may have been merged into another, so list them again.")
    if copy := copy_of_lead(lead):
        return text_of(copy)
    if lead.holder and (attempt := CopyAttempt.objects.filter(source=lead.holder).exclude(reason="").first()):
        raise Http404(str(attempt))
    if not lead.is_waiting:
        raise Http404(f"No copy: the lead is {lead.status}.")
    if not can_be_fetched(lead.document):
        raise Http404("No copy: the lead has no link.")
    if not settings.FETCH_COPIES:
        raise Http404("No copy: this register does not fetch documents.")
    if not lead.is_copy_wanted:
        acts.ask_for_copy(lead=lead)
    raise Http404("No copy of it has been fetched yet. One has now been asked for, so ask again in an hour.")


@takes("status", "after")
class Leads(TokenView):
    serializer_class = ListedLead

    @extend_schema(summary="List leads", parameters=[LeadQuery], responses={200: ListedLead(many=True), **READ_ERRORS})
    def get(self, request: Request) -> Response:
        """What may deserve a record, most promising first. Strangers wrote it, and nobody has checked it."""
        page = told(self.page(best_first(self.token, **self.asked(LeadQuery))))
        answer = self.listed(page)
        if page and (by_number := answer.data["next"]):
            # Pages shift as editors decide, so going by their numbers would skip leads.
            after = str(Place.of(page[-1].lead))
            answer.data["next"] = replace_query_param(remove_query_param(by_number, "page"), "after", after)
        return answer

    @extend_schema(
        summary="Suggest a lead",
        request=SuggestedLead,
        examples=[OpenApiExample("A link", {"url": "https://example.org/report"}, request_only=True)],
        responses={
            201: OpenApiResponse(ListedLead, "It is in the inbox."),
            200: OpenApiResponse(ListedLead, "Its document was a lead already, which is unchanged."),
            **WRITE_ERRORS,
        },
    )
    def post(self, request: Request) -> Response:
        """Puts a document in the editors' inbox. It is safe to retry."""
        lead, is_new = suggest(self.token, self.body)
        return self.answer(lead, 201 if is_new else 200)


class LeadText(TokenView):
    serializer_class = TextPiece
    pagination_class = FewPieces

    @extend_schema(
        summary="Read a lead’s text",
        parameters=[OpenApiParameter("page", int)],
        responses={
            **READ_ERRORS,
            200: SourceTextPage,
            404: OpenApiResponse(Problem, "There is no copy, or no such lead or page. It says why."),
        },
    )
    def get(self, request: Request, id: str) -> Response:
        """The newest copy that we fetched of it. If there is none yet, asking has one made at the next upkeep."""
        heading, pieces = lead_text(self.token, int(id))
        return Response(heading | self.listed(self.page(pieces)).data)
