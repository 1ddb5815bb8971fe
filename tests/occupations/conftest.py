import pytest

from tests.occupations.releases import run, write_csv, write_release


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
