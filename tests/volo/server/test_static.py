import gzip

import pytest
from bs4 import BeautifulSoup
from django.templatetags.static import static

from volo.server.static import fingerprint


@pytest.mark.parametrize("address", ["/method/", "/admin/login/", "/nothing-here/"])
def test_styles_come_compressed_and_are_kept_for_good(client, db, address):
    links = BeautifulSoup(client.get(address).content, "html.parser").select("link[rel=stylesheet]")
    assert links
    for link in links:
        response = client.get(link["href"], headers={"Accept-Encoding": "gzip"})
        assert b"{" in gzip.decompress(response.getvalue())
        assert "immutable" in response["Cache-Control"]


@pytest.mark.parametrize("query", ["", "?v=", "?v=of-another-release"])
def test_any_other_address_of_a_file_must_be_checked_again(client, db, query):
    response = client.get(f"/static/volo/site.css{query}")
    assert response.getvalue()
    assert "max-age=0" in response["Cache-Control"]


def test_a_changed_file_has_a_new_address(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    addresses = set()
    for rule in ("a {}", "b {}"):
        (tmp_path / "changing.css").write_text(rule)
        fingerprint.cache_clear()  # As a restart does.
        addresses.add(static("changing.css"))
    assert len(addresses) == 2


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize("address", ["/method/", "/api/v1/stages/", "/static/volo/site.css", "/data/register.zip"])
def test_a_304_has_the_headers_of_the_200_that_it_stands_for(client, vocabulary, address, encoding):
    full = client.get(address, headers={"Accept-Encoding": encoding})
    again = client.get(address, headers={"Accept-Encoding": encoding, "If-None-Match": full["ETag"]})
    assert (full.status_code, again.status_code) == (200, 304)
    for header in ("ETag", "Vary", "Cache-Control"):
        assert again.get(header) == full.get(header)
