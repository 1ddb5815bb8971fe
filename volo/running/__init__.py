"""Serving the site and keeping it safe and fresh."""

from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

READ_ONLY_SQLSTATE = "25006"


def is_database_trouble(error: BaseException | None) -> bool:
    """The database is away, busy, full or read-only: none of these is a fault in the code."""
    sqlstate = error and getattr(error.__cause__, "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) or sqlstate == READ_ONLY_SQLSTATE


def one_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
