"""Importing a module registers its admin."""

from evidence.admin import (
    alerts,
    contributors,
    corrections,
    judgements,
    records,
    reports,
    sources,
    tasks,
    tokens,
    vocabulary,
)

__all__ = [
    "alerts",
    "contributors",
    "corrections",
    "judgements",
    "records",
    "reports",
    "sources",
    "tasks",
    "tokens",
    "vocabulary",
]
