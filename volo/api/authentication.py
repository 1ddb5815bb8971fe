"""What every request under a token passes through: the token's check, and a limit on the body."""

import json
from typing import IO, Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.parsers import JSONParser
from rest_framework.request import Request

from evidence.models import Token

UNKNOWN_TOKEN = "This token is unknown or no longer works. Ask an editor for a new one."


def working_token(secret: str) -> Token | None:
    return Token.objects.working().with_secret(secret.strip()).select_related("contributor__user").first()


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Token]:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise exceptions.NotAuthenticated("Send your token in the header “Authorization: Bearer <token>”.")
        if token := working_token(secret):
            # No user: a token can only propose, whatever else its owner may do.
            return None, token
        raise exceptions.AuthenticationFailed(UNKNOWN_TOKEN)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerTokenScheme(OpenApiAuthenticationExtension):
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
