"""Requests that arrive together ask the database for the freshness token once between them."""

from contextlib import suppress
from threading import Lock

from django.db import Error

from common.db.freshness import REGISTER
from volo.server.lanes import spare_connection

QUERY = f"SELECT token FROM volo_token WHERE subject = '{REGISTER}'"


class SharedToken:
    """A request takes only an answer that was asked for after it arrived, so it sees every change made before it."""

    def __init__(self) -> None:
        self.database = spare_connection()
        self.lock = Lock()
        self.times_asked = 0
        self.token = ""

    def __call__(self) -> str:
        """Empty if the database does not answer."""
        on_arrival = self.times_asked
        with self.lock:
            if self.times_asked == on_arrival:
                self.times_asked += 1
                self.token = ""  # Should the asking raise, those who wait must not take the last answer.
                self.token = self._ask()
            return self.token

    def _ask(self) -> str:
        with suppress(Error), self.database.wrap_database_errors:
            if token := self._read():
                return token
        self.database.close()
        return ""

    def _read(self) -> str:
        """Straight to the driver: a cursor would be most of the cost of a cached page."""
        database = self.database
        if not database.connection:
            database.ensure_connection()
            if database.vendor == "postgresql":
                database.connection.pgconn.prepare(b"token", QUERY.encode())
        if database.vendor == "sqlite":
            return str(database.connection.execute(QUERY).fetchone()[0])
        answer = database.connection.pgconn.exec_prepared(b"token", None)
        return answer.get_value(0, 0).decode() if answer.ntuples else ""
