"""An act is done only to what its editor saw.

A page carries the `stamp` of its subject, and hands it to the act as `seen`. The act calls `require_seen`.
"""

import json
from functools import singledispatch
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.crypto import salted_hmac

CHANGED = "It has just changed. Look at it again first."


@singledispatch
def shown(subject: Any) -> Any:
    """What a page shows of its subject, as plain values. Register a kind that is more than its own columns."""
    if isinstance(subject, Model):
        return [field.value_to_string(subject) for field in subject._meta.fields]
    return subject


def stamp(subject: Any) -> str:
    described = json.dumps(shown(subject), sort_keys=True, default=str)
    return salted_hmac(__name__, described, algorithm="sha256").hexdigest()[:16]


def require_seen(subject: Any, seen: str | None, refusal: str = CHANGED) -> None:
    """`subject` must have been read under the lock. A caller that showed no page, such as a command, passes None."""
    if seen is not None and seen != stamp(subject):
        raise ValidationError(refusal)
