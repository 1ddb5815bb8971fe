"""Who follows by email after a restore.

Unsubscribing erases an address without trace, so nothing can say who in a backup has left since. A backup's followers
therefore never come back unasked. The database that is replaced keeps its own, with what each has been told.
"""

from collections import defaultdict
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.utils import timezone


class FromBackup(StrEnum):
    """What the operator may choose for a database that has no followers of its own."""

    # Nobody can have left, as when the site is being moved.
    KEEP = "keep"
    # Each is mailed once, and follows again only by confirming.
    ASK = "ask"


class Followers:
    """Make it just before the tables are replaced, and `settle` it just after."""

    def __init__(self, choice: FromBackup | None) -> None:
        self.choice = choice
        self.Follower, self.Follow, self.Request = map(_model, ("Follower", "Follow", "FollowRequest"))
        self.present = {model: list(model.objects.all()) for model in (self.Follower, self.Follow, self.Request)}
        if choice and self.present[self.Follower]:
            raise CommandError("This database has followers of its own, which a restore keeps. Leave out --followers.")

    def settle(self, taken_at: datetime) -> str:
        """Returns what the operator should be told."""
        self.Request.objects.all().delete()
        restored = {each.token: each for each in self.Follower.objects.all()}
        jobs = defaultdict(list)
        for token, job in self.Follow.objects.values_list("follower__token", "job"):
            jobs[token].append(job)
        if self.choice == FromBackup.KEEP:
            # Whoever has been due a digest may have had one, which can only have held what the backup has.
            now = timezone.now()
            due = self.Follower.objects.filter(next_digest_at__lte=now)
            due.update(told_until=taken_at, next_digest_at=now + self.Follower.BETWEEN_DIGESTS)
            return f"Followers taken from the backup: {len(restored):,}."

        self.Follower.objects.all().delete()
        self._put_back(restored, jobs, taken_at)
        if self.choice == FromBackup.ASK:
            asked = (self.Request(email=each.email, jobs=jobs[token]) for token, each in restored.items())
            self.Request.objects.bulk_create(asked)
            return f"Followers whom send_digests will ask to confirm again: {len(restored):,}."
        if self.present[self.Follower]:
            return f"Kept as they were before this restore, followers: {self.Follower.objects.count():,}."
        if restored:
            return (
                f"Followers left out, because any of them may have unsubscribed since: {len(restored):,}. To bring "
                "them back, restore again with --replace, and either --followers ask or, for a move, --followers keep."
            )
        return ""

    def _put_back(self, restored: dict[str, Any], jobs: dict[str, list[str]], taken_at: datetime) -> None:
        """The backup may be the newer, as on a standby. So whoever it knows to have left, or been told, has."""
        followers = {each.pk: each for each in self.present[self.Follower]}
        follows = [
            each
            for each in self.present[self.Follow]
            if each.since >= taken_at or each.job in jobs[followers[each.follower_id].token]
        ]
        staying = {each.follower_id: followers[each.follower_id] for each in follows}
        for follower in staying.values():
            then = restored.get(follower.token, follower)
            follower.told_until = max(follower.told_until, then.told_until)
            follower.next_digest_at = max(follower.next_digest_at, then.next_digest_at)
        self.Follower.objects.bulk_create(staying.values())
        self.Follow.objects.bulk_create(follows)
        self.Request.objects.bulk_create(
            each for each in self.present[self.Request] if each.follower_id is None or each.follower_id in staying
        )


def _model(name: str) -> Any:
    """By name, because the website app sits above this package."""
    return apps.get_model("website", name)
