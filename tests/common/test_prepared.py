from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from common.db.prepared import preload, prepared
from evidence.models import Edition
from occupations.models import Occupation, Task
from tests import factories

TITLES = ["Nurse", "100% '; --", "%s", "1"]


def tasks(ids, title):
    found = Task.objects.current().filter(pk__in=ids).select_related("occupation")
    return found if title is None else found.filter(occupation__title=title)


def test_it_answers_as_the_queryset_does(db):
    ids = [factories.task(of=factories.occupation(title)).pk for title in TITLES * 2]

    @given(st.lists(st.sampled_from([0, *ids]), max_size=9), st.sampled_from([None, "", *TITLES]))
    def check(ids, title):
        answers = (prepared(tasks)(ids, title), tasks(ids, title))
        ours, theirs = ([(task.pk, task.retired, task.occupation.title) for task in rows] for rows in answers)
        assert ours == theirs

    check()


def test_rows_are_never_kept(db):
    titles = prepared(lambda pk: Occupation.objects.filter(pk=pk).values_list("title", flat=True))

    nurse, porter = factories.occupation("Nurse"), factories.occupation("Porter")
    assert (titles(nurse.pk), titles(porter.pk)) == (["Nurse"], ["Porter"])
    Occupation.objects.update(title="Renamed")
    assert titles(nurse.pk) == ["Renamed"]


def test_leaving_out_nothing_leaves_everything(db):
    nurse = factories.occupation("Nurse")
    assert prepared(lambda ids: Occupation.objects.exclude(pk__in=ids))([]) == [nurse]


def test_a_moment_is_handed_over_as_it_is_and_times_come_back_exact(db):
    before, edition = timezone.now(), factories.published()
    as_of = prepared(lambda moment: Edition.objects.as_of(moment).values_list("published_at", flat=True))

    assert as_of(before) == []
    assert as_of(timezone.now()) == as_of(None) == [edition.published_at]


def test_threads_get_their_own_answers(transactional_db):
    ids = [factories.task().pk for _ in range(4)]

    def ask(pk):
        with closing(connection):
            return {task.pk for _ in range(100) for task in prepared(tasks)([pk], None)}

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, ids)) == [{pk} for pk in ids]


def test_preloaded_rows_cost_no_query_and_can_still_be_filtered(db, django_assert_num_queries):
    task = factories.task()
    preload(task.occupation, tasks=[task])

    with django_assert_num_queries(0):
        assert list(task.occupation.tasks.all()) == [task]
    assert not task.occupation.tasks.filter(retired=True)
