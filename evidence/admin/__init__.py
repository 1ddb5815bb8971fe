"""Importing a module registers its admin."""

from evidence.admin import contributors, judgements, records, reports, sources, tasks, tokens, vocabulary

__all__ = ["contributors", "judgements", "records", "reports", "sources", "tasks", "tokens", "vocabulary"]
