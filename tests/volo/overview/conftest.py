import pytest
import time_machine

from evidence import acts
from evidence.importers.starter import load_vocabulary
from occupations.models import Dataset
from tests import factories as make
from tests.contents import built_once

JOBS = {"43-6014": 2_000, "43-4051": 3_000, "15-1252": 1_000, "21-1018": 500, "53-3032": 3_500}


def coded(title, code, fit="exact"):
    job = make.occupation(title, group=code[:2])
    job.codes.create(code=code, fit=fit)
    return job


@pytest.fixture
def wages(db):
    """10,000 made-up jobs."""
    survey = Dataset.objects.create(slug="s", title="Job survey", publisher="A bureau", date="May 2025")
    jobs = survey.measures.create(column="jobs", name="Jobs", unit="jobs")
    for code, value in JOBS.items():
        jobs.figures.create(subject=code, value=value)


@pytest.fixture
def picture(_two_quarters):
    """Eight live records and seven tasks, published over two quarters of 2025. It is then 20 May."""
    with time_machine.travel("2025-05-20 13:00 +0000"):
        yield


@pytest.fixture
@built_once
def _two_quarters(db):
    load_vocabulary()
    with time_machine.travel("2025-02-10 12:00 +0000"):
        secretary, agent = coded("Secretary", "43-6014.00"), coded("Agent", "43-4051.00")
        developer, driver = coded("Developer", "15-1252.00"), coded("Van driver", "53-3032.00", "nearest")
        # BLS counts these two under one code. Neither is assessed.
        counsellors = [coded("Addiction counsellor", "21-1011.00"), coded("Counsellor", "21-1014.00")]
        letters, diary = make.task("Letters", of=secretary), make.task("Diary", of=secretary)
        code, review = make.task("Code", of=developer), make.task("Review", of=developer)
        calls, driving = make.task("Calls", of=agent), make.task("Driving", of=driver)
        make.task("Loading", of=driver)
        make.task("Shorthand", of=secretary, retired=True)

        typed = make.published("Robots type", tasks=[letters, code], event_date="2024-03-31", countries=("IE", "US"))
        wrong = make.published("Robots answer", tasks=[calls], event_date="2024-04", countries=("US",))
        make.published("Vans drive", tasks=[driving], event_date="2024", countries=("US",))
        make.published("Counsellors take notes", occupations=counsellors, event_date="2023-11", event_end="2024-02")
        make.published("A diary trial", tasks={diary: "untested"}, stage="pilot", event_date="2024-01")
        make.judgement(letters, "human-led")
        make.judgement(code, cites=[typed])
        for task in (diary, review, driving):
            make.judgement(task, "augmented")
        make.judgement(calls, cites=[wrong])

    with time_machine.travel("2025-05-20 12:00 +0000"):
        broad = {"stage": "adoption", "event_date": "2024-08"}
        make.published("Offices use it", scope="groups", groups=("15", "43"), occupations=[secretary], **broad)
        make.published("Everybody uses it", scope="all", **broad)
        make.published("Robots are banned", scope="groups", groups=("43",), stage="constraint", event_date="2015")
        make.published("Code is reviewed", tasks=[review], stage="capability", event_date="2025-01-01")
        make.submitted("Unpublished", tasks=[calls], stage="forecast", countries=("FR",))
        make.judgement(letters, cites=[make.revised(typed.record, means="Fewer than was said.")])
        make.judgement(diary, "augmented", reason="Still so.")
        acts.retract(record=wrong.record, by=make.author(), note="It never happened.")
