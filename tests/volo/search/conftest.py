import pytest
from bs4 import BeautifulSoup

from tests.occupations.releases import run, write_release
from tests.occupations.world import write_world


@pytest.fixture
def import_release(db, tmp_path):
    return lambda tables=None, *options: run("import_onet", write_release(tmp_path / "release", tables), *options)


@pytest.fixture
def search(db, client):
    """The titles that /search/ lists under each of its headings' ids."""

    def _search(q):
        response = client.get("/search/", {"q": q})
        assert response.status_code == 200
        sections = BeautifulSoup(response.content, "html.parser").select("section[id]")
        found = {section["id"]: [title.text for title in section.select("h3")] for section in sections}
        return {name: titles for name, titles in found.items() if titles}

    return _search


@pytest.fixture
def import_world(db, tmp_path):
    return lambda files=None, tables=None: run("import_catalogue", write_world(tmp_path / "world", files, tables))
