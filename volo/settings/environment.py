"""Reads environment variables. One that is empty counts as unset, and a bad one is refused by name."""

from django.core.exceptions import ImproperlyConfigured
from environ import Env

env = Env()


def text(name: str) -> str:
    return str(env.str(name, default="")).strip()


def switch(name: str) -> bool:
    return bool(env.bool(name, default=False))


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def whole_number(name: str, *, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not “{value}”.")
    return int(value)
