"""Reading the register. The docstrings of the views are the descriptions in the API's reference."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evidence import public
from evidence.filters.reviewed import REVIEWED, is_wanted
from evidence.public.counts.coverage import listed_occupations
from evidence.public.records.headings import latest_by
from evidence.public.reviews import reviewed_occupations
from evidence.public.vocabulary import in_order, vocabulary
from occupations.models import Occupation
from volo.api.base import Pagination
from volo.api.generic_views import AS_OF, BY_REVIEW, ApiList, ApiView, documented, parameters_of
from volo.api.serializers.background import BackgroundSerializer, background
from volo.api.serializers.common import Extended, Fields, StageSerializer, TechnologySerializer
from volo.api.serializers.judgements import ChangeSerializer
from volo.api.serializers.occupations import (
    CoverageSerializer,
    JudgedOccupation,
    ListedOccupationSerializer,
    ResolutionSerializer,
    with_judged_tasks,
)
from volo.api.serializers.records import RecordSerializer
from volo.filters.filtersets import ChangeFilter, SortedRecordFilter
from volo.search.job_titles.resolving import resolve
from volo.search.words import MAX_QUERY_LENGTH
from volo.web.addresses import absolute, moved
from volo.web.parameters import read
from volo.web.routes import ANYTHING, takes


class SearchPagination(Pagination):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        page["properties"]["synonyms"] = {
            "type": "object",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
            "description": "Given when words of `q` have synonyms: what else each finds. Such records come last.",
        }
        return page


@documented("List records", RecordSerializer, *parameters_of(SortedRecordFilter))
@takes(*SortedRecordFilter.base_filters)
class Records(ApiList):
    """Live records, newest event first, or best match first with `q`. `sort` and the filters are the site's own.

    With `as_of`, the editions that were live then, with the names and sign-offs of that day. Their status, notices and
    assessment are still today's.
    """

    serializer_class = RecordSerializer
    pagination_class = SearchPagination

    def listed(self, page: Sequence[Any]) -> Response:
        response = super().listed(page)
        response.data |= self.filters.explained()
        return response

    @cached_property
    def filters(self) -> SortedRecordFilter:
        return SortedRecordFilter(self.request.query_params)

    def rows(self) -> Any:
        return self.filters.qs.values_list("pk", flat=True)

    def read(self, page: Sequence[int]) -> Sequence[Any]:
        return public.read_records(list(page), self.moment)


@documented("Get a record", RecordSerializer, AS_OF, redirects=True)
@takes("as_of")
class OneRecord(ApiView):
    """The latest published edition. A retracted record keeps its address: check `status` and `notices`.

    With `as_of`, the latest that had been published by then, as the list of records gives it.
    """

    serializer_class = RecordSerializer

    def get(self, request: Request, slug: str, number: str | None = None) -> HttpResponse:
        edition = public.read_record(slug, int(number) if number else None)
        if not edition:
            raise Http404("No published record or edition is at this address.")
        if (latest := edition.history[-1]).slug != slug:
            route, more = ("api-edition", [number]) if number else ("api-record", [])
            return moved(request, reverse(route, args=[latest.slug, *more]))
        if not self.moment:
            return self.answer(edition)
        if then := latest_by(edition.history, self.moment):
            return self.answer(public.read_records([then.id], self.moment)[0])
        raise Http404("This record had not been published by then.")


@documented("Get an edition", RecordSerializer, OpenApiParameter("number", int, "path"), redirects=True)
@takes()
class OneEdition(OneRecord):
    """One published edition of a record, for ever, with the wording that it was published with."""


class OccupationsQuery(Fields):
    assessed = serializers.BooleanField(
        required=False, allow_null=True, help_text="Only those that an editor has, or has not, split into tasks."
    )


@documented("List occupations", ListedOccupationSerializer, OccupationsQuery, BY_REVIEW, AS_OF)
@takes("as_of", "assessed", "reviewed")
class Occupations(ApiList):
    """Every occupation, by title. Get one for its tasks and judgements. Codes are always today's."""

    serializer_class = ListedOccupationSerializer

    def rows(self) -> Sequence[Any]:
        assessed = self.asked(OccupationsQuery).get("assessed")
        chosen, reviews = read(self.request.query_params, "reviewed", REVIEWED), reviewed_occupations(self.moment)
        return [
            each
            for each in listed_occupations(self.moment)
            if assessed in (None, each.is_assessed) and is_wanted(chosen, review=reviews.get(each.id))
        ]

    def read(self, page: Sequence[Any]) -> Sequence[Any]:
        coded = Occupation.objects.prefetch_related("codes").in_bulk([each.id for each in page])
        reviews = reviewed_occupations(self.moment)
        # A stand-in that has since given way to another occupation has no codes left.
        return [
            Extended(
                each, codes=job.codes if job else [], onet_code=job and job.onet_code, reviewed=reviews.get(each.id)
            )
            for each in page
            for job in [coded.get(each.id)]
        ]


