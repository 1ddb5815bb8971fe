"""A backup or restore that is killed leaves no copy of the database, and neither needs memory for the catalogue."""

import signal
import sys

import pytest
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

from tests.occupations.releases import CODE, run, write_csv
from tests.servers import volo, wait_until
from tests.volo.server.conftest import url_of

# Dies once the private copy is on disk: just before a backup is packed, or just after it is unpacked.
DIES = """
import os, signal
from volo import cli
from volo.backup import archive
def unpack(*arguments, unpack=archive.unpack):
    unpack(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)
archive.unpack, archive.pack = unpack, lambda *arguments, **options: os.kill(os.getpid(), signal.SIGKILL)
cli.main()
"""


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_killed_command_leaves_nothing(command, backup, tmp_path):
    before = backup.read_bytes()
    settings = {"VOLO_HOME": tmp_path, "DATABASE_URL": url_of(connection.settings_dict["NAME"])}

    killed = volo(command, backup, manage=[sys.executable, "-c", DIES], **settings)

    assert killed.returncode == -signal.SIGKILL, killed.stderr
    wait_until(lambda: {path.name for path in tmp_path.iterdir()} == {backup.name, "secret-key"})
    assert backup.read_bytes() == before


def test_what_a_power_cut_left_goes_with_the_next_backup_and_one_under_way_stays(register, tmp_path):
    left, in_use = tmp_path / ".volo-scratch-left", tmp_path / ".volo-scratch-in-use"
    for folder in (left, in_use):
        folder.mkdir()
        (folder / "register.sqlite3").write_text("private")
        (folder / "lock").write_text("taken")

    with (in_use / "lock").open("r+") as lock:
        locks.lock(lock, locks.LOCK_EX)
        call_command("backup", tmp_path / "backup.zip")

    assert {path.name for path in tmp_path.iterdir()} == {in_use.name, "backup.zip"}


def test_job_titles_come_back_without_all_being_filed_in_memory(transactional_db, client, tmp_path, monkeypatch):
    rows = [[CODE, "Title", "Description"], ["47-2111.00", "Electricians", "They wire."]]
    write_csv(tmp_path / "occupation_data.csv", rows)
    run("import_onet", tmp_path)
    found = client.get("/api/v1/resolve/?title=electrican").json()
    assert "Electricians" in str(found)
    call_command("backup", tmp_path / "backup.zip")
    call_command("flush", interactive=False)
    monkeypatch.setattr(
        "volo.search.job_titles.catalogue_titles.shelve_titles", lambda *_, **__: pytest.fail("Filed anew.")
    )

    call_command("restore", tmp_path / "backup.zip")

    assert client.get("/api/v1/resolve/?title=electrican").json() == found
