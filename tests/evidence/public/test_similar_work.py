import pytest
from django.utils import timezone

from evidence.public.occupations.similar_work import similar_work
from occupations.catalogue.moves import prospects_of, shared_activities
from occupations.models.task import cover_statements
from tests import factories
from tests.occupations.releases import CLOCKS, CODE, KITES, LAMPS, STUNT_KITES, page_of, run
from tests.occupations.world import write_world

pytestmark = pytest.mark.django_db

ACTIVITIES = ["Cut fabrics.", "Sew fabrics.", "Clean work areas.", "Trim wicks.", "Climb ladders.", "Light lamps."]
# Each statement's entry, text and activities.
STATEMENTS = {
    1: (KITES, "Cut and sew sails from cloth.", [0, 1]),
    2: (KITES, "Sweep the floor.", [2]),
    3: (STUNT_KITES, "Cut and sew curved sails.", [0, 1]),
    4: (LAMPS, "Wash soot from the glass.", [2]),
    5: (LAMPS, "Tend the lamps.", [3, 4, 5]),
}


@pytest.fixture
def sewing(tmp_path):
    links = [[code, pk, activity] for pk, (code, _, its) in STATEMENTS.items() for activity in its]
    tables = {
        "Task Statements": [
            [CODE, "Task ID", "Task"],
            *([code, pk, text] for pk, (code, text, _) in STATEMENTS.items()),
        ],
        "GWAs to IWAs to DWAs": [["DWA ID", "DWA Title"], *map(list, enumerate(ACTIVITIES))],
        "Tasks to DWAs": [[CODE, "Task ID", "DWA ID"], *links],
    }
    run("import_catalogue", write_world(tmp_path, tables=tables))
    return covering("Sewing sails", [1])


def covering(title, statements):
    task = factories.task(title, of=page_of(KITES))
    cover_statements({task: statements})
    return task


def found(code, moment=None):
    return [each.task_id for each in similar_work(page_of(code).pk, moment)]


def test_it_finds_another_occupations_task_and_says_what_they_share(sewing, django_assert_max_num_queries):
    factories.judgement(sewing)
    stunt_kites = page_of(STUNT_KITES).pk

    with django_assert_max_num_queries(7):
        [similar] = similar_work(stunt_kites)

    assert (similar.task_id, similar.occupation_id) == (sewing.pk, sewing.occupation_id)
    assert (similar.activities, similar.statement_ids) == (("Cut fabrics.", "Sew fabrics."), (3,))
    assert found(KITES) == found(CLOCKS) == []


def test_only_a_task_that_is_judged_and_current_counts(sewing):
    before = timezone.now()
    assert found(STUNT_KITES) == []

    factories.judgement(sewing)
    assert (found(STUNT_KITES), found(STUNT_KITES, before)) == ([sewing.pk], [])

    sewing.retired = True
    sewing.save()
    assert found(STUNT_KITES) == []


def test_one_activity_between_unlike_jobs_is_a_stretch(sewing):
    factories.judgement(covering("Sweeping offcuts", [2]))

    assert shared_activities(page_of(LAMPS).pk, [page_of(KITES).pk]) == {page_of(KITES).pk: ["Clean work areas."]}
    assert found(LAMPS) == []


def test_two_tasks_on_the_same_activities_show_once(sewing):
    for task in (sewing, covering("Stitching", [1])):
        factories.judgement(task)
    assert found(STUNT_KITES) == [sewing.pk]


def test_a_move_has_each_sides_pay_education_and_forecast(sewing, django_assert_num_queries):
    ids = [page_of(code).pk for code in (STUNT_KITES, LAMPS, CLOCKS)] + [factories.occupation().pk]

    with django_assert_num_queries(4):
        kites, lamps, clocks = map(prospects_of(ids).pop, ids[:3])

    assert (kites.pay.reading, kites.change.value, kites.is_broader(kites.pay)) == ("$44,720", -4.5, True)
    assert (lamps.zone.name, lamps.is_broader(lamps.pay)) == ("Some preparation", False)
    assert (kites.education_level, lamps.education_level, clocks.education_level) == (5, 0, None)
