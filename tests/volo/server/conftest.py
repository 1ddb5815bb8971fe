import uuid
from urllib.parse import quote

import pytest
from django.db import connection

from tests.servers import Server


@pytest.fixture
def serve(tmp_path):
    """Starts `volo serve` as a process of its own, and stops it after the test."""
    started = []

    def start(*arguments, **settings):
        started.append(Server(tmp_path, *arguments, **{"VOLO_HOME": tmp_path / "home", **settings}))
        return started[-1]

    yield start
    for server in started:
        server.stop()


def url_of(name):
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    user, password, host, port = (
        quote(str(connection.settings_dict[part]), safe="") for part in ("USER", "PASSWORD", "HOST", "PORT")
    )
    return f"postgres://{user}:{password}@{host}:{port or 5432}/{name}"


@pytest.fixture
def database_url(transactional_db):
    """The test's own database, so that factories write what a server reads."""
    return url_of(connection.settings_dict["NAME"])


@pytest.fixture
def new_database_url(transactional_db, tmp_path):
    """A database with no tables, of the kind that the tests are running on."""
    if connection.vendor == "sqlite":
        yield url_of(tmp_path / "new.sqlite3")
        return
    name = f"test_volo_{uuid.uuid4().hex}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    yield url_of(name)
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgresql():
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
