"""A reader asks for an occupation to be assessed. Only a count is stored."""

from threading import Lock

from cachetools import TTLCache
from django.core.exceptions import ValidationError
from django.db.models import F, Sum
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.db.locking import register_lock
from evidence.models import OccupationRequest
from occupations.models import Occupation

REQUESTS_AN_HOUR_FROM_ONE_SENDER = 5
REQUESTS_AN_HOUR_FOR_ONE_OCCUPATION = 20
REQUESTS_AN_HOUR_IN_ALL = 500

# What each sender asked for in the last hour, under a keyed hash. It lives in this worker's memory and nowhere else.
asked: TTLCache[str, set[int]] = TTLCache(maxsize=10_000, ttl=3600)
_asking = Lock()


def request_occupation(*, occupation: Occupation, sender: str) -> None:
    """`sender` is whatever tells one reader from another. Asking again for the same occupation counts once."""
    digest = salted_hmac("volo.request", sender, algorithm="sha256").hexdigest()
    with _asking:
        theirs = asked.get(digest, set())
        if occupation.pk in theirs:
            return
        if len(theirs) >= REQUESTS_AN_HOUR_FROM_ONE_SENDER:
            raise _too_many()
        _count(occupation)
        asked[digest] = theirs | {occupation.pk}


def _count(occupation: Occupation) -> None:
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    counts = dict(OccupationRequest.objects.filter(hour=hour).values_list("occupation").annotate(Sum("count")))
    # Before the lock, so that a flood is turned away without holding editors up.
    if (
        sum(counts.values()) >= REQUESTS_AN_HOUR_IN_ALL
        or counts.get(occupation.pk, 0) >= REQUESTS_AN_HOUR_FOR_ONE_OCCUPATION
    ):
        raise _too_many()
    with register_lock():
        row = OccupationRequest.objects.get_or_create(occupation=occupation, hour=hour)[0]
        OccupationRequest.objects.filter(pk=row.pk).update(count=F("count") + 1)


def _too_many() -> ValidationError:
    return ValidationError(_("We have had too many requests in the last hour, so this one was not counted."))
