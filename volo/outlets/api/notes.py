from django.http import Http404
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from evidence.models import NoteVersion
from evidence.reading.notes import read_note, read_notes
from volo.outlets.api.views import Listing, Reading, documented
from volo.outlets.shapes.notes import NoteShape


@documented("List notes", NoteShape)
class Notes(Listing):
    """Live notes, newest first. Each answers one question about the whole picture, in sections that cite editions."""

    queryset = NoteVersion.objects.live()
    serializer_class = NoteShape

    def list(self, request: Request, *args: object, **kwargs: object) -> Response:
        ids = self.paginate_queryset(self.get_queryset().values_list("pk", flat=True)) or []
        notes = read_notes(NoteVersion.objects.filter(pk__in=ids))
        return self.get_paginated_response(self.get_serializer(notes, many=True).data)


@documented("Get a note", NoteShape)
class OneNote(Reading):
    """The latest version. A retracted note keeps its address: check `status` and `under_review`."""

    serializer_class = NoteShape

    def get(self, request: Request, slug: str, number: str | None = None) -> Response:
        if note := read_note(slug, int(number) if number else None):
            return self.answer(note)
        raise Http404("No published note or version is at this address.")


@documented("Get a version of a note", NoteShape, OpenApiParameter("number", int, "path"))
class OneVersion(OneNote):
    """One published version of a note, for ever."""
