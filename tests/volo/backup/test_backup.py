import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from evidence.models import Edition, Record
from tests import factories


def test_the_file_is_for_its_owner_alone_even_where_it_replaces_a_public_one(register, tmp_path):
    file = tmp_path / "backup.zip"
    call_command("backup", file)
    file.chmod(0o644)

    call_command("backup", file)

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [file]


def test_any_sqlite_client_can_read_it(backup, tmp_path):
    with closing(sqlite3.connect(ZipFile(backup).extract("register.sqlite3", tmp_path))) as database:
        assert ("Only a draft",) in database.execute("SELECT headline FROM evidence_record").fetchall()


def test_an_editor_can_publish_meanwhile_and_the_backup_holds_none_of_it(register, tmp_path):
    def publish():
        with closing(connection):
            factories.published("Published during the backup")

    def between_records_and_editions(execute, sql, *arguments):
        if 'FROM "evidence_edition" ' in sql:
            with ThreadPoolExecutor() as another_connection:
                another_connection.submit(publish).result()
        return execute(sql, *arguments)

    with connection.execute_wrapper(between_records_and_editions):
        call_command("backup", tmp_path / "backup.zip")
    assert Edition.objects.live().filter(headline="Published during the backup").exists()

    call_command("restore", tmp_path / "backup.zip", "--replace")
    assert not Record.objects.filter(headline="Published during the backup").exists()
    assert not Edition.objects.filter(headline="Published during the backup").exists()


def test_a_failed_backup_leaves_the_last_one_as_it_was(backup, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = backup.read_bytes()
    factories.draft()
    monkeypatch.setattr("os.fsync", full)

    with pytest.raises(CommandError, match=r"No backup was written.*No space left"):
        call_command("backup", backup)

    assert backup.read_bytes() == before
    assert list(backup.parent.iterdir()) == [backup]


@pytest.mark.parametrize(("name", "refusal"), [(".", "cannot take the place"), ("no/backup.zip", "no folder")])
def test_it_needs_somewhere_to_write(name, refusal, tmp_path):
    with pytest.raises(CommandError, match=refusal):
        call_command("backup", tmp_path / name)


def test_a_wrong_data_folder_is_not_backed_up_as_if_empty_nor_written_over(elsewhere, tmp_path):
    assert "holds no register" in elsewhere("backup", tmp_path / "backup.zip").stderr
    assert not (tmp_path / "backup.zip").exists()
    assert "cannot take the place" in elsewhere("backup", tmp_path / "other" / "volo.sqlite3").stderr
