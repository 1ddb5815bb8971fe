from django.db.models import QuerySet

from common.db.prepared import prepared
from evidence.models import Stage, Technology


@prepared
def stages() -> QuerySet[Stage]:
    return Stage.objects.all()


@prepared
def technologies() -> QuerySet[Technology]:
    return Technology.objects.all()
