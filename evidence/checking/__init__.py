"""Checking that cited sources are still there, are archived, and have not been retracted."""

from evidence.checking.survey import check_sources

__all__ = ["check_sources"]
