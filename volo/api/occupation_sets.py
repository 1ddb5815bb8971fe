"""Business functions and degrees."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from evidence.public.occupations.functions import FunctionReading, find_function, listed_functions
from evidence.public.occupations.occupation_sets import OccupationSet, read_set
from occupations.models import BusinessFunction, Degree
from occupations.models.degree import DEGREE_CREDIT
from volo.api.generic_views import AS_OF, ApiList, ApiView, documented
from volo.api.serializers.common import EditionLink, Extended, OccupationLink, ReadSerializer, newer_field
from volo.api.serializers.json_writer import PageURL
from volo.web.routes import takes

HELD = ["occupations", "record_count", "latest_records"]


class HeldOccupation(OccupationLink):
    assessed = serializers.BooleanField(source="is_assessed")
    answer = serializers.CharField(
        source="answer.text", allow_null=True, help_text="Null where readers are shown none."
    )
    newer_records = newer_field(source="answer.newer_records")

    class Meta(OccupationLink.Meta):
        fields = [*OccupationLink.Meta.fields, "assessed", "answer", "newer_records"]


class Holding(ReadSerializer):
    occupations = HeldOccupation(many=True)
    record_count = serializers.IntegerField(help_text="Live records that name one of its occupations.")
    latest_records = EditionLink(many=True, source="latest_editions")


class FunctionLink(ReadSerializer):
    url = PageURL()

    class Meta:
        model = BusinessFunction
        fields = ["slug", "title", "summary", "url"]


class FunctionSerializer(Holding, FunctionLink):
    class Meta(FunctionLink.Meta):
        fields = [*FunctionLink.Meta.fields, *HELD]


class DegreeLink(ReadSerializer):
    url = PageURL()

    class Meta:
        model = Degree
        fields = ["slug", "title", "code", "url"]


class DegreeSerializer(Holding, DegreeLink):
    credit = serializers.CharField()

    class Meta(DegreeLink.Meta):
        fields = [*DegreeLink.Meta.fields, "credit", *HELD]


def _with_holdings(found: OccupationSet, **more: Any) -> Extended:
    held = {name: getattr(found, name) for name in ("occupations", "record_count", "latest_editions")}
    return Extended(found.subject, **held, **more)


@documented("List business functions", FunctionLink, AS_OF)
@takes("as_of")
class Functions(ApiList):
    """Editors' sets of occupations. Filter records by one with `function`."""

    serializer_class = FunctionLink

    def rows(self) -> list[FunctionReading]:
        return listed_functions(self.moment)


@documented("Get a business function", FunctionSerializer, AS_OF)
@takes("as_of")
class OneFunction(ApiView):
    """Its occupations, each with its own answer. A function has no verdict of its own."""

    serializer_class = FunctionSerializer

    def get(self, request: Request, slug: str) -> Response:
        if found := find_function(slug, self.moment):
            return self.answer(_with_holdings(read_set(found, self.moment)))
        raise Http404("No business function is, or then was, at this address.")


@documented("List degrees", DegreeLink)
class Degrees(ApiView, ListAPIView[Any]):
    """Fields of study, by CIP code."""

    queryset = Degree.objects.all()
    serializer_class = DegreeLink


@documented("Get a degree", DegreeSerializer)
class OneDegree(ApiView):
    """The occupations that it prepares people for, each with its own answer. A degree has no verdict of its own."""

    serializer_class = DegreeSerializer

    def get(self, request: Request, slug: str) -> Response:
        return self.answer(_with_holdings(read_set(get_object_or_404(Degree, slug=slug)), credit=DEGREE_CREDIT))
