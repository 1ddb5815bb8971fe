from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zlib import crc32

from django.core.files import locks
from django.db import OperationalError, connection, transaction

REGISTER_LOCK_ID = 0x564F4C4F  # "VOLO"


@contextmanager
def register_lock() -> Iterator[None]:
    """A transaction in which nobody else is changing the register. Also a decorator: `@register_lock()`.

    The rules span records, sources, stages and judgements, and editors write seldom, so one lock is both simpler
    and safer than row locks taken in the right order. Readers never wait for it.
    """
    with transaction.atomic():
        # SQLite needs nothing more: its IMMEDIATE transactions already admit one writer at a time.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [REGISTER_LOCK_ID])
        yield


@contextmanager
def register_lock_if_free() -> Iterator[bool]:
    """Whether the lock could be had without waiting. For a write that may be left undone, as in answering a GET."""
    with connection.cursor() as cursor, ExitStack() as held:
        if connection.vendor == "postgresql":
            held.enter_context(transaction.atomic())
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [REGISTER_LOCK_ID])
            is_free = cursor.fetchone()[0]
        else:
            cursor.execute("PRAGMA busy_timeout")
            milliseconds, is_free = cursor.fetchone()[0], True
            wait_for_locks(0)
            try:
                held.enter_context(transaction.atomic())
            except OperationalError:
                is_free = False
            finally:
                wait_for_locks(milliseconds // 1000)
        yield is_free


@contextmanager
def sole_runner(name: str) -> Iterator[bool]:
    """Whether no other process, on any machine, is inside a block of this name. It never waits, and is no transaction.

    The lock goes with the process, so one that is killed leaves nothing to clear up.
    """
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.{name}.lock").open("w") as file:
            yield locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
        return
    lock_id = REGISTER_LOCK_ID << 32 | crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [lock_id])
        is_ours = cursor.fetchone()[0]
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [lock_id])


@contextmanager
def read_only_snapshot() -> Iterator[None]:
    """Every read sees the same moment, and no writer waits. On SQLite, `atomic` would take the write lock."""
    if connection.in_atomic_block:
        yield
        return
    # Django finds this out in a transaction of its own, which would fail inside ours and so mean no.
    _ = connection.features.supports_json_field
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def wait_for_locks(seconds: int) -> None:
    """From now on, this connection gives up with an `OperationalError` after waiting so long for another writer."""
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = {seconds * 1000}")
