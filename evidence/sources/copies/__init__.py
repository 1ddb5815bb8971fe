"""Fetching a source's document, reading its text, and telling what has changed in it."""
