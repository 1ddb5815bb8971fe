"""What the record's form offers, to save searching: the occupations that its source or lead names, and their tasks."""

from collections.abc import Sequence
from typing import Any

from django.db.models.functions import Left
from django.http import HttpRequest, JsonResponse

from common.admin.strict import SEARCH_LENGTH, require_ids
from evidence.admin.base import require
from evidence.models import Copy, Lead, Source
from evidence.signals import occupations_sought
from occupations.models import Occupation, Task

# A document says whom it is about early on.
PAGES_READ, PAGE_LENGTH = 5, 30_000


def suggested_occupations(source_ids: Sequence[Any], headline: str = "") -> list[Occupation]:
    titles = Source.objects.filter(pk__in=source_ids).values_list("title", flat=True)
    openings = [
        text
        for copy in Copy.objects.best_by_source(source_ids).values()
        for text in copy.pages.filter(is_rest=False).values_list(Left("text", PAGE_LENGTH), flat=True)[:PAGES_READ]
    ]
    of_leads = Lead.occupations.through.objects.filter(lead__source__in=source_ids).select_related("occupation")
    named = [*_named_in(headline), *_named_in(". ".join(titles), " ".join(openings))]
    return list(dict.fromkeys([*(each.occupation for each in of_leads.order_by("pk")), *named]))


def _named_in(title: str, text: str = "") -> list[Occupation]:
    answers: list[Any] = occupations_sought.send(None, title=title, text=text)
    ids = [pk for _, answer in answers for pk in answer]
    return sorted(Occupation.objects.filter(pk__in=ids), key=lambda each: ids.index(each.pk))


def offered_tasks(request: HttpRequest) -> JsonResponse:
    """The tasks of the occupations that are chosen on a record's form or, until one is, of the likeliest."""
    require(request, "view_record")
    require_ids([*(chosen := request.GET.getlist("occupation")), *(sources := request.GET.getlist("source")[:1])])
    headline, occupations = request.GET.get("headline", "")[:SEARCH_LENGTH], list(map(int, chosen))
    named = suggested_occupations(sources, headline) if sources or headline else []
    tasks = Task.objects.current().filter(occupation__in=occupations or named[:1]).select_related("occupation")
    return JsonResponse(
        {
            "occupations": [_option(each) for each in named if each.pk not in occupations],
            "tasks": [
                _option(task) | {"about": task.description, "occupation": _option(task.occupation)}
                for task in tasks.order_by("occupation__title", "order", "pk")
            ],
        }
    )


def _option(row: Occupation | Task) -> dict[str, Any]:
    return {"id": row.pk, "text": str(row)}
