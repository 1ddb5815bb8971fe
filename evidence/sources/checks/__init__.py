"""Asking whether cited sources are still there, are archived, and have not been retracted."""
