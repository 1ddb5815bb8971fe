from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from common.output_files import writing
from evidence import public
from evidence.dates import PartialDate, validate_not_future
from volo.exports.bundle.package import BUNDLE, save_bundle


class Command(BaseCommand):
    help = "Write the public register as a Frictionless Data Package in a zip file. It holds no drafts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--as-of", metavar="DATE", help="The register as it stood at the end of this day (UTC).")

    def handle(self, *, file: Path, as_of: str | None, **options: Any) -> None:
        try:
            day = None if as_of is None else PartialDate.parse(as_of)
            if day:
                validate_not_future(day)
            with writing(file, BUNDLE) as unfinished:
                rows = save_bundle(unfinished, public.end_of(day))
        except ValidationError as error:
            raise CommandError(f"--as-of: {error.messages[0]}") from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        counts = ", ".join(f"{name}: {rows[name]:,}" for name in ("records", "occupations", "tasks", "judgements"))
        self.stdout.write(f"Wrote {file}. {counts.capitalize()}.")
