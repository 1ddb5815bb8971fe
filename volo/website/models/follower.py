"""Readers who follow by email. No account can be given the right to see these tables, and they have no admin.

A job is named by its slug, and everything by an empty one. A slug is never handed to another job, and passes to the
occupation that takes over a catalogue's stand-in. So it holds where an id would not, in a restored register too.
"""

import secrets
from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from common.db.constraints import filled
from common.db.declarations import Declaration

EVERYTHING = ""


def new_token() -> str:
    """The secret in a link. It is not signed, so it outlives a new secret key and says nothing of the address."""
    return secrets.token_hex(16)


@Declaration(public=False, frozen=False)
class Follower(models.Model):
    """A confirmed address. Unsubscribing deletes the row."""

    BETWEEN_DIGESTS = timedelta(days=7)

    email = models.EmailField()
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # They have been told of all that happened up to and including this moment.
    told_until = models.DateTimeField(default=timezone.now)
    next_digest_at = models.DateTimeField(default=timezone.now)
    # While the mail server refuses their digest.
    refused_since = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [filled("email"), models.UniqueConstraint(Lower("email"), name="address_follows_once")]

    def __str__(self) -> str:
        return f"Follower {self.pk}"

    @property
    def unsubscribe_path(self) -> str:
        return reverse("unsubscribe", args=[self.token])


@Declaration(public=False, frozen=False)
class Follow(models.Model):
    follower = models.ForeignKey(Follower, models.CASCADE, related_name="follows")
    job = models.TextField(blank=True)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["follower", "job"], name="job_is_followed_once")]

    def __str__(self) -> str:
        return f"Follower {self.follower_id}: {self.job or 'everything'}"


class FollowRequestQuerySet(models.QuerySet["FollowRequest"]):
    def current(self) -> Self:
        return self.filter(asked_at__gt=timezone.now() - FollowRequest.LASTS)

    def expired(self) -> Self:
        return self.filter(asked_at__lte=timezone.now() - FollowRequest.LASTS)

    def to_mail(self) -> Self:
        return self.current().filter(~Q(email=""), mailed_at=None)

    def erase(self) -> None:
        """Leaves only what the limits on senders count."""
        self.update(email="", mailbox="", jobs=[])


@Declaration(public=False, frozen=False)
class FollowRequest(models.Model):
    """One sending of the form. It holds an address only while that waits to be confirmed."""

    LASTS = timedelta(days=7)

    email = models.EmailField(blank=True)
    jobs = models.JSONField(default=list)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # Keyed hashes, for the limits: of the mailbox that the address leads to, and of the sender's network address.
    mailbox = models.CharField(max_length=64, blank=True, db_index=True)
    # Empty where a restore asks a former follower again.
    sender = models.CharField(max_length=64, blank=True)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    mailed_at = models.DateTimeField(null=True)
    # Once it is confirmed.
    follower = models.ForeignKey(Follower, models.SET_NULL, null=True, related_name="+")

    objects = FollowRequestQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Request to follow, {self.pk}"

    @property
    def confirm_path(self) -> str:
        return reverse("follow-confirm", args=[self.token])
