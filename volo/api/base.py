"""What every part of the API shares: one format, paging, and errors that name their field."""

from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from volo.web.paging import page_of
from volo.web.parameters import InvalidFilterError
from volo.website.identity import last_known_site, this_site


class OneFormat(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Pagination(PageNumberPagination):
    page_size: int = 50

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.request = request
        self.page = page_of(request, queryset, self.page_size)
        return list(self.page)


class Problem(serializers.Serializer[Any]):
    detail = serializers.CharField()


INVALID = OpenApiResponse({"type": "object", "additionalProperties": {}}, "What is wrong, under each field’s name.")
NOT_FOUND = OpenApiResponse(Problem, "Nothing public is at this address.")
MOVED = OpenApiResponse(None, "The slug has changed. Follow Location.")


def add_refusals(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Documents what the server may answer at any address, before the API sees the request."""
    problem = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    refusals = {
        "414": "The address is too long.",
        "503": "The server is busy, or its database is away. See Retry-After.",
    }
    for operation in (each for path in result["paths"].values() for each in path.values()):
        operation["responses"] |= {code: {"description": why, "content": problem} for code, why in refusals.items()}
    return result


def name_the_site(result: dict[str, Any], request: Request | None, **context: Any) -> dict[str, Any]:
    # With no request, the schema is wanted by a check or in an event loop, where the database is not to be asked.
    result["info"]["title"] = f"{(this_site() if request else last_known_site()).name} API"
    return result


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    # Here, because DRF's views import this module as they load.
    from rest_framework.views import exception_handler

    if isinstance(error, InvalidFilterError):
        error = serializers.ValidationError(error.errors)
    elif isinstance(error, ValidationError):
        error = serializers.ValidationError(serializers.as_serializer_error(error))
    return exception_handler(error, context)
