import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from django.core.management import CommandError

from common.imports.files import MEGABYTE, SIZE_LIMIT
from occupations.catalogue import download
from occupations.catalogue.queries import releases
from occupations.models import Entry
from tests.occupations.releases import run, write_release

pytestmark = pytest.mark.django_db


@pytest.fixture
def site(tmp_path):
    """A publisher on loopback, with one good address and several bad ones."""
    archive = Path(shutil.make_archive(tmp_path / "onet", "zip", write_release(tmp_path / "r", version=None)))
    body, finished = archive.read_bytes(), threading.Event()

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, chunks = {
                "/db_30_3_text.zip": (200, {"Content-Length": len(body)}, [body]),
                "/latest": (302, {"Location": "/db_30_3_text.zip"}, []),
                "/to-ftp": (302, {"Location": f"ftp://127.0.0.1:{self.server.server_port}/"}, []),
                "/huge": (200, {"Content-Length": SIZE_LIMIT + 1}, []),
                "/endless": (200, {}, [bytes(MEGABYTE)] * (SIZE_LIMIT // MEGABYTE + 1)),
                "/short": (200, {"Content-Length": len(body)}, [body[:100]]),
                "/page": (200, {}, [b"<html>Moved</html>"]),
                "/silent": (200, {}, []),
            }.get(self.path, (404, {}, []))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.writelines(chunks)
            if self.path == "/silent":
                finished.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        finished.set()
        server.shutdown()


def test_it_imports_from_an_address(site):
    run("import_onet", f"{site}/db_30_3_text.zip")
    assert (Entry.objects.count(), releases()) == (4, ["30.3"])


def test_it_follows_a_redirect(site):
    assert "occupations added: 4" in run("import_onet", f"{site}/latest")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/missing", "404"),
        ("/to-ftp", "other than an http"),
        ("/huge", "larger than the limit"),
        ("/endless", "larger than the limit"),
        ("/short", "closed before the end"),
        ("/page", "has no Occupation Data file"),
    ],
)
def test_a_bad_download_says_why(site, path, message):
    with pytest.raises(CommandError, match=message):
        run("import_onet", site + path)


@pytest.mark.parametrize(("seconds", "path"), [(0.05, "/silent"), (0, "/db_30_3_text.zip")])
def test_it_gives_up_on_a_slow_server(site, monkeypatch, seconds, path):
    monkeypatch.setattr(download, "TIME_LIMIT", seconds)
    with pytest.raises(CommandError, match="did not answer within"):
        run("import_onet", site + path)


def test_it_reads_only_http_addresses(tmp_path):
    with pytest.raises(CommandError, match="only http and https"):
        run("import_onet", write_release(tmp_path).as_uri())
