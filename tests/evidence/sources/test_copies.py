"""Keeping copies, and what becomes of them as their source changes."""

import hashlib

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from evidence import acts
from evidence.models import Copy, CopyAttempt, CopyChunk, CopyPage, Source, SourceAlert
from tests import factories as make

pytestmark = pytest.mark.django_db


def test_a_copy_is_kept_whole_once_and_frozen():
    source, data = make.source(), bytes(range(256)) * 2500
    copy = make.copy(source, pages=["One.", "", "Three."], data=data)
    assert make.copy(source, pages=["One.", "", "Three."], data=b"saved again") == copy
    assert (b"".join(copy.file()), copy.file_hash) == (data, hashlib.sha256(data).hexdigest())
    assert [(page.number, page.text) for page in copy.pages.all()] == [(1, "One."), (2, ""), (3, "Three.")]

    make.copy(source, "A summary.", is_abstract=True)
    assert Copy.objects.best_by_source([source.pk]) == {source.pk: copy}
    make.published(source=source)
    rewrites = [lambda: copy.pages.update(text="Other"), lambda: copy.chunks.update(data=b""), copy.delete]
    for write in (*rewrites, lambda: Copy.objects.update(url="https://example.org/other")):
        with pytest.raises(IntegrityError, match="frozen"), transaction.atomic():
            write()


def test_copies_go_with_a_source_that_is_deleted(editor_client):
    source = make.source()
    make.copy(source, pages=["One."] * 3)
    address = f"/admin/evidence/source/{source.pk}/delete/"
    page = editor_client.get(address)
    assert "Chunk" not in page.text
    editor_client.post(address, {"post": "yes", "listed": page.context["listed"]})
    assert [model.objects.count() for model in (Copy, CopyPage, CopyChunk)] == [0, 0, 0]


def test_a_copy_is_of_one_address(editor):
    source = make.source(url="https://example.org/report")
    copy = make.copy(source, "One.")

    def current_after(**fields):
        vars(source).update(fields)
        acts.save_source(source=source, by=editor)
        return list(source.copies.current())

    assert current_after(title="Renamed", url="http://www.example.org/report/", identifier="10.1000/a") == [copy]
    as_fetched = Source.objects.get()
    assert current_after(url="https://example.org/other") == []
    assert not CopyAttempt.objects.exists()
    with pytest.raises(ValidationError, match="changed, merged or deleted meanwhile"):
        make.copy(as_fetched, "Fetched from the old address.")
    assert current_after(url="https://example.org/report") == [copy]


def test_a_merge_keeps_every_copy_but_trusts_none_from_a_proposed_address(editor):
    kept, twin, proposed = make.source(), make.source(), make.source(is_proposed=True)
    make.published(source=kept, measures=["13%"])
    upload = make.copy(twin, "It is 16%.", origin="uploaded")
    make.copy(proposed, "It is 13%.")
    for each in twin, proposed:
        acts.merge_sources(kept=kept, twin=each, by=editor)
    assert (kept.copies.count(), list(kept.copies.current())) == (2, [upload])
    assert SourceAlert.objects.open().get().detail == "The source lacks 13%."
