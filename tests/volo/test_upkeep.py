"""`volo upkeep` runs what is due, once, whatever else is running or has failed."""

import threading
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.models import F

from common.db.locking import sole_runner
from evidence.models import Lead
from tests.evidence.inbox.feeds import item, rss, watched
from tests.forms import words
from tests.occupations.releases import run, writes
from volo.management.commands.upkeep import JOBS
from volo.models import UpkeepRun

pytestmark = pytest.mark.django_db
CHECK = "evidence.management.commands.check_sources.Command.handle"


def raising(error):
    def handle(*args, **options):
        raise error

    return handle


def test_it_runs_what_is_due_and_the_desk_says_when(outside, editor_client):
    watched(outside, rss(item("Robots arrive")))
    assert "leads added: 1" in run("upkeep", "--dry-run")
    assert (Lead.objects.count(), UpkeepRun.objects.count()) == (0, 0)
    assert f"Jobs run: {len(JOBS)}, not due: 0" in run("upkeep")
    assert Lead.objects.count() == 1
    assert "Upkeep last ran" in words(editor_client.get("/admin/"))

    outside.requests.clear()
    assert [sql for sql in writes("upkeep") if "upkeeprun" not in sql and "evidence_lead" in sql] == []
    assert ("check_sources" in run("upkeep"), outside.requests) == (False, [])
    UpkeepRun.objects.update(at=F("at") - timedelta(days=7))
    assert "Is its timer running?" in words(editor_client.get("/admin/"))
    assert "check_sources" in run("upkeep")


def test_a_failure_stops_no_other_job_and_reaches_the_desk(outside, editor_client, monkeypatch):
    watched(outside, rss())
    monkeypatch.setattr("evidence.management.commands.fetch_leads.Command.handle", raising(KeyError("a fault")))
    with pytest.raises(CommandError, match="A job failed"):
        run("upkeep")
    assert UpkeepRun.objects.filter(failure="").count() == len(JOBS) - 1
    assert "fetch_leads failed: 'a fault'" in words(editor_client.get("/admin/"))


def test_a_job_that_was_stopped_is_still_due(outside, monkeypatch):
    with monkeypatch.context() as stopping:
        stopping.setattr(CHECK, raising(KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            run("upkeep")
    assert "Links checked" in run("upkeep")


def test_a_job_that_another_process_is_running_is_left_to_it(outside):
    started, may_end = threading.Event(), threading.Event()

    def other():
        with sole_runner("check_sources"):
            started.set()
            may_end.wait()
        connection.close()

    (thread := threading.Thread(target=other)).start()
    started.wait()
    try:
        assert "running elsewhere: 1" in run("upkeep")
    finally:
        may_end.set()
        thread.join()
    assert "Links checked" in run("upkeep")
