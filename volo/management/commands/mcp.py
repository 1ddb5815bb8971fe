import json
import os
from importlib.util import find_spec
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from volo.mcp import client_entry
from volo.server.granian_server import Address


class Command(BaseCommand):
    help = "Offer the register to AI assistants over the Model Context Protocol. With no token it is read-only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--http", metavar="HOST:PORT", help="Serve streamable HTTP at /mcp, in place of stdio.")
        parser.add_argument(
            "--print-config", action="store_true", help="Print the entry for a client’s settings, and serve nothing."
        )

    def handle(self, *, http: str | None, print_config: bool, **options: Any) -> None:
        if find_spec("mcp") is None:
            raise CommandError("MCP is an optional extra. Install it with: pip install 'volo[mcp]'")
        from volo.mcp import server, web

        try:
            address = None if http is None else Address.parse(http)
        except CommandError:
            raise CommandError(f"--http must be HOST:PORT, such as 127.0.0.1:8001, not “{http}”.") from None
        if print_config:
            entry = client_entry.over_http(address) if address else client_entry.over_stdio()
            self.stdout.write(json.dumps({"mcpServers": {"volo": entry}}, indent=2))
        elif address:
            web.serve(address)
        else:
            server.build(os.environ.get("VOLO_TOKEN", "")).run("stdio")
