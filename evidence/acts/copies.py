"""Keeping copies of sources. The document was fetched and read beforehand, with no lock held."""

import hashlib

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.source_changes import copies_changed, notice_changes
from evidence.models import Contributor, Copy, CopyAttempt, CopyChunk, CopyOrigin, CopyPage, Source
from evidence.sources.copies.changes import says_the_same
from evidence.sources.copies.documents import Document, NoCopyError


@register_lock()
def keep_copy(*, source: Source, document: Document, by: Contributor | None = None) -> Copy:
    """Gives the new copy, or the last one if the text is the same. `by` is whoever uploaded or pasted it."""
    source = _unchanged(source)
    is_fetched = document.origin == CopyOrigin.FETCHED
    alike = Copy.objects.current().filter(source=source, is_abstract=document.is_abstract)
    if is_fetched:
        _note_attempt(source)
    last = (alike.fetched() if is_fetched else alike).first()
    if last and says_the_same(last, document):
        # More may have been published since it was taken.
        notice_changes(source)
        return last
    copy = _store(source, document, None if is_fetched else by)
    copies_changed(source)
    return copy


@register_lock()
def note_no_copy(*, source: Source, failure: NoCopyError) -> None:
    """Why a fetch gave none. Any earlier copy stands."""
    _note_attempt(_unchanged(source), failure.reason, may_pass=failure.may_pass)


def _unchanged(source: Source) -> Source:
    stored = Source.objects.filter(pk=source.pk).first()
    if not (stored and stored.is_same_document(source)):
        raise ValidationError("The source was changed, merged or deleted meanwhile, so no copy was kept.")
    return stored


def _note_attempt(source: Source, reason: str = "", *, may_pass: bool = False) -> None:
    outcome = {"tried_on": timezone.localdate(), "reason": reason, "may_pass": may_pass}
    CopyAttempt.objects.update_or_create(source=source, defaults=outcome)


def _store(source: Source, document: Document, by: Contributor | None) -> Copy:
    copy = source.copies.create(
        origin=document.origin,
        kind=document.kind,
        taken_at=timezone.now(),
        given_by=by,
        url=document.url,
        is_abstract=document.is_abstract,
        version=document.version,
        page_count=len(document.pages),
        size=len(document.data),
        file_hash=hashlib.sha256(document.data).hexdigest(),
        text_hash=document.text_hash,
        identifier_key=source.identifier_key,
        url_key=source.url_key,
    )
    pages = [CopyPage(copy=copy, number=number, **page._asdict()) for number, page in enumerate(document.pages, 1)]
    CopyPage.objects.bulk_create(pages, batch_size=200)
    for number, start in enumerate(range(0, len(document.data), CopyChunk.SIZE), 1):
        copy.chunks.create(number=number, data=document.data[start : start + CopyChunk.SIZE])
    return copy
