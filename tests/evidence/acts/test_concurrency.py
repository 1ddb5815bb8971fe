"""Editors who press at the same moment, each on a database connection of their own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from evidence.models import Act, Edition, Judgement
from tests import factories as make
from tests.forms import Form, words

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*presses):
    barrier = Barrier(len(presses))

    def run(press):
        try:
            connection.ensure_connection()
            barrier.wait()
            return words(press())
        finally:
            connection.close()

    with ThreadPoolExecutor(len(presses)) as pool:
        return list(pool.map(run, presses))


def opened_by(editors, url):
    return [Form(make.signed_in(make.user()), url) for _ in range(editors)]


def test_simultaneous_publishes_leave_one_live_edition():
    edition = make.submitted()
    forms = opened_by(4, f"/admin/evidence/record/{edition.record_id}/editions/{edition.pk}/")

    pages = at_once(*(lambda form=form: form.press("decision", "publish") for form in forms))

    assert sum("already published" in page for page in pages) == 3
    assert Edition.objects.live().get().number == 1
    assert Act.objects.filter(kind="published").count() == 1


def test_of_simultaneous_saves_one_is_kept_and_the_others_are_told():
    record = make.draft()
    forms = opened_by(4, f"/admin/evidence/record/{record.pk}/change/")

    pages = at_once(*(form.fill(headline=f"Version {number}").press for number, form in enumerate(forms)))

    [winner] = [number for number, page in enumerate(pages) if "Somebody else saved this" not in page]
    record.refresh_from_db()
    assert record.headline == f"Version {winner}"


def test_a_judgement_racing_a_retraction_is_refused_or_flagged():
    for _ in range(5):
        task = make.task()
        edition = make.published(tasks=[task])
        [judging] = opened_by(1, f"/admin/evidence/judgement/add/?task={task.pk}")
        [retracting] = opened_by(1, f"/admin/evidence/record/{edition.record_id}/retract/")
        judging.fill(direction="automating", reason="Why.", would_change="What.", editions=edition.pk)

        judged, _ = at_once(judging.press, retracting.fill(note="Wrong.").press)

        assert ("no longer live" in judged or "not a live" in judged) != Judgement.objects.flagged().filter(
            task=task
        ).exists()
