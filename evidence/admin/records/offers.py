from django.http import HttpRequest, JsonResponse

from common.admin.strict import require_ids
from evidence.admin.base import require
from occupations.models import Task


def offered_tasks(request: HttpRequest) -> JsonResponse:
    """The tasks of the occupations that are chosen on a record's form."""
    require(request, "view_record")
    require_ids(occupations := request.GET.getlist("occupation"))
    tasks = Task.objects.current().filter(occupation__in=list(map(int, occupations))).select_related("occupation")
    ordered = tasks.order_by("occupation__title", "order", "pk")
    return JsonResponse({"tasks": [{"id": task.pk, "text": str(task), "about": task.description} for task in ordered]})
