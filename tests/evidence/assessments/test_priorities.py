import pytest
from django.utils import timezone

from evidence.assessments.priorities import unassessed
from evidence.models import OccupationRequest
from occupations.figures.employment import Employment
from occupations.models import Dataset, OccupationCode
from tests import factories as make
from tests.evidence.assessments.drafts import entry, hygienist, proposed

pytestmark = pytest.mark.django_db


@pytest.fixture
def jobs():
    measure = Dataset.objects.create(slug="jobs").measures.create(column="all", unit="jobs")
    for code, value in {"29-1141": 500_000, "31-1120": 300_000, "25-9045": 150_000, "29-1292": 50_000}.items():
        measure.figures.create(subject=code, value=value)
    codes = {
        "nurses": "29-1141.00",
        "acute nurses": "29-1141.01",
        "home aides": "31-1121.00",
        "care aides": "31-1122.00",
        "assistants": "25-9042.00",
        "hygienists": "29-1292.00",
    }
    return {title: entry(code, title, statements=()) for title, code in codes.items()}


def ranking(contributor=None):
    return [each.occupation.title for each in unassessed(contributor)]


def test_only_exact_fits_are_covered_and_a_combined_code_counts_once(jobs):
    near = make.task().occupation
    OccupationCode.objects.create(occupation=near, code="29-1141.00", fit="nearest")
    make.task(of=jobs["acute nurses"])
    assert Employment.load().percent_covered == 0

    make.task(of=jobs["home aides"])
    assert ranking() == ["assistants", "hygienists", "care aides"]
    for title in ("care aides", "assistants"):
        make.task(of=jobs[title])
    assert Employment.load().percent_covered == 45


def test_records_and_requests_move_an_occupation_up(jobs, django_assert_num_queries):
    make.published(occupations=[jobs["assistants"]])
    OccupationRequest.objects.create(occupation=jobs["hygienists"], hour="2025-01-01T00:00Z", count=25)

    with django_assert_num_queries(8):
        assert ranking()[:3] == ["hygienists", "nurses", "assistants"]


def test_a_token_learns_nothing_of_others_drafts(jobs):
    asker = make.person()
    before = unassessed(asker)
    make.submitted(occupations=[jobs["assistants"]])
    proposed(hygienist(slug="nurse", onet_code="29-1141.00"))

    assert unassessed(asker) == before
    assert (ranking()[0], ranking()[-1], ranking(make.author())[-1]) == ("assistants", "nurses", "nurses")


def test_a_code_that_an_assessed_job_has_as_its_nearest_is_offered_only_on_request(jobs):
    make.task(of=make.occupation("Ward sister")).occupation.codes.create(code="29-1141.00", fit="nearest")
    assert "nurses" not in ranking()

    OccupationRequest.objects.create(occupation=jobs["nurses"], hour=timezone.now(), count=1)
    assert ranking()[0] == "nurses"
