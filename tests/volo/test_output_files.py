"""No command writes over a file that is not its own kind of output."""

import os
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tests import factories

pytestmark = pytest.mark.django_db
WRITERS = {
    "backup": lambda file: call_command("backup", file),
    "export_register": lambda file: call_command("export_register", file),
    "dumpdata": lambda file: call_command("dumpdata", "evidence.Stage", "-o", file),
    "spectacular": lambda file: call_command("spectacular", "--file", file),
}
every_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


@pytest.fixture
def home(settings, tmp_path):
    """A data folder in use. Its database is a stand-in, so that a failure here costs no other test its own."""
    settings.VOLO_HOME = tmp_path / "home"
    (settings.VOLO_HOME / "bundle").mkdir(parents=True)
    files = {"secret-key": "s3cret", "volo.sqlite3": "SQLite format 3", "volo.sqlite3-wal": "", "volo.sqlite3.lock": ""}
    for name, content in files.items():
        (settings.VOLO_HOME / name).write_text(content)
    return settings.VOLO_HOME


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@every_writer
def test_the_data_folder_is_safe_by_any_name(write, home, tmp_path):
    names = ["secret-key", "volo.sqlite3.lock", "bundle/current.zip"]
    targets = [home / name for name in (*names, *(f"volo.sqlite3{end}" for end in ("", "-wal", "-shm", "-journal")))]
    (tmp_path / "by-folder").symlink_to(home)
    for number, target in enumerate(list(targets)):
        (tmp_path / f"soft-{number}").symlink_to(target)
        targets += [tmp_path / f"soft-{number}", tmp_path / "by-folder" / "bundle" / ".." / target.relative_to(home)]
        if target.exists():
            os.link(target, tmp_path / f"hard-{number}")
            targets.append(tmp_path / f"hard-{number}")
    before = contents(tmp_path)

    for target in targets:
        with pytest.raises(CommandError, match="cannot take the place"):
            write(target)

    assert contents(tmp_path) == before


@every_writer
def test_a_database_outside_the_data_folder_is_safe_too(write):
    if connection.vendor != "sqlite":
        pytest.skip("needs SQLite")
    with pytest.raises(CommandError, match="VOLO keeps its own data there"):
        write(Path(f"{connection.settings_dict['NAME']}-journal"))


@every_writer
def test_so_is_the_log_of_another_installation_while_it_is_empty(write, tmp_path):
    (tmp_path / "volo.sqlite3-wal").touch()
    with pytest.raises(CommandError, match="working file"):
        write(tmp_path / "volo.sqlite3-wal")


def test_each_replaces_its_own_output_and_no_other(tmp_path):
    for name, write in WRITERS.items():
        write(tmp_path / name)
    (tmp_path / "settings.json").write_text('{"name": "another program"}')
    (tmp_path / "notes.gz").write_text("Not even compressed.")
    factories.published()

    for name, write in WRITERS.items():
        before = contents(tmp_path)
        for other in before.keys() - {tmp_path / name}:
            with pytest.raises(CommandError, match="it is not an earlier"):
                write(other)
        assert contents(tmp_path) == before
        earlier = (tmp_path / name).stat().st_ino
        write(tmp_path / name)
        assert (tmp_path / name).stat().st_ino != earlier


def test_a_link_to_an_earlier_output_or_an_empty_file_is_written_through(tmp_path):
    (tmp_path / "made-by-mktemp").touch()
    (tmp_path / "latest.zip").symlink_to("made-by-mktemp")
    for _ in range(2):
        call_command("export_register", tmp_path / "latest.zip")
    assert (tmp_path / "latest.zip").is_symlink()
    assert (tmp_path / "made-by-mktemp").read_bytes().startswith(b"PK")


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.xml", "a.yaml", "a.json.gz", "a.json.bz2", "a.json.xz"])
def test_a_dump_in_any_format_can_be_made_again_and_loaded(name, vocabulary, tmp_path, capsys):
    for _ in range(2):
        call_command("dumpdata", "evidence.Stage", "--indent=2", format=name.split(".")[1], output=str(tmp_path / name))
    call_command("loaddata", tmp_path / name)
    assert "Installed 7 object(s)" in capsys.readouterr().out


def test_a_dump_does_not_reach_the_key_by_losing_its_ending(home):
    with pytest.raises(CommandError, match="zip"):
        call_command("dumpdata", "evidence.Stage", "-o", home / "secret-key.zip")
    assert (home / "secret-key").read_text() == "s3cret"


def test_a_failed_dump_leaves_the_last_one(vocabulary, tmp_path):
    WRITERS["dumpdata"](tmp_path / "dump.json")
    before = contents(tmp_path)
    with pytest.raises(CommandError):
        call_command("dumpdata", "evidence.Nothing", "-o", tmp_path / "dump.json")
    assert contents(tmp_path) == before


def test_the_other_schema_command_is_guarded(home):
    with pytest.raises(CommandError, match="cannot take the place"):
        call_command("generateschema", "--file", home / "secret-key")
