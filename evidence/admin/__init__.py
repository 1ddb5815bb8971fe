"""Importing a module registers its admin."""

from evidence.admin import contributors, corrections, judgements, records, reports, sources, tasks, tokens, vocabulary

__all__ = [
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
