"""What to paste into an assistant's settings, so that it reaches this install."""

import os
from importlib.metadata import files
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from volo.server.granian_server import Address


def over_stdio() -> dict[str, Any]:
    """A client starts the server in a folder of its own, with neither this shell's PATH nor its variables."""
    script = next(Path(file.locate()) for file in files("volo") or () if file.name == "volo")
    names = [name for name in sorted(os.environ) if name.startswith(("VOLO_", "PG", "DATABASE_URL"))]
    # The tools work without the key, so it need not lie in a client's settings.
    env = {name: os.environ[name] for name in names if os.environ[name] and name != "VOLO_SECRET_KEY"}
    env["VOLO_HOME"] = str(settings.VOLO_HOME)
    if "DATABASE_URL" in env and connection.vendor == "sqlite":
        env["DATABASE_URL"] = f"sqlite:///{Path(connection.settings_dict['NAME']).absolute()}"
    return {"command": str(script.resolve()), "args": ["mcp"], "env": env}


def over_http(address: Address) -> dict[str, Any]:
    origin = settings.SITE_URL or f"http://{address.url_host}:{address.port}"
    token = os.environ.get("VOLO_TOKEN")
    return {"type": "http", "url": f"{origin}/mcp"} | (
        {"headers": {"Authorization": f"Bearer {token}"}} if token else {}
    )
