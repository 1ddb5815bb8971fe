import os
from importlib.util import find_spec
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from volo.running.server import Address


class Command(BaseCommand):
    help = "Offer the register to AI assistants over the Model Context Protocol. With no token it is read-only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--http", metavar="HOST:PORT", help="Serve streamable HTTP at /mcp, in place of stdio.")

    def handle(self, *, http: str | None, **options: Any) -> None:
        if find_spec("mcp") is None:
            raise CommandError("MCP is an optional extra. Install it with: pip install 'volo[mcp]'")
        from volo.outlets.assistants import server

        if http is None:
            server.build(os.environ.get("VOLO_TOKEN", "")).run("stdio")
            return
        try:
            address = Address.parse(http)
        except CommandError:
            raise CommandError(f"--http must be HOST:PORT, such as 127.0.0.1:8001, not “{http}”.") from None
        server.serve_http(address)
