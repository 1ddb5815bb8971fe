from typing import Any

from axes.utils import reset

from accounts.models import User


def end_on_new_password(*, instance: User, update_fields: frozenset[str] | None, **signal: Any) -> None:
    """The failed attempts were at the old password, whichever way the new one is set."""
    if update_fields is None and User.objects.filter(pk=instance.pk).exclude(password=instance.password).exists():
        reset(username=instance.get_username())
