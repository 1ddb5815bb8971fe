"""A long download begins at once, under the real server, and never looks whole if it is not."""

import sys
from http.client import HTTPConnection
from pathlib import Path
from socket import create_connection

import pytest
import requests

from tests import factories
from tests.servers import wait_until

SCRIPTED = [sys.executable, str(Path(__file__).with_name("scripted_downloads.py"))]
PROXIED = {"X-Forwarded-For": "203.0.113.9"}


def test_a_long_download(database_url, serve, tmp_path):
    """One test, because starting a server is dear."""
    cues = tmp_path / "cues"
    cues.mkdir()
    factories.published()
    settings = {"DATABASE_URL": database_url, "CUES": cues, "VOLO_TRUSTED_PROXIES": "127.0.0.1"}
    server = serve("--workers", "1", manage=SCRIPTED, **settings).wait()

    def begin(**headers):
        for cue in cues.iterdir():
            cue.unlink()
        response = server.get("/records.csv", stream=True, headers={"Accept-Encoding": "identity", **headers})
        assert response.status_code == 200
        return response

    # It begins before its end is written, and what is published meanwhile is not in it.
    response = begin()
    factories.published("Later")
    (cues / "end").touch()
    rows = response.text.split()
    assert (rows[0], len(rows), rows[-1]) == ("1", 3002, "1")

    # A failure cuts the connection, and spares one that was opened later.
    for headers in ({}, {"Accept-Encoding": "gzip"}, {**PROXIED, "Via": "HTTP/1.1 nginx"}):
        response, later = begin(**headers), HTTPConnection(server.address)
        later.request("GET", "/healthz")
        later.getresponse().read()
        (cues / "fail").touch()
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            response.content  # noqa: B018
        later.request("GET", "/healthz")
        assert later.getresponse().status == 200
        later.close()
    wait_until(lambda: server.log.count("A download failed after it had begun. (connection lost)") == 3)

    # Whoever might take a cut for the end is sent nothing until all of it is written.
    for headers in (PROXIED, {**PROXIED, "Via": "HTTP/1.0 nginx"}, {"Via": "1.0 first, 1.1 second"}):
        assert server.get("/records.csv", headers=headers).status_code == 503
    with create_connection(("127.0.0.1", server.port)) as old, old.makefile("rb") as answer:
        old.sendall(b"GET /records.csv HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert answer.readline().split()[1] == b"503"

    # A reader who reads nothing holds neither the snapshot nor the next download.
    stalled = begin()
    (cues / "more").touch()
    wait_until((cues / "closed").exists)
    assert server.get("/changes.csv").status_code == 200
    assert len(stalled.content.split()) == 33002
    assert "Traceback" not in server.log
