"""Searching a long report takes a second, so nobody may have to wait for it, and it waits for nobody."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from common.db.locking import register_lock
from evidence.models import Lookup
from evidence.numbers.passages import Finder
from tests import factories as make
from tests.documents import pdf

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")
SAID = "Employment of young workers fell {}% in exposed jobs."


def test_a_new_copy_is_read_before_the_lock_is_taken(editor_client, copying, monkeypatch):
    source = make.source(url="http://news.example/report")
    make.copy(source, pages=[SAID.format(13)])
    make.published(source=source, measures=["13%"])
    locked, make_ready = [], Finder.__init__

    def noting(*args):
        locked.append(connection.in_atomic_block)
        make_ready(*args)

    monkeypatch.setattr(Finder, "__init__", noting)
    page = reverse("admin:evidence_copy_document", args=[source.pk])

    def upload():
        editor_client.post(page, {"file": SimpleUploadedFile("report.pdf", pdf(SAID.format(18)))})

    ways = {16: lambda: call_command("copy_sources", "--refresh"), 17: lambda: editor_client.post(page, {"_fetch": ""})}
    for figure, keep in {**ways, 18: upload}.items():
        copying.pages["/report"] = (200, pdf(SAID.format(figure)))
        locked.clear()
        keep()
        assert source.alerts.get().detail == f"The source now gives {figure}% in place of 13%."
        assert set(locked) == {False}


def test_review_does_not_wait_for_a_writer_to_remember_what_it_found(editor_client):
    make.copy(source := make.source(), SAID.format(13))
    edition = make.submitted(source=source, measures=["13%"])
    Lookup.objects.all().delete()
    review = reverse("admin:evidence_record_review", args=[edition.record_id, edition.pk])

    def read():
        try:
            return editor_client.get(review).text
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, register_lock():
        page = pool.submit(read).result(timeout=20)
    assert "<mark>13%</mark>" in page
    assert "Reload to confirm a passage." in page
    assert "Confirm this passage" in editor_client.get(review).text
