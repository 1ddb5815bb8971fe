"""From a link, an identifier or a file to a new record's form, with the source on file and its text beside it."""

import hashlib
from copy import deepcopy
from textwrap import shorten
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from common.admin.unlocked import unlocked
from evidence import acts
from evidence.admin.copies import fetch_copy, keep_copy
from evidence.importers.references.describing import fill_from_document, fill_from_doi
from evidence.models import Copy, Source
from evidence.sources.copies.documents import Document, Metadata, NoCopyError
from evidence.sources.copies.fetching import can_be_fetched, fetch_document
from evidence.sources.matching import on_file

NO_TITLE = "Check the link. If it is right, type the title, and upload the document or paste its text if you have it."


class _Found(NamedTuple):
    source: Source
    fetched: Document | None = None
    failure: NoCopyError | None = None
    doi_problem: str = ""


def record_form(source: Source) -> str:
    """The address of a new record's form, with this source cited and its text beside it."""
    return reverse("admin:evidence_record_add", query={"source": source.pk})


@transaction.atomic
def source_for(request: HttpRequest, given: Source, handed: Document | None = None) -> Source:
    """Finds or adds it, with a copy. For an admin POST, before any message is added.

    `given` is unsaved, and what it lacks is filled in. `handed` is what the editor uploaded or pasted. Where no source
    can be made of them, it raises a ValidationError and saves nothing.
    """
    source, is_new = _known(given, handed), False
    if source is None:
        if not request.user.has_perm("evidence.add_source"):
            raise ValidationError("Your account cannot add sources. Choose one on file.")
        found = unlocked(request, lambda: _find_out(deepcopy(given), handed), key=("new source", *given.unique_by()))
        source = _filed_as(found.source, handed)
        if source is None:
            source, is_new = _add(found), True
    if handed and (is_new or request.user.has_perm("evidence.change_source")):
        keep_copy(request, source, handed)
    elif not is_new and can_be_fetched(source) and not source.copies.current().exists():
        # From its own address. What was pasted may be only a mirror.
        fetch_copy(request, source)
    return source


def _known(given: Source, handed: Document | None) -> Source | None:
    if given.url or given.identifier or not handed:
        return on_file(given)
    same = Copy.objects.current().filter(file_hash=hashlib.sha256(handed.data).hexdigest())
    return Source.objects.filter(pk__in=same.values("source"), is_proposed=False).first()


def _find_out(source: Source, handed: Document | None) -> _Found:
    """What the editor typed comes first, then what doi.org says, and then what the document does."""
    found = _Found(source, doi_problem=fill_from_doi(source, source.identifier or source.url))
    if not handed and can_be_fetched(source):
        try:
            found = found._replace(fetched=fetch_document(source))
        except NoCopyError as failure:
            found = found._replace(failure=failure)
    document = handed or found.fetched
    said = document.metadata if document else found.failure.metadata if found.failure else Metadata()
    if not source.identifier:
        fill_from_doi(source, said.identifier)
    fill_from_document(source, said)
    if document and not source.title:
        opening = next((page.text for page in document.pages if page.text), "").partition("\n")[0]
        source.title, source.title_reconstructed = shorten(opening[:500], 120, placeholder="…"), True
    return found


def _filed_as(new: Source, handed: Document | None) -> Source | None:
    filed = on_file(new)
    # Files are often titled alike, by the template that they were made from.
    if filed and handed and not (new.url or new.identifier) and filed.copies.current().exists():
        raise ValidationError(
            f"Another file is on file as “{filed}”. If yours is that source, find it by its title. If not, type a "
            "title of its own, and choose the file again."
        )
    return filed


def _add(found: _Found) -> Source:
    if not found.source.title:
        reasons = [found.doi_problem or str(found.failure or ""), NO_TITLE]
        raise ValidationError({"title": " ".join(filter(None, reasons))})
    source = acts.add_source(source=deepcopy(found.source))
    if found.fetched:
        acts.keep_copy(source=source, document=found.fetched)
    elif found.failure:
        acts.note_no_copy(source=source, failure=found.failure)
    return source
