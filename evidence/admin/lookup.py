"""Filling in a source from what an editor pasted. It answers a GET, so the register is not locked while it waits."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_GET

from common.prose import tidy
from evidence.admin.base import require
from evidence.authors import as_text
from evidence.identity import is_link, with_scheme
from evidence.importers.references.lookup import TEXT_LIMIT, look_up, names_a_work
from evidence.models import Source
from evidence.sources.matching import on_file

FILLED_IN = ("url", "identifier", "title", "authors", "publisher", "published")


def source_named_by(pasted: str, **details: Any) -> Source:
    """An unsaved source with the pasted text as its address or, if it is a bare DOI or arXiv id, its identifier."""
    if names_a_work(pasted) and not is_link(pasted):
        return Source(**{"identifier": pasted, **details})
    return Source(url=with_scheme(pasted), **details)


@require_GET
def look_up_view(request: HttpRequest) -> JsonResponse:
    require(request, "add_source")
    text = tidy(request.GET.get("text", ""))[:TEXT_LIMIT]
    existing = on_file(source_named_by(text)) if text else None
    if not existing and names_a_work(text):
        try:
            found = look_up(text)
        except ValidationError as problem:
            return JsonResponse({"problem": " ".join(problem.messages)})
        if not (existing := on_file(found)):
            details = {name: getattr(found, name) for name in FILLED_IN}
            return JsonResponse({"details": details | {"authors": as_text(found.authors, "\n")}})
    return JsonResponse({"existing": {"id": existing.pk, "text": str(existing)}} if existing else {})
