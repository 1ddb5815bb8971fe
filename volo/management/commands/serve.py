import os
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError

from common.db.locking import wait_for_locks
from common.output_files import sweep
from occupations.models import Entry
from volo.server import granian_server, setup

MAX_WORKERS = 64
EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrates the database and serves the site. The first run loads the starter register and makes an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000", metavar="HOST:PORT", help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=2, metavar="N", help="default: %(default)s")
        parser.add_argument("--empty", action="store_true", help="on the first run, leave out the starter register")

    def handle(self, *, bind: str, workers: int, empty: bool, **options: Any) -> None:
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}.")
        address = granian_server.Address.parse(bind)
        with granian_server.claim(address) as port:
            listening = granian_server.Address(*port.getsockname()[:2])
            setup.migrate()
            if password := setup.first_run(starter=not empty):
                self.say("An account with every right was made. Its password is shown only this once.")
                self.say(f"  Username: {setup.FIRST_USERNAME}\n  Password: {password}")
            if not Entry.objects.exists():
                self.say("The occupation catalogue is not loaded yet. Load it with: volo import_catalogue")
            sweep(settings.VOLO_HOME)
            # Tidying can wait for the next start if an import is writing.
            with suppress(OperationalError):
                wait_for_locks(1)
                call_command("clearsessions")
        if address.host not in EVERY_INTERFACE:
            settings.ALLOWED_HOSTS.append(address.url_host)
            # Where workers are spawned rather than forked, as on macOS, they read the settings afresh.
            os.environ["VOLO_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
        self.warn_of_missing_settings(address)
        granian_server.run(listening, workers=workers, on_ready=lambda: self.announce(address))

    def warn_of_missing_settings(self, address: granian_server.Address) -> None:
        if address.host in EVERY_INTERFACE and not settings.HOSTS_CONFIGURED:
            self.say("Only localhost will be answered. Name this machine in VOLO_ALLOWED_HOSTS or VOLO_SITE_URL.")
        if settings.SITE_URL.startswith("https:") and not settings.TRUSTED_PROXIES:
            self.say("Set VOLO_TRUSTED_PROXIES to your TLS proxy's address, or all readers will count as one.")
        if settings.MAIL_CONFIGURED and not settings.SITE_URL:
            self.say("Set VOLO_SITE_URL to let readers follow by email. The links in their mail are made from it.")

    def announce(self, address: granian_server.Address) -> None:
        self.say(f"VOLO is at http://{address}/ and its admin at http://{address}/admin/ (Ctrl-C stops it).")

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
