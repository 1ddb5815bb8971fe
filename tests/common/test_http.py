import os
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from gzip import compress
from runpy import run_path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ValidationError
from django.utils.http import http_date

from common import http
from occupations.catalogue.download import download
from tests.stand_ins import PUBLIC, Handler
from volo.settings import services

STORY = "http://news.example/story"


def in_turn(*answers):
    answers = iter(answers)
    return lambda request: request.reply(*next(answers))


def test_turning_the_archive_off_turns_its_index_off(monkeypatch):
    monkeypatch.setattr(os, "environ", {"VOLO_WAYBACK_URL": "off"})

    assert run_path(services.__file__)["WAYBACK_INDEX_URL"] == ""


def test_every_request_says_who_is_asking(outside, settings):
    settings.SITE_URL, settings.CONTACT_EMAIL = "https://volo.example", "desk@volo.example"
    outside.pages["/story"] = (200,)

    http.Client().get(STORY)
    download(STORY)

    assert {each["User-Agent"] for each in outside.headers} == {
        "VOLO (+https://volo.example; mailto:desk@volo.example)"
    }


def test_a_refused_download_names_the_missing_contact(outside, settings):
    settings.CONTACT_EMAIL, outside.pages["/story"] = "", (403,)

    with pytest.raises(ValidationError, match="VOLO_CONTACT"):
        download(STORY)


def test_a_download_cannot_be_redirected_into_the_private_network(outside):
    outside.hosts["inner.example"], outside.pages["/story"] = ["10.0.0.5"], (302, b"", "http://inner.example/")

    with pytest.raises(ValidationError, match="private address"):
        download(STORY)
    assert outside.dialled == [PUBLIC]


def test_robots_txt_is_read_once_and_obeyed_at_a_redirect_too(outside):
    rules = b"User-agent: *\nDisallow: /*.pdf$\nCrawl-delay: 20\n"
    outside.pages = {"/robots.txt": (200, rules), "/story": (200,), "/moved": (302, b"", "/paper.pdf")}
    client = http.Client()

    assert client.get(STORY).ok
    with pytest.raises(http.NoAnswerError, match=r"robots\.txt"):
        client.get("http://news.example/moved")

    assert outside.requests == ["/robots.txt", "/story", "/moved"]
    assert outside.waits[-1] > 10


def test_a_robots_txt_that_is_out_of_order_allows_nothing(outside):
    outside.pages["/robots.txt"] = (503,)

    with pytest.raises(http.NoAnswerError, match="503"):
        http.Client().get(STORY)
    assert outside.requests == ["/robots.txt"]


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("spell", [str, lambda seconds: http_date(time.time() + seconds)])
def test_retry_after_is_waited_for_or_else_the_host_is_left_alone(outside, status, spell):
    soon, late = ((status, b"", None, {"Retry-After": spell(seconds)}) for seconds in (40, 4000))
    outside.pages["/story"] = in_turn(soon, (200, b"Here"), late)
    client = http.Client(STORY, pause=0)

    assert client.get(STORY).body == b"Here"
    assert 20 < outside.waits[0] <= 40
    assert client.get(STORY).status == status
    with pytest.raises(http.NoAnswerError, match=str(status)):
        client.get(STORY)
    assert len(outside.requests) == 3


def test_a_rate_limit_that_is_announced_sets_the_pace(outside):
    outside.pages["/story"] = (200, b"", None, {"x-rate-limit-limit": "2", "x-rate-limit-interval": "60s"})
    client = http.Client(STORY)

    client.get(STORY)
    client.get(STORY)

    assert 15 < outside.waits[0] <= 30


def test_the_size_is_bounded_after_unpacking(outside):
    outside.pages["/story"] = (200, compress(bytes(1_000_000)), None, {"Content-Encoding": "gzip"})

    assert http.Client().get(STORY, limit=5000, cut=True).body == bytes(5000)
    with pytest.raises(http.TooLongError):
        http.Client().get(STORY, limit=5000)


def test_a_name_is_not_looked_up_again_after_it_is_checked(outside, monkeypatch):
    answers = iter([[PUBLIC], ["10.0.0.5"]])
    monkeypatch.setattr(http.transport, "resolve", lambda host, port: next(answers))
    outside.pages["/story"] = (200,)

    assert http.Client("http://service.example").get(STORY).ok
    assert outside.dialled == [PUBLIC]


@pytest.fixture
def proxy(outside, monkeypatch):
    """The stand-in is the proxy too: it answers for whatever address it is given."""
    for scheme in "http", "https":
        monkeypatch.setenv(f"{scheme}_proxy", outside.url.replace("//", "//volo:secret@"))
    outside.pages["/story"] = (200, b"Here")
    return outside


def test_the_proxy_is_used_except_for_the_hosts_that_are_excepted(proxy, monkeypatch):
    assert http.Client().get(STORY).body == b"Here"
    assert (proxy.requests[-1], proxy.dialled[-1]) == (STORY, "127.0.0.1")
    assert proxy.headers[-1]["Proxy-Authorization"] == "Basic dm9sbzpzZWNyZXQ="

    monkeypatch.setenv("no_proxy", "news.example")
    http.Client().get(STORY)
    assert (proxy.requests[-1], proxy.dialled[-1]) == ("/story", PUBLIC)
    assert "Proxy-Authorization" not in proxy.headers[-1]


@pytest.mark.parametrize("host", ["inner.example", "unknown.example"])
def test_the_proxy_is_asked_only_for_an_address_that_has_been_checked(proxy, host):
    proxy.hosts["inner.example"], proxy.pages["/moved"] = ["10.0.0.5"], (302, b"", f"http://{host}/")

    for url in f"https://{host}/", "http://news.example/moved":
        with pytest.raises(http.OutOfBoundsError):
            http.Client().get(url)
    assert not any(host in request for request in proxy.requests)


@pytest.mark.parametrize("address", ["127.0.0.1:81", "http://unknown.example", "socks5://127.0.0.1:81"])
def test_a_faulty_proxy_is_not_held_against_the_site(outside, monkeypatch, address):
    monkeypatch.setenv("http_proxy", address)

    with pytest.raises(http.NoAnswerError, match="proxy") as raised:
        http.Client().get(STORY)
    assert not isinstance(raised.value, http.SilenceError)


def self_signed(host, path):
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=Test"),
        datetime.now(UTC),
    )
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    return path


def test_https_goes_through_a_tunnel_and_its_certificate_is_checked(proxy, monkeypatch, tmp_path):
    certificate = self_signed("news.example", tmp_path / "site.pem")
    site = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    site.load_cert_chain(certificate)

    def tunnel(request):
        proxy.requests.append(f"CONNECT {request.path}")
        request.reply(200)
        with suppress(OSError), site.wrap_socket(request.connection, server_side=True) as line:
            Handler(line, request.client_address, proxy)

    monkeypatch.setattr(Handler, "do_CONNECT", tunnel, raising=False)
    monkeypatch.setattr(http.transport, "_encryption", lambda: ssl.create_default_context(cafile=certificate))
    proxy.hosts["other.example"] = [PUBLIC]

    assert http.Client().get("https://news.example/story").body == b"Here"
    assert proxy.requests[-2:] == ["CONNECT news.example:443", "/story"]
    with pytest.raises(http.NoAnswerError, match="certificate"):
        http.Client().get("https://other.example/story")
