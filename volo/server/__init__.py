"""Serving the site and keeping it safe and fresh."""

import errno
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

# Python's usual 700 would look for cycles several times in each page or act, among objects that are about to go anyway.
OBJECTS_BETWEEN_COLLECTIONS = 10_000
READ_ONLY_SQLSTATE = "25006"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def is_database_trouble(error: BaseException | None) -> bool:
    """The database is away, busy, full or read-only: none of these is a fault in the code."""
    sqlstate = error and getattr(error.__cause__, "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) or sqlstate == READ_ONLY_SQLSTATE


def is_disk_trouble(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in NO_ROOM


def one_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
