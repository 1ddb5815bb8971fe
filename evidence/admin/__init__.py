"""Importing a module registers its admin."""

from evidence.admin import sources

__all__ = ["sources"]
