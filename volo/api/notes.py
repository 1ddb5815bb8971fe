from collections.abc import Sequence

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from evidence.filters.reviewed import REVIEWED, is_wanted
from evidence.models import NoteVersion
from evidence.public.notes import NoteReading, listed_notes, read_note, read_notes
from evidence.public.reviews import reviewed_notes
from volo.api.generic_views import AS_OF, BY_REVIEW, ApiList, ApiView, documented
from volo.api.serializers.notes import NoteSerializer
from volo.web.parameters import read
from volo.web.routes import takes


@documented("List notes", NoteSerializer, BY_REVIEW, AS_OF)
@takes("as_of", "reviewed")
class Notes(ApiList):
    """Live notes, newest first. Each answers one question about the whole picture, in sections that cite editions.

    With `as_of`, the versions that were live then. Their status and review flags are still today's.
    """

    serializer_class = NoteSerializer

    def rows(self) -> Sequence[int]:
        chosen, reviews = read(self.request.query_params, "reviewed", REVIEWED), reviewed_notes(self.moment)
        listed = (each.name.id for each in listed_notes(self.moment))
        return [pk for pk in listed if is_wanted(chosen, review=reviews.get(pk))]

    def read(self, page: Sequence[int]) -> Sequence[NoteReading]:
        return read_notes(NoteVersion.objects.filter(pk__in=page), self.moment)


@documented("Get a note", NoteSerializer, AS_OF)
@takes("as_of")
class OneNote(ApiView):
    """The latest version. A retracted note keeps its address: check `status` and `under_review`."""

    serializer_class = NoteSerializer

    def get(self, request: Request, slug: str, number: str | None = None) -> Response:
        if note := read_note(slug, int(number) if number else None, self.moment):
            return self.answer(note)
        raise Http404("No published note or version is, or then was, at this address.")


@documented("Get a version of a note", NoteSerializer, OpenApiParameter("number", int, "path"))
@takes()
class OneVersion(OneNote):
    """One published version of a note, for ever."""
