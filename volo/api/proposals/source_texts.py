"""The text of a source's copy, for a program that checks its own draft against it."""

import re
from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evidence.models import Copy, CopyAttempt, CopyKind, Token
from evidence.proposals.copies import is_known_to, readable_copy
from volo.api.base import Pagination, Problem
from volo.api.proposals.strangers import WARNING
from volo.api.proposals.views import READ_ERRORS, TokenView

# About a page of print. It ends at the end of a line, or failing that of a word.
_PIECE = re.compile(r".{1,3500}\Z|.{1,3500}\n|.{1,3500}\s|.{1,3500}", re.DOTALL)


class CopyDetails(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Where it was fetched from.")
    taken_at = serializers.DateTimeField()
    format = serializers.ChoiceField(CopyKind.values, source="kind")
    only_abstract = serializers.BooleanField(source="is_abstract")
    version = serializers.CharField(help_text="Of a paper that names one.")
    sha256 = serializers.CharField(source="file_hash", help_text="Of the file.")


class TextPiece(serializers.Serializer[Any]):
    pdf_page = serializers.IntegerField(allow_null=True, help_text="Counted from 1. A long page is several pieces.")
    outside_article = serializers.BooleanField(help_text="It is from the rest of a web page, such as its tables.")
    text = serializers.CharField()


class SourceTextPage(serializers.Serializer[Any]):
    warning = serializers.CharField()
    copy = CopyDetails()
    count = serializers.IntegerField(help_text="Of pieces.")
    next = serializers.CharField(allow_null=True)
    previous = serializers.CharField(allow_null=True)
    results = TextPiece(many=True)


class FewPieces(Pagination):
    page_size = 10  # As in MCP.


def source_text(token: Token, source_id: int) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    copy = readable_copy(token.contributor, source_id)
    if copy is None:
        raise Http404(_why_not(token, source_id))
    return text_of(copy)


def text_of(copy: Copy) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """What heads each page of the answer, and all the pieces."""
    return {"warning": WARNING, "copy": CopyDetails(copy).data}, _pieces(copy)


def _pieces(copy: Copy) -> list[dict[str, Any]]:
    return [
        {"pdf_page": page.number if copy.is_pdf else None, "outside_article": page.is_rest, "text": text}
        for page in copy.pages.all()
        for text in _PIECE.findall(page.text)
    ]


def _why_not(token: Token, source_id: int) -> str:
    if not is_known_to(token.contributor, source_id):
        return "No published record cites a source with that id, nor does any of your proposals."
    if attempt := CopyAttempt.objects.filter(source=source_id).exclude(reason="").first():
        return str(attempt)
    return "No copy of it has been fetched yet. A proposal’s links are fetched later, so ask again in an hour."


class SourceText(TokenView):
    serializer_class = TextPiece
    pagination_class = FewPieces

    @extend_schema(
        summary="Read a source’s text",
        parameters=[OpenApiParameter("page", int)],
        responses={
            **READ_ERRORS,
            200: SourceTextPage,
            404: OpenApiResponse(Problem, "There is no copy that you may read, or no such page. It says why."),
        },
    )
    def get(self, request: Request, id: str) -> Response:
        """The newest copy that we fetched of a source that a published record or one of your proposals cites."""
        heading, pieces = source_text(self.token, int(id))
        return Response(heading | self.listed(self.page(pieces)).data)
