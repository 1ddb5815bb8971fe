"""Reads environment variables. One that is empty counts as unset, and a bad one is refused by name."""

import os

from django.core.exceptions import ImproperlyConfigured

ON, OFF = ("1", "true", "on", "yes", "y", "ok"), ("0", "false", "off", "no", "n")


def text(name: str) -> str:
    # Not through django-environ, which takes a value that begins with $ for the name of another variable.
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool = False) -> bool:
    value = text(name) or str(default)
    if value.lower() not in ON + OFF:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not “{value}”.")
    return value.lower() in ON


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def whole_number(name: str, *, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not “{value}”.")
    return int(value)
