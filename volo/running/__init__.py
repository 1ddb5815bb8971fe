"""Serving the site and keeping it safe and fresh."""

from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

# The database is away, busy, full or read-only: none of these is a fault in the code.
DATABASE_TROUBLE = (OperationalError, InterfaceError)


def one_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
