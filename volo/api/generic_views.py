"""The bases of the API's views. They have comments, because a docstring would be inherited into the API's reference."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from evidence.filters.reviewed import REVIEWED
from volo.api.base import INVALID, MOVED, NOT_FOUND
from volo.api.serializers.common import Fields
from volo.filters.filtersets import FilterSet
from volo.web.addresses import origin_of
from volo.web.parameters import read_moment


def documented(name: str, answer: Any, *parameters: Any, redirects: bool = False) -> Any:
    responses = {200: answer, **({301: MOVED} if redirects else {}), 400: INVALID, 404: NOT_FOUND}
    return extend_schema_view(
        get=extend_schema(
            operation_id=name.lower().replace(" ", "_"), summary=name, parameters=[*parameters], responses=responses
        )
    )


def parameters_of(filters: type[FilterSet]) -> list[OpenApiParameter]:
    declared = filters.base_filters.items()
    return [OpenApiParameter(name, each.schema, description=str(each.label)) for name, each in declared]


AS_OF = OpenApiParameter("as_of", str, description="As the register stood at the end of this day (UTC).")
BY_REVIEW = OpenApiParameter("reviewed", bool, description=str(REVIEWED.label))


class ApiView(GenericAPIView[Any]):
    @cached_property
    def moment(self) -> datetime | None:
        return read_moment(self.request.query_params)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"origin": origin_of(self.request)}

    def asked(self, query: type[Fields]) -> dict[str, Any]:
        parameters = query(data=self.request.query_params)
        parameters.is_valid(raise_exception=True)
        return dict(parameters.validated_data)

    def answer(self, subject: object, status: int = 200) -> Response:
        return Response(self.get_serializer(subject).data, status)

    def page(self, rows: Any) -> Sequence[Any]:
        return self.paginate_queryset(rows) or []

    def listed(self, page: Sequence[Any]) -> Response:
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class ApiList(ApiView, ListAPIView[Any]):
    # `rows` gives all that is listed, or only its ids. `read` then loads the rest for one page.
    def rows(self) -> Any:
        raise NotImplementedError

    def read(self, page: Sequence[Any]) -> Sequence[Any]:
        return page

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.listed(self.read(self.page(self.rows())))
