"""Whose work a command brings in."""

from django.core.exceptions import ValidationError

from accounts.models import User
from evidence.models import Contributor


def writer_for(username: str | None, permission: str, things: str) -> Contributor:
    """The named account or else the only one. Were nobody recorded, whoever ran the command could co-sign (rule 3)."""
    active = User.objects.filter(is_active=True)
    accounts = list(active[:2] if username is None else active.filter(username=username))
    if username is None and not accounts:
        raise ValidationError(f"There is no account to write these {things}. Make one with “volo createsuperuser”.")
    if len(accounts) > 1:
        raise ValidationError(f"There are several accounts. Say whose {things} these are, with --as USERNAME.")
    if not accounts or not accounts[0].has_perm(permission):
        raise ValidationError(f"No active account named “{accounts[0] if accounts else username}” may add {things}.")
    return Contributor.for_user(accounts[0])
