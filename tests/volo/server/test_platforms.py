"""It starts on every Python and system that the README names, or says at once why it cannot."""

import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.servers import volo, wait_until

CHECKOUT = Path(__file__).parents[3]


def after(statement):
    return [sys.executable, "-c", f"{statement}; from volo.cli import main; main()"]


# The defaults of macOS, and of Linux from Python 3.14.
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_workers_that_are_not_forked_answer_once_the_address_is_printed(method, database_url, serve):
    manage = after(f"import multiprocessing; multiprocessing.set_start_method({method!r})")
    server = serve("--empty", "--workers", "1", manage=manage, DATABASE_URL=database_url)
    wait_until(lambda: "VOLO is at" in server.log or server.process.poll() is not None)

    assert "Deployment" in server.get("/method/").text
    server.stop()
    assert "Traceback" not in server.log
    assert server.process.returncode == 0


def test_an_old_sqlite_is_refused_before_anything_is_written(tmp_path):
    manage = after("import sqlite3; sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.34.1', (3, 34, 1)")

    refused = volo("clearsessions", manage=manage, VOLO_HOME=tmp_path)

    assert refused.returncode == 1
    assert refused.stderr.startswith("VOLO needs SQLite 3.35 or later, and this Python has 3.34.1.")
    assert (tmp_path / "volo.sqlite3").read_bytes() == b""
    assert volo("version", manage=manage, VOLO_HOME=tmp_path, DATABASE_URL="postgres://localhost/volo").returncode == 0


@pytest.mark.parametrize("pins", ["requirements.txt", "requirements-dev.txt"])
def test_an_intel_mac_gets_a_cryptography_that_has_a_wheel(pins):
    intel_mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    lines = [Requirement(line) for line in (CHECKOUT / pins).read_text().splitlines() if "cryptography" in line]
    (pin,) = [line for line in lines if not line.marker or line.marker.evaluate(intel_mac)]
    assert str(pin.specifier).startswith("==48.")
