"""The API under a token: its only writes, which put work on the desk, and what their sender may read."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import OpenApiExample, OpenApiResponse, extend_schema, extend_schema_view
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evidence.acts.tokens import TooManyProposalsError
from evidence.assessments import priorities
from evidence.assessments.evidence_gaps import evidence_gaps
from evidence.models import Token
from evidence.proposals import receipts
from volo.api.authentication import BearerToken, BoundedJSONParser
from volo.api.base import INVALID, Problem
from volo.api.generic_views import ApiView
from volo.api.proposals import actions, examples
from volo.api.proposals.receipts import KnownSource, QueuedOccupation, Receipt, ReceiptWithContent, TaskNeedingEvidence
from volo.api.proposals.serializers import ProposedAssessment, ProposedRecord
from volo.web.routes import takes

READ_ERRORS = {
    400: INVALID,
    401: OpenApiResponse(Problem, "The token is missing, unknown or revoked."),
    403: OpenApiResponse(Problem, "The token’s owner has no role that allows this."),
    404: OpenApiResponse(Problem, "You have no such proposal, or there is no such page."),
}
WRITE_ERRORS = {
    **READ_ERRORS,
    411: OpenApiResponse(Problem, "The body was sent in chunks, with no Content-Length."),
    413: OpenApiResponse(Problem, f"The body is over {settings.PROPOSAL_MAX_BYTES} bytes."),
    415: OpenApiResponse(Problem, "The body is not application/json."),
    429: OpenApiResponse(Problem, f"Over {settings.PROPOSALS_PER_HOUR} an hour. See Retry-After."),
}
RECEIVED = {
    201: OpenApiResponse(Receipt, "It is on the desk."),
    200: OpenApiResponse(Receipt, "The same proposal was received before, and nothing was added."),
    **WRITE_ERRORS,
}
RECORD: dict[str, Any] = {
    "request": ProposedRecord,
    "examples": [OpenApiExample("A record", examples.RECORD, request_only=True)],
}
ASSESSMENT: dict[str, Any] = {
    "request": ProposedAssessment,
    "examples": [OpenApiExample("An assessment", examples.ASSESSMENT, request_only=True)],
}


class LengthRequired(exceptions.APIException):
    status_code, default_detail = 411, "Send the body in one piece, with a Content-Length header."


class TokenView(ApiView):
    authentication_classes = [BearerToken]
    parser_classes = [BoundedJSONParser]
    serializer_class: Any = Receipt

    @property
    def token(self) -> Token:
        assert isinstance(self.request.auth, Token)
        return self.request.auth

    @property
    def body(self) -> Any:
        if "Transfer-Encoding" in self.request.headers and not self.request.headers.get("Content-Length"):
            # Django would read such a body as empty, and every field would be called missing.
            raise LengthRequired
        return self.request.data

    def check_permissions(self, request: Request) -> None:
        actions.require(self.token, "read drafts")

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, TooManyProposalsError):
            exc = exceptions.Throttled(exc.wait.total_seconds(), exc.message)
        return super().handle_exception(exc)

    def received(self, sent: receipts.Sent, is_new: bool) -> Response:
        return self.answer(sent, 201 if is_new else 200)


class Proposals(TokenView):
    @extend_schema(summary="List your proposals", responses={200: Receipt(many=True), **READ_ERRORS})
    def get(self, request: Request) -> Response:
        """Your own records and assessments, newest first, each with its status and the editor's note."""
        return self.listed([own.get(pk=pk) for own, pk in self.page(receipts.newest_first(self.token.contributor))])

    @extend_schema(summary="Propose a record", responses=RECEIVED, **RECORD)
    def post(self, request: Request) -> Response:
        """Submits a complete record for review, verified and interpreted by the token's contributor.

        Readers see nothing until an editor publishes it. It is safe to retry.
        """
        return self.received(*actions.send_record(self.token, self.body))


class Assessments(TokenView):
    @extend_schema(summary="Propose an assessment", responses=RECEIVED, **ASSESSMENT)
    def post(self, request: Request) -> Response:
        """Puts an occupation's wording, tasks and judgements on the desk, as a private draft. It is safe to retry."""
        return self.received(*actions.send_assessment(self.token, self.body))


def _one(noun: str, body: dict[str, Any]) -> Any:
    return extend_schema_view(
        get=extend_schema(summary=f"Read your {noun}", responses={200: ReceiptWithContent, **READ_ERRORS}),
        put=extend_schema(summary=f"Revise your {noun}", responses={200: ReceiptWithContent, **WRITE_ERRORS}, **body),
        delete=extend_schema(summary=f"Withdraw your {noun}", responses={200: ReceiptWithContent, **READ_ERRORS}),
    )


@_one("proposed record", RECORD)
class OneProposal(TokenView):
    """One of your own proposals. Until it is published or declined, you can replace it whole or withdraw it."""

    kind = "record"
    serializer_class = ReceiptWithContent

    def get(self, request: Request, id: str) -> Response:
        return self.answer(actions.find(self.token, self.kind, int(id)))

    def put(self, request: Request, id: str) -> Response:
        actions.revise(self.token, actions.find(self.token, self.kind, int(id)), self.body)
        return self.get(request, id)

    def delete(self, request: Request, id: str) -> Response:
        actions.withdraw(self.token, actions.find(self.token, self.kind, int(id)))
        return self.get(request, id)


@_one("proposed assessment", ASSESSMENT)
class OneAssessment(OneProposal):
    kind = "assessment"


class Queue(TokenView):
    serializer_class = QueuedOccupation

    @extend_schema(summary="See what needs doing", responses={200: QueuedOccupation(many=True), **READ_ERRORS})
    def get(self, request: Request) -> Response:
        """Unassessed occupations, most needed first. `occupations/<slug>/background/` has each one's statements."""
        return self.listed(self.page(priorities.unassessed(self.token.contributor)))


class Tasks(TokenView):
    serializer_class = TaskNeedingEvidence

    @extend_schema(
        summary="See which tasks need evidence", responses={200: TaskNeedingEvidence(many=True), **READ_ERRORS}
    )
    def get(self, request: Request) -> Response:
        """Those with no evidenced judgement, or one under review. The fewest records first, then the largest jobs."""
        return self.listed(self.page(evidence_gaps()))


class SourceQuery(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=1000, help_text="An address, a DOI or other identifier, or part of a title.")


@takes("q")
class Sources(TokenView):
    serializer_class = KnownSource

    @extend_schema(
        summary="Look up a source", parameters=[SourceQuery], responses={200: KnownSource(many=True), **READ_ERRORS}
    )
    def get(self, request: Request) -> Response:
        """Whether a document is on file, among those that live records cite and those that you have proposed.

        One that is only in somebody else's pending proposal is found by its address or identifier, and has no details.
        """
        return self.listed(self.page(receipts.find_sources(self.asked(SourceQuery)["q"], self.token.contributor)))
