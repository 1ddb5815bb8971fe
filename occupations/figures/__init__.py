"""Figures that others have published: which files are known, and reading and loading them."""
