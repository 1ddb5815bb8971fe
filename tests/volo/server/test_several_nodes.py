"""Two real servers that share only a database and a secret key."""

import socket
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit

import pytest
import requests
from axes.models import AccessAttempt
from django.conf import global_settings

from tests import factories
from tests.servers import sign_in


class Cable:
    """Stands between a server and PostgreSQL, so that a test can pull it out."""

    def __init__(self, database_url):
        self.database = urlsplit(database_url)
        self.plugged_in, self.ends = True, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        here = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.url = database_url.replace(f"{self.database.hostname}:{self.database.port}", here)
        Thread(target=self._accept, daemon=True).start()

    def pull(self):
        self.plugged_in = False
        while self.ends:
            with self.ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        while True:
            near, _ = self.listener.accept()
            if not self.plugged_in:
                near.close()
                continue
            far = socket.create_connection((self.database.hostname, self.database.port))
            self.ends += [near, far]
            for ends in ((near, far), (far, near)):
                Thread(target=self._carry, args=ends, daemon=True).start()

    @staticmethod
    def _carry(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)


def test_they_share_sessions_corrections_and_rate_limits(database_url, serve, settings, tmp_path):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # The servers know only the real ones.
    edition, account = factories.published("As first published", slug="ovens"), factories.user()
    shared = {"DATABASE_URL": database_url, "VOLO_SECRET_KEY": settings.SECRET_KEY}
    nodes = [serve(VOLO_HOME=tmp_path / name, **shared) for name in ("one", "two")]
    one, two = (node.wait() for node in nodes)

    browser = sign_in(one, account.username, factories.PASSWORD)
    assert browser.get(f"{two.url}/admin/", allow_redirects=False).status_code == 200

    # Each request opens a new connection, so that every worker of both nodes is likely to hold the page.
    (etag,) = {node.get("/records/ovens/", headers={"Host": "localhost"}).headers["ETag"] for node in nodes * 8}
    factories.revised(edition.record, headline="As corrected")
    for node in nodes * 8:
        assert "As corrected" in node.get("/records/ovens/", headers={"Host": "localhost"}).text
        assert node.get("/records/ovens/", headers={"Host": "localhost", "If-None-Match": etag}).status_code == 200

    retraction = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "note": "The source withdrew it."}
    browser.post(f"{one.url}/admin/evidence/record/{edition.record_id}/retract/", retraction)
    assert "The source withdrew it." in two.get("/records/ovens/").text
    assert f"volo.acts: retracted record {edition.record_id} by" in one.log

    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in(one, account.username, "a wrong guess")
    assert "sessionid" not in sign_in(two, account.username, factories.PASSWORD).cookies

    assert not list((tmp_path / "one").iterdir())
    assert "a wrong guess" not in one.log


def test_a_node_answers_503_without_its_database_and_recovers_by_itself(postgresql, database_url, serve):
    factories.published(slug="ovens")
    cable = Cable(database_url)
    server = serve(DATABASE_URL=cable.url).wait()

    def statuses():
        return {server.get(path).status_code for path in ("/records/ovens/", "/api/v1/records/", "/healthz") * 8}

    assert statuses() == {200}
    cable.pull()
    assert statuses() == {503}
    cable.plugged_in = True
    assert statuses() == {200}

    # A restart of the database that no request saw costs no request either.
    cable.pull()
    cable.plugged_in = True
    assert statuses() == {200}
    assert "Service Unavailable: /records/ovens/ (" in server.log
    assert "Traceback" not in server.log


@pytest.mark.parametrize(("proxies", "client"), [("127.0.0.1", "203.0.113.9"), ("", "127.0.0.1")])
def test_only_a_trusted_proxy_is_believed(database_url, serve, proxies, client):
    site = {"VOLO_SITE_URL": "https://volo.example.org", "VOLO_TRUSTED_PROXIES": proxies}
    server = serve("--empty", "--workers", "1", DATABASE_URL=database_url, **site).wait()
    forwarded = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9:51234", "X-Forwarded-Proto": "https"}

    page = server.get("/method/", headers=forwarded)
    assert ("Strict-Transport-Security" in page.headers) == bool(proxies)
    assert server.get("/method/", allow_redirects=False).status_code == (301 if proxies else 200)

    token = "a" * 32
    form = {"username": "nobody", "password": "wrong", "csrfmiddlewaretoken": token}
    headers = {**forwarded, "Origin": site["VOLO_SITE_URL"], "Cookie": f"csrftoken={token}"}
    requests.post(f"{server.url}/admin/login/", form, headers=headers, timeout=60)
    assert AccessAttempt.objects.get().ip_address == client
