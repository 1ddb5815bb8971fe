"""The `volo` command in bad surroundings: one line, never a traceback."""

import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.servers import free_port, volo
from volo import cli
from volo.settings import environment

PRODUCTION = {"VOLO_SITE_URL": "https://volo.example.org", "VOLO_TRUSTED_PROXIES": "127.0.0.1"}


def assert_one_line(result, words):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert words in result.stderr
    assert "s3cret" not in result.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "volo"),
        ("DATABASE_URL", "mysql://volo:s3cret@localhost/volo"),
        ("DATABASE_URL", "postgres://volo:s3cret@localhost:port/volo"),
        ("DATABASE_URL", "postgres://volo:s3cret@localhost"),
        ("EMAIL_URL", "volo:s3cret@localhost"),
        ("VOLO_HOME", __file__),
        ("VOLO_PAGE_CACHE_MB", "-1"),
        ("VOLO_REQUIRE_TOTP", "required"),
        ("VOLO_SITE_URL", "volo.example.org"),
        ("VOLO_TRUSTED_PROXIES", "*"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    assert_one_line(volo("check", **{"VOLO_HOME": tmp_path, name: value}), name)


@pytest.mark.parametrize("bind", ["8000", "localhost:99999", "[::1"])
def test_a_bad_address(tmp_path, bind):
    assert_one_line(volo("serve", "--bind", bind, VOLO_HOME=tmp_path), "HOST:PORT")


def test_a_port_is_taken_even_if_its_owner_would_share_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as owner:
        result = volo("serve", "--bind", f"127.0.0.1:{owner.getsockname()[1]}", VOLO_HOME=tmp_path)
    assert_one_line(result, "already in use")


@pytest.mark.parametrize("command", ["serve --bind 127.0.0.1:{port}", "migrate", "import_sources library.bib"])
def test_an_unreachable_database(tmp_path, command):
    url = f"postgres://volo:s3cret@127.0.0.1:{free_port()}/volo"
    result = volo(*command.format(port=free_port()).split(), VOLO_HOME=tmp_path, DATABASE_URL=url)
    assert_one_line(result, "Cannot use the database")


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "volo.sqlite3").write_text("Not a database. " * 100)
    assert_one_line(volo("clearsessions", VOLO_HOME=tmp_path), "not a database")


def test_processes_that_start_together_agree_on_a_key_that_only_its_owner_reads(tmp_path):
    def key(_):
        return volo(
            "shell", "-v0", "-c", "from django.conf import settings; print(settings.SECRET_KEY)", VOLO_HOME=tmp_path
        ).stdout

    assert set(ThreadPoolExecutor(3).map(key, range(3))) == {(tmp_path / "secret-key").read_text() + "\n"}
    assert {stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("secret-key", "volo.sqlite3")} == {0o600}


def test_a_key_is_taken_as_written(monkeypatch):
    monkeypatch.setenv("VOLO_SECRET_KEY", "$HOME")
    assert environment.text("VOLO_SECRET_KEY") == "$HOME"


def test_another_system_is_refused_in_one_line(monkeypatch):
    monkeypatch.setattr(cli, "os", SimpleNamespace(name="nt"))
    with pytest.raises(SystemExit, match="Linux and macOS"):
        cli.main()


def test_production_settings_pass_the_deployment_check(tmp_path):
    result = volo("check", "--deploy", "--fail-level", "WARNING", VOLO_HOME=tmp_path, **PRODUCTION)
    assert result.returncode == 0, result.stderr
    assert "(0 silenced)" in result.stdout
