import logging
from collections import Counter
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.utils import timezone

from common.db.locking import sole_runner
from common.imports.runs import ImportReport
from volo.models import UpkeepRun
from volo.server import one_line

logger = logging.getLogger(__name__)

# A timer fires a little early or late, which must not put a job off by a whole hour.
LEEWAY = timedelta(minutes=15)
AFTER_A_FAILURE = timedelta(days=1)


class Job(NamedTuple):
    # A command with its arguments. It must take --dry-run, and do no harm if it is killed and run again.
    line: str
    # Nothing, for one that works out for itself what is due.
    every: timedelta = timedelta()

    @property
    def name(self) -> str:
        return self.line.split()[0]

    def is_due(self) -> bool:
        last = UpkeepRun.objects.filter(job=self.name).first()
        if last is None:
            return True
        return timezone.now() + LEEWAY >= last.at + (min(self.every, AFTER_A_FAILURE) if last.failure else self.every)


JOBS = [
    Job("send_digests"),
    Job("fetch_leads --due"),
    Job("copy_sources --due"),
    Job("check_sources", every=timedelta(days=7)),
]


class Command(BaseCommand):
    help = "Run whichever regular jobs are due. Give it one hourly timer, on any number of machines."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Give each job that is due a dry run.")

    def handle(self, *, dry_run: bool, **options: Any) -> None:
        report = ImportReport(Counter(dict.fromkeys(["jobs run", "not due", "running elsewhere", "failed"], 0)))
        for job in JOBS:
            with sole_runner(job.name) as is_ours:
                outcome = "running elsewhere" if not is_ours else self._run(job, dry_run) if job.is_due() else "not due"
            report.counts[outcome] += 1
        self.stdout.write(f"Dry run, nothing written. {report}" if dry_run else str(report))
        if report.counts["failed"]:
            raise CommandError("A job failed, and will be tried again. The others were run.")

    def _run(self, job: Job, dry_run: bool) -> str:
        """A run is noted only once it has ended, so one that was killed is still due."""
        self.stdout.write(f"{job.name}:")
        failure = ""
        try:
            call_command(*job.line.split(), dry_run=dry_run, stdout=self.stdout, stderr=self.stderr)
        except Exception as error:
            failure = one_line(error) or type(error).__name__
            logger.error("%s failed: %s", job.name, failure, exc_info=not isinstance(error, CommandError))
        if not dry_run:
            UpkeepRun.objects.update_or_create(job=job.name, defaults={"at": timezone.now(), "failure": failure})
        return "failed" if failure else "jobs run"
