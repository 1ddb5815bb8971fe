"""The API's only write: a complete record, put on the desk under a token."""

import hashlib
import json
from typing import IO, Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import exceptions, serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evidence import acts
from evidence.acts.proposing import TooManyProposalsError
from evidence.models import Bearing, Citation, Proposal, Record, Source, Token
from volo.outlets.api.base import INVALID, Problem
from volo.outlets.api.proposal_fields import ProposedRecord
from volo.outlets.shapes.common import Signer


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Token]:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise exceptions.NotAuthenticated("Send your token in the header “Authorization: Bearer <token>”.")
        if token := Token.objects.working().with_secret(secret.strip()).select_related("contributor").first():
            # No user: a token carries none of its contributor's permissions.
            return None, token
        raise exceptions.AuthenticationFailed("This token is unknown or no longer works. Ask an editor for a new one.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Issued in the admin, under API tokens."}


class TooLarge(exceptions.APIException):
    status_code = 413


class BoundedJSONParser(JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        limit = settings.PROPOSAL_MAX_BYTES
        # Django never reads past the declared length, so nothing need be read to refuse.
        if int(parser_context["request"].META["CONTENT_LENGTH"]) > limit:
            raise TooLarge(f"A proposal may be at most {limit} bytes. Shorten it.")
        try:
            data = super().parse(stream, media_type, parser_context)
            json.dumps(data, ensure_ascii=False).encode()
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply to be a record.") from None
        except UnicodeEncodeError:
            raise exceptions.ParseError("The JSON holds half a surrogate pair, which is not text.") from None
        return data


class Receipt(serializers.ModelSerializer[Proposal]):
    signed_by = Signer(source="token.contributor")

    class Meta:
        model = Proposal
        fields = ["id", "received_at", "signed_by"]
        read_only_fields = fields


class Proposals(APIView):
    authentication_classes = [BearerToken]
    parser_classes = [BoundedJSONParser]

    @extend_schema(
        summary="Propose a record",
        request=ProposedRecord,
        responses={
            201: OpenApiResponse(Receipt, "It is on the desk."),
            200: OpenApiResponse(Receipt, "The same proposal was received before, and nothing was added."),
            400: INVALID,
            401: OpenApiResponse(Problem, "The token is missing, unknown or revoked."),
            411: OpenApiResponse(Problem, "The body was sent in chunks, with no Content-Length."),
            413: OpenApiResponse(Problem, f"The body is over {settings.PROPOSAL_MAX_BYTES} bytes."),
            415: OpenApiResponse(Problem, "The body is not application/json."),
            429: OpenApiResponse(Problem, f"Over {settings.PROPOSALS_PER_HOUR} an hour. See Retry-After."),
        },
    )
    def post(self, request: Request) -> Response:
        """Submits a complete record for review, verified and interpreted by the token's contributor.

        Readers see nothing until an editor publishes it. It is safe to retry.
        """
        token = request.auth
        assert isinstance(token, Token)
        if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
            # Django would read such a body as empty, and every field would be called missing.
            return Response({"detail": "Send the body in one piece, with a Content-Length header."}, status=411)
        said = json.dumps([token.contributor_id, request.data], sort_keys=True)
        fingerprint = hashlib.sha256(said.encode()).hexdigest()
        # Before validating, so that a retry succeeds even if a task that it names has since been retired.
        if earlier := Proposal.objects.filter(fingerprint=fingerprint).first():
            return Response(Receipt(earlier).data)
        proposed = ProposedRecord(data=request.data)
        proposed.is_valid(raise_exception=True)
        try:
            proposal = _propose(token, fingerprint, **proposed.validated_data)
        except TooManyProposalsError as error:
            raise exceptions.Throttled(error.wait.total_seconds(), error.message) from None
        return Response(Receipt(proposal).data, status=201)


def _propose(
    token: Token,
    fingerprint: str,
    *,
    occupations: list[Any],
    citations: list[dict[str, Any]],
    bearings: list[dict[str, Any]],
    **fields: Any,
) -> Proposal:
    return acts.propose(
        token=token,
        fingerprint=fingerprint,
        record=Record(**fields),
        occupations=occupations,
        citations=[Citation(**citation | {"source": Source(**citation["source"])}) for citation in citations],
        bearings=[Bearing(**bearing) for bearing in bearings],
    )
