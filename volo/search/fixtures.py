"""The lists of words and titles that come with VOLO."""

import tomllib
from pathlib import Path
from typing import Any

from django.conf import settings


def read_fixture(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(settings.CONTENT_DIR) / "fixtures" / name).read_text("utf-8"))
