from django.contrib.auth.models import AbstractUser
from django.db import models

from common.db.declarations import Declaration


@Declaration(public=False, frozen=False)
class User(AbstractUser):
    """Somebody who signs in to the admin. Readers need no account."""

    # Limits how often a stranger can have us mail this person.
    reset_mailed_at = models.DateTimeField(null=True, editable=False)
