"""Rule 15 for prose that an upgrade finds already published, and for the starter's own."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from common.db import frozen
from evidence.importers import starter
from evidence.models import Answer, AnswerFlag, Judgement, ReviewFlag
from tests import factories as make
from tests.evidence.assessments.drafts import assessed
from tests.evidence.assessments.test_draws_on import SETBACKS, prose, state

pytestmark = pytest.mark.django_db
MIGRATION = "0014_flag_outlived_prose"


@pytest.fixture
def study():
    task = make.task(slug="copy", of=make.occupation("Writer"))
    return make.published(slug="study", tasks=[task], measures=["21%"]).record


def upgrade():
    """From a register that holds only the flags of evidenced judgements, as the releases before rule 15 left it."""
    with frozen.thawed():
        AnswerFlag.objects.all().delete()
        ReviewFlag.objects.filter(judgement__basis="inference").delete()
    apps = MigrationLoader(connection).project_state(("evidence", MIGRATION)).apps
    import_module(f"evidence.migrations.{MIGRATION}").flag_outlived_prose(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("setback", SETBACKS.values(), ids=SETBACKS)
def test_an_upgrade_flags_what_had_outlived_its_record_and_leaves_the_past_as_it_read(client, study, setback):
    assessed(prose())
    setback(study)
    before = timezone.now()

    upgrade()

    assert state(client) == (False, True)
    assert Answer.objects.shown(before).exists()
    assert not Judgement.objects.as_of(before).get().under_review


def test_an_upgrade_leaves_what_was_written_since_a_correction(client, study):
    make.revised(study, means="Corrected.")
    assessed(prose())
    make.revised(study, kind="typo", means="Spelt right.")

    upgrade()

    assert state(client) == (True, False)


def test_an_answer_that_had_given_way_to_a_judgement_did_so_from_the_same_moment(study):
    make.judgement(study.bearings.get().task, cites=study.editions.live())
    assessed({"slug": "writer", "answer": "It is going."})
    make.revised(study, means="Corrected.")

    upgrade()

    assert AnswerFlag.objects.get().raised_at == ReviewFlag.objects.get().raised_at


def test_a_starter_that_holds_a_reversal_starts_with_nothing_flagged(vocabulary, monkeypatch):
    job = starter.read_folder("occupations")["translator"]
    record = starter.read_folder("records")["machine-translation-us-jobs-2025"]
    inferred = [task | {"judgement": task["judgement"] | {"cites": [], "draws_on": ["first"]}} for task in job["tasks"]]
    folders = {
        "occupations": {"translator": job | {"tasks": inferred, "draws_on": ["first"]}},
        "records": {"first": record, "second": record | {"follows": "first", "relation": "reverses"}},
        "notes": {},
    }
    monkeypatch.setattr(starter, "read_folder", folders.get)
    monkeypatch.setattr(starter, "read_functions", dict)

    starter.load_starter()

    assert Answer.objects.shown().count() == 1
    assert [each.under_review for each in Judgement.objects.as_of(None)] == [False] * len(inferred)
