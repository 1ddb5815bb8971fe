import json
import random
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.urls import reverse
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from common.db.freshness import current_token
from evidence.models import Edition, Record, Source
from tests import factories
from tests.volo.backup.conftest import LONG_AGO
from volo.search import indexing
from volo.search.fulltext import matching


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed
    }


def altered(backup, *, sql="", **manifest):
    """An intact file whose contents are not what this release writes."""
    with ZipFile(backup) as archive:
        manifest = {**json.loads(archive.read("manifest.json")), **manifest}
        database = archive.extract("register.sqlite3", backup.parent)
    with closing(sqlite3.connect(database)) as editing:
        editing.executescript(sql)
    with ZipFile(backup, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.write(database, "register.sqlite3")
    return backup


def test_everything_comes_back_exactly_by_way_of_another_installation(backup, elsewhere, tmp_path):
    """Run on PostgreSQL, this goes to SQLite and back."""
    before = everything()
    assert "Restored" in elsewhere("restore", backup).stdout
    assert "Backed up" in elsewhere("backup", tmp_path / "again.zip").stdout
    call_command("flush", interactive=False)

    call_command("restore", tmp_path / "again.zip")

    assert everything() == before
    ada = User.objects.get(username="ada")
    assert ada.check_password(factories.PASSWORD)
    assert ada.has_perm("evidence.publish_record")
    assert TOTPDevice.objects.get(user=ada).created_at == LONG_AGO
    assert Edition.objects.live().get().published_at == LONG_AGO


def test_work_goes_on_and_no_deleted_row_hands_its_history_to_a_new_one(register, tmp_path):
    deleted = factories.source()
    deleted_id = deleted.pk
    deleted.delete()
    call_command("backup", tmp_path / "backup.zip")
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM sqlite_sequence"
            if connection.vendor == "sqlite"
            else "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S' AND relname LIKE 'evidence%'"
        )

    call_command("restore", tmp_path / "backup.zip", "--replace")

    assert factories.published().citations.get().source_id > deleted_id
    assert factories.revised(register.record, means="Something else.").number == 3


@pytest.mark.parametrize("occupy", [factories.occupation, lambda: Record.objects.create(headline="A", slug="a")])
def test_a_register_in_use_is_replaced_only_when_told(backup, occupy):
    backed_up = everything()
    call_command("flush", interactive=False)
    occupy()
    in_use = everything()

    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", backup)
    assert everything() == in_use

    call_command("restore", backup, "--replace")
    assert everything() == backed_up


def test_search_and_cached_pages_follow_the_restored_register(register, tmp_path):
    call_command("backup", tmp_path / "backup.zip")
    tokens = {current_token()}
    factories.revised(register.record, headline="Since the backup")
    tokens.add(current_token())
    call_command("flush", interactive=False)
    indexing.rebuild()

    call_command("restore", tmp_path / "backup.zip")

    assert list(matching(Edition.objects.live(), "scan")) == [register]
    assert not matching(Edition.objects.all(), "since")
    assert current_token() not in tokens


def test_everybody_is_signed_out(register, tmp_path):
    client = factories.signed_in(factories.user())
    call_command("backup", tmp_path / "backup.zip")
    assert client.get(reverse("admin:index")).status_code == 200

    call_command("restore", tmp_path / "backup.zip", "--replace")

    assert client.get(reverse("admin:index")).status_code == 302


def test_readers_see_the_old_register_until_the_new_one_is_whole(backup):
    factories.published("Since the backup")
    seen = []

    def read():
        with closing(connection):
            return Edition.objects.live().count()

    def after_each_statement(execute, *arguments):
        result = execute(*arguments)
        seen.append(reader.submit(read).result(timeout=10))
        return result

    with ThreadPoolExecutor() as reader, connection.execute_wrapper(after_each_statement):
        call_command("restore", backup, "--replace")

    assert set(seen) == {2}
    assert Edition.objects.live().count() == 1


def unpacked(content):
    with suppress(BadZipFile, zlib.error, EOFError), ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_damage_is_refused_wherever_it_falls(backup):
    whole, before, chance = backup.read_bytes(), everything(), random.Random(1)
    flips = [0, 50, len(whole) - 22, *chance.sample(range(300, len(whole) - 300), 20)]
    damaged = [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in flips]
    # Now and then a changed byte unpacks to the very same data, which is no damage.
    intact = unpacked(whole)
    damaged = [content for content in damaged if unpacked(content) != intact]
    assert len(damaged) > 15
    for content in [*damaged, b"", whole[: len(whole) // 2], whole[:-30], b"slug,headline\n"]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match="is damaged, or is not a VOLO backup"):
            call_command("restore", backup, "--replace")
    assert everything() == before


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"format": 2}, "newer backup format"),
        ({"format": "one"}, "is damaged"),
        ({"sql": "INSERT INTO django_migrations VALUES (999, 'evidence', '0999_later', '2099-01-01')"}, "0999_later"),
        ({"sql": "DELETE FROM django_migrations WHERE app = 'axes'"}, "could not be migrated"),
        ({"sql": "DROP TABLE otp_totp_totpdevice"}, "old data is still in place"),
        ({"sql": "DELETE FROM evidence_contributor"}, "old data is still in place"),
    ],
)
def test_a_refused_or_failed_restore_leaves_the_old_data(backup, change, refusal):
    factories.published("Since the backup")
    before = everything()

    with pytest.raises(CommandError, match=refusal):
        call_command("restore", altered(backup, **change), "--replace")

    assert everything() == before
    assert factories.source() == Source.objects.first()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"No such file.*absent\.zip"):
        call_command("restore", tmp_path / "absent.zip")


def test_an_older_release_will_not_touch_a_newer_database(backup):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("evidence", "0999_later")
    try:
        for command in (["backup", backup], ["restore", backup, "--replace"]):
            with pytest.raises(CommandError, match="The database is from a newer release"):
                call_command(*command)
    finally:
        recorder.record_unapplied("evidence", "0999_later")


def test_a_backup_of_an_older_schema_is_migrated_on_its_way_in(backup, elsewhere, tmp_path):
    key = TOTPDevice.objects.get().key
    assert elsewhere("restore", backup).returncode == 0
    # Takes away the devices' timestamp columns, and then whole tables.
    assert elsewhere("migrate", "otp_totp", "0002").returncode == 0
    assert elsewhere("migrate", "axes", "zero").returncode == 0
    assert elsewhere("backup", tmp_path / "older.zip").returncode == 0
    call_command("flush", interactive=False)

    call_command("restore", tmp_path / "older.zip")

    device = TOTPDevice.objects.get(user__username="ada")
    assert device.key == key
    assert device.created_at != LONG_AGO
    assert Edition.objects.live().get().slug == "scans"
