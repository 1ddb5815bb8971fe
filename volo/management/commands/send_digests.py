from collections import Counter
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from common.imports.runs import ImportReport
from volo.website.following import is_offered
from volo.website.following.confirmations import send_confirmation
from volo.website.following.digests import Digests
from volo.website.following.mail import MailServerError, Outbox, Outcome
from volo.website.models import Follower, FollowRequest


class Command(BaseCommand):
    help = "Mail each follower what is new to them: at most once, and at most weekly."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Count what would go, and send nothing.")

    def handle(self, *, dry_run: bool, **options: Any) -> None:
        self.counts = Counter({"followers": Follower.objects.count(), "digests sent": 0, "nothing new": 0})
        expired = FollowRequest.objects.expired()
        if unconfirmed := expired.exclude(email="").count():
            self.counts["unconfirmed addresses erased"] = unconfirmed
        if not dry_run and expired.exists():
            expired.delete()
        try:
            if is_offered():
                with Outbox() as outbox:
                    self._send(None if dry_run else outbox)
            else:
                self.stdout.write("Following is off. It needs both EMAIL_URL and VOLO_SITE_URL.")
        except MailServerError as error:
            raise CommandError(f"{error} The rest will go at the next run.") from None
        finally:
            report = ImportReport(self.counts)
            self.stdout.write(f"Dry run, nothing written. {report}" if dry_run else str(report))

    def _send(self, outbox: Outbox | None) -> None:
        for request in tqdm(FollowRequest.objects.to_mail(), "Confirmations", disable=None, leave=False):
            outcome = send_confirmation(request, outbox) if outbox else Outcome.SENT
            self.counts[f"confirmations {outcome.value}"] += 1
        digests = Digests()
        due = digests.due()
        self.counts["not due yet"] = max(0, self.counts["followers"] - len(due))
        for follower in tqdm(due, "Digests", disable=None, leave=False):
            if sections := digests.news_for(follower):
                outcome = digests.send(follower, sections, outbox) if outbox else Outcome.SENT
                self.counts[f"digests {outcome.value}"] += 1
            else:
                self.counts["nothing new"] += 1
