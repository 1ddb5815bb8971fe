"""Serving the tools over streamable HTTP."""

import uvicorn
from django.conf import settings
from django.db import connection
from mcp.server.transport_security import TransportSecuritySettings
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from volo.api.authentication import UNKNOWN_TOKEN, working_token
from volo.mcp.server import bearer_secret, build
from volo.server.granian_server import Address


def serve(address: Address) -> None:
    # Left to itself, the SDK checks Host and Origin only when it listens on loopback.
    names = [*settings.ALLOWED_HOSTS, address.url_host]
    hosts = [name + port for name in names for port in ("", ":*")]
    origins = [f"{scheme}://{host}" for host in hosts for scheme in ("http", "https")]
    security = TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins)
    app = build().streamable_http_app(stateless_http=True, transport_security=security)
    uvicorn.run(_refusing_wrong_tokens(app), host=address.host, port=address.port, log_level="warning")


def _refusing_wrong_tokens(app: ASGIApp) -> ASGIApp:
    """The SDK's own check would also refuse a reader, who sends no token."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        secret = bearer_secret(Headers(scope=scope).get("authorization", "")) if scope["type"] == "http" else ""
        if secret and not await run_in_threadpool(_works, secret):
            body = {"error": "invalid_token", "error_description": UNKNOWN_TOKEN}
            await JSONResponse(body, 401, {"WWW-Authenticate": 'Bearer error="invalid_token"'})(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


def _works(secret: str) -> bool:
    try:
        return working_token(secret) is not None
    finally:
        connection.close()