@documented("Get an occupation", JudgedOccupation, AS_OF, redirects=True)
@takes("as_of")
class OneOccupation(ApiView):
    """Its tasks, with their judgements past and present. For its evidence, list records by `occupation` or `task`."""

    serializer_class = JudgedOccupation

    def get(self, request: Request, slug: str) -> HttpResponse:
        occupation = public.find_occupation(slug)
        if occupation and occupation.slug != slug:
            return moved(request, reverse("api-occupation", args=[occupation.slug]))
        if judged := occupation and with_judged_tasks(occupation, self.moment):
            return self.answer(judged)
        raise Http404("No occupation is, or then was, at this address.")


@documented("Get background", BackgroundSerializer, redirects=True)
class Background(ApiView):
    """The O*NET task statements, and others' figures on employment, pay and exposure. None of it is evidence."""

    serializer_class = BackgroundSerializer

    def get(self, request: Request, slug: str) -> HttpResponse:
        occupation = public.find_occupation(slug)
        if not occupation:
            raise Http404("No occupation is at this address.")
        if occupation.slug != slug:
            return moved(request, reverse("api-background", args=[occupation.slug]))
        return self.answer(background(occupation))


class TitleQuery(Fields):
    title = serializers.CharField(max_length=MAX_QUERY_LENGTH, help_text="What somebody calls their job.")


@documented("Resolve a job title", ResolutionSerializer, TitleQuery)
@takes("title")
class Resolve(ApiView):
    """The occupations that a job title may mean. An approximate match is a suggestion: confirm it."""

    serializer_class = ResolutionSerializer

    def get(self, request: Request) -> Response:
        return self.answer(resolve(self.asked(TitleQuery)["title"]))


@documented("List changes", ChangeSerializer, *parameters_of(ChangeFilter))
@takes(*ChangeFilter.base_filters)
class Changes(ApiList):
    """Judgements, later editions, retractions and notices, newest first. Statuses and flags are today's."""

    serializer_class = ChangeSerializer

    def rows(self) -> Any:
        return ChangeFilter(self.request.query_params).qs.values_list("pk", flat=True)

    def read(self, page: Sequence[int]) -> Sequence[Any]:
        return public.read_changes(list(page), self.moment)


@documented("List stages", StageSerializer, AS_OF)
@takes("as_of")
class Stages(ApiList):
    """The kinds of evidence, in order."""

    serializer_class = StageSerializer

    def rows(self) -> Sequence[Any]:
        return in_order(vocabulary(self.moment).stages)


@documented("Get a stage", StageSerializer, AS_OF)
@takes("as_of")
class OneStage(ApiView):
    serializer_class = StageSerializer

    def get(self, request: Request, slug: str) -> Response:
        if found := [stage for stage in in_order(vocabulary(self.moment).stages) if stage.slug == slug]:
            return self.answer(found[0])
        raise Http404("No stage is, or then was, at this address.")


@documented("List technologies", TechnologySerializer, AS_OF)
@takes("as_of")
class Technologies(ApiList):
    serializer_class = TechnologySerializer

    def rows(self) -> Sequence[Any]:
        return in_order(vocabulary(self.moment).technologies)


@documented("Get coverage", CoverageSerializer, AS_OF)
@takes("as_of")
class Coverage(ApiView):
    """How much the register covers, and how much of that rests on evidence."""

    serializer_class = CoverageSerializer

    def get(self, request: Request) -> Response:
        return self.answer(public.coverage(self.moment))


def index(request: HttpRequest) -> JsonResponse:
    names = (
        *("records", "occupations", "resolve", "changes", "stages", "technologies", "coverage"),
        *("overview", "notes", "functions", "degrees", "proposals", "leads", "schema", "docs"),
    )
    return JsonResponse({name: absolute(request, reverse(f"api-{name}")) for name in names})


# Otherwise a program that writes to a wrong address would be told of cookies.
@csrf_exempt
@takes(ANYTHING)
def nowhere(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"detail": f"Nothing is at this address. Start from {reverse('api')}."}, status=404)
