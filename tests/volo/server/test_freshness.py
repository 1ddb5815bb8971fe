from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from common.db import frozen
from common.db.freshness import current_token
from common.db.locking import register_lock
from evidence import acts
from evidence.models import Edition, Report, Source, Stage
from occupations.models import Occupation
from tests import factories
from tests.servers import wait_until
from volo.server.freshness_triggers import watched_tables

pytestmark = pytest.mark.django_db

WRITES = {
    "save": lambda edition: edition.stage.save(),
    "update": lambda edition: Stage.objects.update(definition="Reworded."),
    "bulk_create": lambda edition: Occupation.objects.bulk_create([Occupation(title="Baker", slug="baker")]),
    "bulk_update": lambda edition: Edition.objects.bulk_update([edition], ["region"]),
    "link": lambda edition: edition.occupations.clear(),
    "raw": lambda edition: connection.cursor().execute("DELETE FROM evidence_recordslug"),
}


def elsewhere(work):
    """Runs on a connection of its own."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    return ThreadPoolExecutor(1).submit(run)


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_every_way_of_writing_replaces_the_token(write):
    edition = factories.published()
    before = current_token()
    with frozen.thawed():  # As in a restore.
        write(edition)
    assert current_token() != before


def test_every_watched_table_has_its_triggers_after_migrating():
    query = {
        "sqlite": "SELECT tbl_name FROM sqlite_master WHERE name LIKE 'renew_register%' GROUP BY 1 HAVING count(*)=3",
        "postgresql": "SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname = 'renew_register'",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor])
        assert sorted(table for (table,) in cursor.fetchall()) == watched_tables()
    assert {"evidence_edition", "evidence_edition_occupations", "occupations_task"} <= set(watched_tables())


def test_reports_and_signing_in_leave_it_alone():
    edition = factories.published()
    before = current_token()
    Report.objects.create(edition=edition, text="The figure is wrong.", sender="someone")
    factories.signed_in(factories.user())
    assert current_token() == before


def test_a_part_keeps_its_token_until_its_own_tables_change():
    def tokens():
        return current_token("catalogue"), current_token("job_titles")

    job = factories.occupation()
    before = tokens()
    factories.published(occupations=[job])
    assert tokens() == before
    job.job_titles.create(title="Ward sister")
    assert tokens()[0] == before[0]
    assert tokens()[1] != before[1]
    job.entries.create(code="29-1141.00", title="Registered Nurses")
    assert tokens()[0] != before[0]


def test_a_rollback_takes_its_token_with_it():
    before = current_token()
    with transaction.atomic():
        factories.occupation()
        abandoned = current_token()
        transaction.set_rollback(True)
    assert current_token() == before
    factories.occupation()
    assert current_token() not in (before, abandoned)


def test_others_see_the_new_token_with_the_commit_and_not_before(transactional_db):
    before = current_token()
    with register_lock():
        factories.occupation()
        halfway = current_token()
        factories.occupation()
        assert elsewhere(current_token).result() == before
    assert elsewhere(current_token).result() == current_token() not in (before, halfway)


def test_emptying_the_database_replaces_it(transactional_db):
    factories.occupation()
    before = current_token()
    call_command("flush", interactive=False, inhibit_post_migrate=True)
    assert current_token() != before


def test_a_source_cannot_change_unseen_while_its_first_citation_is_published(postgresql, transactional_db):
    edition = factories.submitted()
    wrote, blocked = Event(), "SELECT 1 FROM pg_locks WHERE NOT granted AND pid = %s"
    publisher = connection.connection.info.backend_pid

    @transaction.atomic
    def write_while_private():
        Source.objects.update(publisher="Another")
        wrote.set()
        wait_until(lambda: connection.connection.execute(blocked, [publisher]).fetchone())

    other = elsewhere(write_while_private)
    assert wrote.wait(60)
    acts.publish(edition=edition, by=factories.author())
    assert Source.objects.get().publisher == "Another"
    other.result()


def test_a_write_outside_the_lock_cannot_deadlock_with_an_act(postgresql, transactional_db):
    factories.stage()
    wrote, blocked = Event(), "SELECT 1 FROM pg_locks WHERE NOT granted AND pid = %s"
    actor = connection.connection.info.backend_pid

    @transaction.atomic
    def write_then_lock():
        Stage.objects.update(definition="Reworded.")
        wrote.set()
        wait_until(lambda: connection.connection.execute(blocked, [actor]).fetchone())
        with register_lock():
            factories.occupation()

    other = elsewhere(write_then_lock)
    assert wrote.wait(60)
    with register_lock():
        factories.occupation()
    other.result()
    assert Occupation.objects.count() == 2
