from typing import Any

from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.db.models import Max, OuterRef, Subquery, Sum
from django.utils import timezone

from accounts.models import User


def cooling_off_since() -> Subquery:
    """For a query of users: when the latest cool-off that is still running began, at any address."""
    recent = AccessAttempt.objects.filter(
        username=OuterRef("username"), attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME
    )
    by_address = recent.values("ip_address").annotate(failures=Sum("failures_since_start"), last=Max("attempt_time"))
    return Subquery(by_address.filter(failures__gte=settings.AXES_FAILURE_LIMIT).order_by("-last").values("last")[:1])


def end_on_new_password(*, instance: User, update_fields: frozenset[str] | None, **signal: Any) -> None:
    """The failed attempts were at the old password, whichever way the new one is set."""
    if update_fields is None and User.objects.filter(pk=instance.pk).exclude(password=instance.password).exists():
        reset(username=instance.get_username())
