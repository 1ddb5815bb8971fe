"""Importing a module registers its admin."""

from evidence.admin import contributors, judgements, records, reports, sources, tasks, vocabulary

__all__ = ["contributors", "judgements", "records", "reports", "sources", "tasks", "vocabulary"]
