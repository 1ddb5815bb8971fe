import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
import time_machine
from django.contrib.admin.models import ADDITION, LogEntry
from django.core.management import call_command
from django_otp.plugins.otp_totp.models import TOTPDevice

from evidence import acts
from tests import factories
from tests.contents import built_once

LONG_AGO = datetime(2025, 3, 4, 5, 6, 7, 123457, tzinfo=UTC)


@pytest.fixture
@built_once
def register(transactional_db):
    """A little of everything, made at a moment that a restore could not stamp by accident. Returns a live edition."""
    with time_machine.travel(LONG_AGO, tick=False):
        editor = factories.person("Editor", username="ada")
        TOTPDevice.objects.create(user=editor.user, name="phone")
        task = factories.task("Reading scans", of=factories.occupation("放射科医生"))
        first = factories.published("16.9% of “scans” \v <read>", slug="scans", tasks=[task], event_date="2024-03")
        LogEntry.objects.log_actions(editor.user.pk, [task], ADDITION)
        factories.judgement(task, cites=[first])
        edition = factories.revised(first.record, means="One paragraph.\n\nAnother, with a \\ and a %s.")
        acts.retract(record=factories.published(tier="secondary").record, by=editor, note="It did not happen.")
        factories.draft("Only a draft", by=editor)
        factories.copy(edition.citations.get().source, pages=["One.", "二"], data=bytes(range(256)) * 1100)
        task.title = "Reading X-rays"
        task.save()
    return edition


@pytest.fixture
def backup(register, tmp_path):
    file = tmp_path / "volo-backup.zip"
    call_command("backup", file)
    return file


@pytest.fixture
def elsewhere(tmp_path):
    """Runs commands in another installation: a new data folder with its own SQLite file."""

    def run(*arguments):
        environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "volo.settings", "VOLO_HOME": str(tmp_path / "other")}
        environment.pop("DATABASE_URL", None)
        manage = Path(__file__).parents[3] / "manage.py"
        return subprocess.run([sys.executable, manage, *arguments], env=environment, capture_output=True, text=True)

    return run
