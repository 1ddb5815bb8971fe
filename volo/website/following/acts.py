"""Asking to follow, confirming, and leaving. None of these sends mail."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.db.locking import register_lock
from occupations.models import OccupationSlug
from volo.website.following.addresses import mailbox_of
from volo.website.following.jobs import jobs_named
from volo.website.models import Follower, FollowRequest
from volo.website.models.follower import EVERYTHING

REQUESTS_AN_HOUR_FROM_ONE_SENDER = 10
REQUESTS_AN_HOUR_IN_ALL = 200
# Within the week that a request lasts. A confirmed one does not count, so its owner can follow any number of jobs.
UNANSWERED_MAILS_TO_ONE_MAILBOX = 3
# The same request again, so soon, is a double click or a reload.
REPEATED_WITHIN = timedelta(minutes=10)


def ask_to_follow(*, email: str, job: str, sender: str) -> FollowRequest:
    """It never looks at who follows, and counts against the sender even if no mail will go. So it tells nothing."""
    sender, mailbox = _digest(sender), _digest(mailbox_of(email))
    # Once before the lock as well, so that a flood is turned away without holding editors up.
    _require_allowance(sender)
    with register_lock():
        _require_allowance(sender)
        FollowRequest.objects.expired().delete()
        unanswered = list(FollowRequest.objects.filter(mailbox=mailbox))
        lately = [
            (each.email.lower(), each.jobs) for each in unanswered if timezone.now() - each.asked_at < REPEATED_WITHIN
        ]
        if len(unanswered) >= UNANSWERED_MAILS_TO_ONE_MAILBOX or (email.lower(), [job]) in lately:
            return FollowRequest.objects.create(sender=sender)
        return FollowRequest.objects.create(sender=sender, email=email, mailbox=mailbox, jobs=[job])


@register_lock()
def confirm(*, token: str) -> None:
    """Does nothing with a link that has expired, or was used before."""
    found = FollowRequest.objects.current().filter(token=token).exclude(email="")
    if request := found.first():
        follower = follower_at(request.email) or Follower.objects.create(email=request.email)
        for job in request.jobs:
            follower.follows.get_or_create(job=job)
        found.update(follower=follower)
        found.erase()


@transaction.atomic
def unsubscribe(*, follower: Follower) -> None:
    """Erases the address, from requests that still wait too. So no earlier link can bring it back."""
    FollowRequest.objects.filter(email__iexact=follower.email).erase()
    Follower.objects.filter(pk=follower.pk).delete()


@register_lock()
def stop_following(*, follower: Follower, job: str) -> None:
    """One job, under any of its slugs. Whoever is left with nothing is unsubscribed."""
    slugs = OccupationSlug.objects.filter(occupation__in=jobs_named([job])).values_list("slug", flat=True)
    follower.follows.filter(job__in=[EVERYTHING] if job == EVERYTHING else list(slugs)).delete()
    if not follower.follows.exists():
        unsubscribe(follower=follower)


def follower_at(email: str) -> Follower | None:
    return Follower.objects.filter(email__iexact=email).first()


def _require_allowance(sender: str) -> None:
    recent = FollowRequest.objects.filter(asked_at__gt=timezone.now() - timedelta(hours=1)).exclude(sender="")
    if (
        recent.filter(sender=sender).count() >= REQUESTS_AN_HOUR_FROM_ONE_SENDER
        or recent.count() >= REQUESTS_AN_HOUR_IN_ALL
    ):
        raise ValidationError(
            _("We have had too many requests in the last hour, so no mail was sent. Try again in an hour.")
        )


def _digest(text: str) -> str:
    return salted_hmac("volo.following", text, algorithm="sha256").hexdigest()
