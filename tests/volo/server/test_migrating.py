import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext

from common.db import frozen
from common.db.freshness import current_token
from evidence.models import Change, Edition, Stage
from tests import factories
from volo import cli
from volo.server import release, setup

pytestmark = pytest.mark.django_db(transaction=True)


def assert_frozen():
    for write in (lambda: Edition.objects.update(headline="Rewritten"), Change.objects.all().delete):
        with pytest.raises(IntegrityError, match="frozen"), transaction.atomic():
            write()


@pytest.mark.parametrize("failure", [ZeroDivisionError, KeyboardInterrupt])
def test_the_triggers_are_back_after_a_failed_migration(monkeypatch, failure):
    record = factories.revised(factories.published().record, means="Corrected.").record

    def fail(*arguments, **options):
        raise failure

    monkeypatch.setattr(MigrationExecutor, "migrate", fail)
    with pytest.raises(failure):
        call_command("migrate", verbosity=0)

    assert_frozen()
    before = current_token()
    factories.edit(record, headline="Private")
    assert current_token() == before
    Stage.objects.update(definition="Public")
    assert current_token() != before


def test_the_next_command_mends_what_a_killed_migration_left():
    factories.revised(factories.published().record, means="Corrected.")
    frozen.thaw(using="default")
    release.note_migrated_by("")
    setup.require_tables()
    assert_frozen()


def test_rows_are_frozen_again_after_a_restore(tmp_path):
    factories.revised(factories.published().record, means="Corrected.")
    call_command("backup", tmp_path / "backup")
    call_command("restore", tmp_path / "backup", "--replace")
    assert_frozen()


def test_a_database_that_was_only_migrated_gets_its_stages():
    call_command("migrate", verbosity=0)
    setup.require_tables()
    assert Stage.objects.count() == 7


def test_only_migrate_upgrades_a_database_that_is_behind(monkeypatch, capsys):
    monkeypatch.setattr(setup, "_is_behind", lambda executor: True)
    monkeypatch.setattr("sys.argv", ["volo", "rebuild_search"])
    with pytest.raises(SystemExit, match="Run `volo migrate` first"):
        cli.main()
    monkeypatch.setattr("sys.argv", ["volo", "migrate", "--skip-checks"])
    cli.main()
    assert "Running migrations" in capsys.readouterr().out


def test_a_restart_writes_nothing_until_the_code_changes(monkeypatch):
    setup.migrate()
    setup.first_run(starter=False)
    before = current_token()
    with CaptureQueriesContext(connection) as queries:
        setup.migrate()
        setup.first_run(starter=False)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}

    monkeypatch.setattr(release, "this_code", lambda: "the next release")
    setup.migrate()
    assert current_token() != before
