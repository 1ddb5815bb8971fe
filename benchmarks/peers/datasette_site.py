"""Datasette at its fastest: an immutable file, with nothing computed that the page does not need."""

import os

from datasette.app import Datasette

application = Datasette(
    immutables=[os.environ["CONTENT"]],
    settings={
        "default_page_size": int(os.environ["PAGE_SIZE"]),
        "suggest_facets": False,
        # So that a slow count is waited for, as in the other two, and not dropped from the page.
        "sql_time_limit_ms": 60_000,
        "facet_time_limit_ms": 60_000,
    },
).app()
