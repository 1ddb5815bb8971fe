from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from common.imports.runs import all_or_nothing
from evidence import acts
from evidence.inbox.watches import as_meant, name_for, sample
from evidence.models import Watch, WatchKind

SHOWN = 5


class Command(BaseCommand):
    help = "Watch an RSS or Atom feed, or a search of arXiv or OpenAlex. fetch_leads then reads it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", metavar="URL", help="The feed’s address or, with --kind, what to search for.")
        parser.add_argument("--kind", choices=WatchKind.values, default=WatchKind.FEED)
        parser.add_argument("--words", default="", help="Take only items with one of these, separated by commas.")
        parser.add_argument("--name", default="", help="What to call it, if not by its own title.")
        parser.add_argument("--dry-run", action="store_true", help="Show a sample, and write nothing.")

    def handle(self, *, url: str, kind: str, words: str, name: str, dry_run: bool, **options: Any) -> None:
        try:
            kind, query = as_meant(kind, url.strip())
            added = self._add(Watch(kind=kind, query=query, words=words, name=name), dry_run=dry_run)
        except ValidationError as refusal:
            raise CommandError(f"No watch was added. {' '.join(refusal.messages)}") from None
        self.stdout.write(f"{'Dry run, nothing written. ' if dry_run else ''}Watches added: {added}.")

    def _add(self, watch: Watch, *, dry_run: bool) -> int:
        acts.check_fields(watch)
        if twin := acts.twin_of(watch):
            self.stdout.write(f"This is watched already, as “{twin}”{'' if twin.is_on else ', which is off'}.")
            return 0
        sampled = sample(watch)
        if sampled.failure and not sampled.may_pass:
            raise ValidationError(f"{watch.query} could not be read: {sampled.failure}.")
        watch.name = watch.name or name_for(watch, sampled)
        with all_or_nothing(dry_run=dry_run):
            acts.save_watch(watch=watch)
        if sampled.failure:
            self.stdout.write(f"“{watch}” could not be read just now: {sampled.failure}. It will be tried again.")
        else:
            taken = len(sampled.leads)
            self.stdout.write(f"“{watch}” gives {taken:,} of {taken + sampled.passed_over:,} items.")
        for lead in sampled.leads[:SHOWN]:
            self.stdout.write(f"  {lead.title}")
        return 1
