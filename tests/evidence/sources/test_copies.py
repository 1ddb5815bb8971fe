"""Keeping copies, and what becomes of them as their source changes."""

import hashlib

import pytest
from django.db import IntegrityError, transaction

from evidence.models import Copy, CopyChunk, CopyPage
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
