import pytest

from evidence import acts
from evidence.importers.starter import load_vocabulary
from evidence.models import Token
from occupations.models import Dataset
from tests import factories
from tests.contents import built_once


@pytest.fixture
def token(vocabulary):
    token = Token(contributor=factories.author(), label="Research agent")
    acts.issue_token(token=token, by=factories.author())
    return token


@pytest.fixture
@built_once
def varied(db):
    """A small register with one of everything that a serializer can hold. Returns its occupation."""
    load_vocabulary()
    by, nurse = factories.author(), factories.occupation("Nurse")
    nurse.codes.create(code="29-1141.00", fit="exact")
    entry = nurse.entries.create(code="29-1141.00", title="Registered Nurses")
    statement = entry.statements.create(id=1, text="Keep patients' charts.")
    survey = Dataset.objects.create(slug="s", title="Survey", publisher="P", licence="CC0", url="https://example.org")
    measure = survey.measures.create(column="pay", name="Median pay", meaning="Half earn more.", unit="dollars")
    measure.figures.create(subject="29-1140", subject_title="Nurses of all kinds", value=90_000)
    measure.figures.create(subject="1", statement=statement, label="Not published")
    jobs = survey.measures.create(column="jobs", name="Jobs", meaning="Employees only.", unit="jobs")
    jobs.figures.create(subject="29-1141", value=3_000)
    nurse.job_titles.create(title="Ward sister")
    notes, rounds = factories.task("Writing notes", of=nurse), factories.task("Ward rounds", of=nurse)
    notes.statements.add(statement)
    first = factories.published("Scribes write the notes", tasks=[notes], slug="scribes", event_date="2024-03")
    factories.judgement(notes, "human-led")
    factories.judgement(notes, cites=[first])
    factories.revised(first.record, headline="Scribes draft the notes")
    acts.add_notice(record=first.record, by=by, note="A reader has queried this.")
    factories.published("A trust stops", tasks=[notes], tier="secondary", follows=first.record, relation="contradicts")
    gone = factories.published("Robots do the rounds", tasks=[rounds], stage="pilot", slug="robots")
    acts.retract(record=gone.record, by=by, note="It never happened.")
    acts.note_empty_search(task=rounds, searched_on=first.interpreted_on, note="Trade press", by=by)
    return nurse
