import pkgutil
import threading
from pathlib import Path

import pytest
from django.core.files import locks
from django.db import connection
from hypothesis import HealthCheck, Phase, settings

from evidence.importers.starter import load_vocabulary
from tests import contents, databases, factories
from tests.occupations.releases import run, write_csv, write_release
from tests.stand_ins import Outside
from volo.website.identity import this_site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    # Shrinking a failure that touches the database takes minutes. `--hypothesis-profile=default` does it.
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, django_db_blocker, pytestconfig):
    """On SQLite, pytest-django is handed a database that is already migrated."""
    if connection.vendor != "sqlite" or not hasattr(pytestconfig, "cache"):
        return django_db_keepdb
    with django_db_blocker.unblock():
        target = connection.settings_dict["TEST"]["NAME"]
        databases.copy_migrated_sqlite(target, kept_in=pytestconfig.cache.mkdir("migrated"))
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        contents.as_migrated()


@pytest.fixture
def vocabulary(db):
    load_vocabulary()


@pytest.fixture
def starter(db, tmp_path_factory, worker_id):
    """Loaded once for the whole run, by whichever process asks first."""
    folder = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent
    with (folder / "starter.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        databases.fill_with_starter(folder / "starter.sqlite3")


@pytest.fixture(autouse=True)
def _starter_comes_first(request):
    """Its rows keep their ids, which another fixture's rows could otherwise have taken."""
    if "starter" in request.fixturenames:
        request.getfixturevalue("starter")


@pytest.fixture(autouse=True)
def _site_is_known(request, _starter_comes_first):
    """As it is to a worker from its start, so that no count of queries depends on which test came before."""
    if "db" in request.fixturenames or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        this_site()


@pytest.fixture
def import_release(db, tmp_path):
    return lambda tables=None, **options: run("import_onet", write_release(tmp_path / "release", tables, **options))


@pytest.fixture
def catalogue(import_release):
    import_release()


@pytest.fixture
def import_figures(db, tmp_path):
    def _import(rows, *options, name="figures.csv", **dialect):
        return run("import_figures", write_csv(tmp_path / name, rows, **dialect), *options)

    return _import


@pytest.fixture
def editor(db):
    """The contributor behind `editor_client`, with every right."""
    return factories.person()


@pytest.fixture
def editor_client(editor):
    return factories.signed_in(editor.user)


@pytest.fixture
def outside(settings, monkeypatch):
    """Every outside service and site, on loopback. No real name is resolved, and no other socket opened."""
    with Outside() as server:
        monkeypatch.setattr("common.http.transport.resolve", server.resolve)
        monkeypatch.setattr("common.http.transport.dial", server.dial)
        monkeypatch.setattr("common.http.pace.sleep", server.waits.append)
        for service in "doi", "crossref", "wayback", "wayback_index", "arxiv":
            setattr(settings, f"{service.upper()}_URL", f"{server.url}/{service}")
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture
def copying(outside, settings, monkeypatch):
    """The stand-in, with copies fetched from it. They are parsed in this process, since each child costs a second."""
    settings.FETCH_COPIES = True
    monkeypatch.setattr("common.child_process.run", lambda name, *values, **bounds: pkgutil.resolve_name(name)(*values))
    return outside


@pytest.fixture(scope="session")
def shared():
    """The folder of real inputs beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real input files in ../shared are not here")
    return folder
