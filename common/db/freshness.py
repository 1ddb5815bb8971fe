"""Reading the random tokens that the database replaces whenever what they stand for changes."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar, TypeVarTuple

from cachetools import LRUCache
from django.db import DEFAULT_DB_ALIAS, connections

Arguments = TypeVarTuple("Arguments")
Value = TypeVar("Value")

REGISTER = "register"
READ_TOKEN = {
    "postgresql": "SELECT concat(token, current_setting('volo.' || subject, true)) FROM volo_token WHERE subject = %s",
    "sqlite": "SELECT token FROM volo_token WHERE subject = ?",
}


def current_token(subject: str = REGISTER) -> str:
    """Whatever was computed from the register, or from one part of it, is true for as long as this is the same.

    That holds only for what readers can see. A draft, a pending edition or an uncited source may change beneath it.
    """
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    database.ensure_connection()
    # Straight to the driver: Django's cursor would be most of the cost of a cached page.
    with database.wrap_database_errors:
        return str(database.connection.execute(READ_TOKEN[database.vendor], [subject]).fetchone()[0])


def cached_while_fresh(
    size: int = 1, subject: str = REGISTER
) -> Callable[[Callable[[*Arguments], Value]], Callable[[*Arguments], Value]]:
    """Keeps a function's last few answers until the public register, or that part of it, changes. Do not alter them."""

    def decorate(compute: Callable[[*Arguments], Value]) -> Callable[[*Arguments], Value]:
        answers: LRUCache[tuple[*Arguments], tuple[str, Value]] = LRUCache(size)
        lock = Lock()

        @wraps(compute)
        def answer(*arguments: *Arguments) -> Value:
            # Read first: a change in between makes the answer newer than its token, never older.
            token = current_token(subject)
            # A crowd of readers after a change causes one computation.
            with lock:
                if arguments not in answers or answers[arguments][0] != token:
                    answers[arguments] = token, compute(*arguments)
                return answers[arguments][1]

        return answer

    return decorate
