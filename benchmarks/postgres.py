"""A PostgreSQL server of the benchmark's own, which it is free to stop."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, run
from tempfile import TemporaryDirectory

import psycopg

from benchmarks.processes import free_port

# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None


@dataclass(frozen=True)
class Postgres:
    folder: Path
    port: int

    @property
    def url(self) -> str:
        return f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def start(self) -> None:
        self.call("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self.folder}")

    def stop(self) -> None:
        """As a crash would: no checkpoint, and no goodbye to its clients."""
        self.call("pg_ctl", "stop", "-m", "immediate")

    def execute(self, sql: str) -> None:
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(sql)

    def call(self, program: str, *arguments: str) -> None:
        # Debian keeps the server's programs off the PATH.
        found = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), default=program)
        run([found, "-D", self.folder, *arguments], user=OWNER, cwd=self.folder, stdout=DEVNULL, check=True)


@contextmanager
def postgres() -> Iterator[Postgres]:
    with TemporaryDirectory(prefix="volo-postgres-") as folder:
        if OWNER:
            shutil.chown(folder, OWNER)
        server = Postgres(Path(folder), free_port())
        server.call("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8")
        server.start()
        try:
            yield server
        finally:
            if (server.folder / "postmaster.pid").exists():
                server.stop()
