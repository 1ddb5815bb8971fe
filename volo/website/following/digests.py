"""Each follower's digest: what has happened since they were last told, at most once a week."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import lru_cache

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.db.locking import register_lock
from evidence.public.news import Interest, News, Topic
from volo.web.addresses import with_query
from volo.website.bulletin import Bulletin, Section
from volo.website.following.acts import unsubscribe
from volo.website.following.jobs import in_words, jobs_named
from volo.website.following.mail import Outbox, Outcome, compose
from volo.website.identity import this_site
from volo.website.models import Follower
from volo.website.models.follower import EVERYTHING

AFTER_A_REFUSAL = timedelta(days=1)
GIVEN_UP_AFTER = timedelta(days=30)
# However many there are, a follower hears of each.
NEVER_CUT = (Topic.RETRACTED, Topic.CORRECTED)
_INSTANT = timedelta(microseconds=1)

# The jobs that somebody follows, each with the first moment of which they have not been told.
Untold = frozenset[tuple[str, datetime]]


class Digests:
    """One round of them, all ending at the same moment."""

    def __init__(self) -> None:
        # An act is dated before it commits. With the lock held, none is between the two, so none can be passed over.
        with register_lock():
            self.until = timezone.now()
        self._sections = lru_cache(maxsize=200)(self._read)

    def due(self) -> list[Follower]:
        """Those who were refused come last, by when it is known whether others' mail is taken."""
        order = (F("refused_since").desc(nulls_first=True), "next_digest_at", "pk")
        return list(Follower.objects.filter(next_digest_at__lte=self.until).order_by(*order))

    def news_for(self, follower: Follower) -> list[Section]:
        follows = follower.follows.all()
        return self._sections(
            frozenset((each.job, max(each.since, follower.told_until + _INSTANT)) for each in follows)
        )

    def send(self, follower: Follower, sections: list[Section], outbox: Outbox) -> Outcome:
        message = _message(follower, sections)
        row, now = Follower.objects.filter(token=follower.token), timezone.now()
        after = {"told_until": self.until, "next_digest_at": now + Follower.BETWEEN_DIGESTS, "refused_since": None}
        before = {name: getattr(follower, name) for name in after}
        outcome = outbox.send(message, claim=lambda: row.filter(**before).update(**after))
        if outcome in (Outcome.PUT_OFF, Outcome.REFUSED):
            row.filter(**after).update(**before)
        if outcome == Outcome.REFUSED:
            since = follower.refused_since or now
            wait = min(max(now - since, AFTER_A_REFUSAL), Follower.BETWEEN_DIGESTS)
            if row.filter(**before).update(next_digest_at=now + wait, refused_since=since) and _is_dead(since, now):
                unsubscribe(follower=follower)
        return outcome

    def _read(self, untold: Untold) -> list[Section]:
        if not untold:
            return []
        by_start = defaultdict(list)
        for job, since in untold:
            by_start[since].append(job)
        interests = [
            Interest(since, None if EVERYTHING in jobs else jobs_named(jobs)) for since, jobs in by_start.items()
        ]
        slugs = sorted(job for job, _since in untold)
        return Bulletin(News(interests, self.until)).sections(lambda topic: _whole_list(topic, slugs), NEVER_CUT)


def _is_dead(refused_since: datetime, now: datetime) -> bool:
    """Unless another's digest went this week, the fault may be the operator's, and must cost them no followers."""
    reached = Follower.objects.filter(refused_since=None, next_digest_at__gt=now)
    return now - refused_since >= GIVEN_UP_AFTER and reached.exists()


def _message(follower: Follower, sections: list[Section]) -> EmailMessage:
    slugs = [each.job for each in follower.follows.all()]
    names = {"site": this_site().name, "jobs": in_words(slugs)}
    subject = (_("%(site)s: what is new") if EVERYTHING in slugs else _("%(site)s: what is new for %(jobs)s")) % names
    context = {"sections": sections, "jobs": names["jobs"], "follower": follower}
    message = compose("following/digest.txt", context, to=follower.email, subject=subject, html="following/digest.html")
    # RFC 8058: a mail program's own button posts to this address.
    message.extra_headers["List-Unsubscribe"] = f"<{settings.SITE_URL}{follower.unsubscribe_path}>"
    message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return message


def _whole_list(topic: Topic, jobs: list[str]) -> str:
    about = {"occupation": [] if EVERYTHING in jobs else jobs}
    if topic == Topic.RECORDS:
        return with_query(reverse("records"), {**about, "sort": "published"})
    return with_query(reverse("changes"), about)
