"""What every import shares: all or nothing, a dry run, errors listed together, and counts at the end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from common.db.locking import register_lock
from common.imports.files import InputFile

PROBLEM_LIMIT = 100


@dataclass
class ImportReport:
    """What an import did. Counts are keyed by their own words: `counts["sources added"] += 1`."""

    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    # For a preview: where each thing is in the file, what it is, and what became of it.
    items: list[tuple[str, str, str]] = field(default_factory=list)
    # More to say of an item, by its place, such as the sources that a row cites.
    details: dict[str, list[str]] = field(default_factory=dict)

    def __str__(self) -> str:
        line = ", ".join(f"{what}: {count:,}" for what, count in self.counts.items())
        return f"{line[:1].upper()}{line[1:]}."


class Problems:
    """Collects a file's errors so that they are all shown at once. Leaving `with Problems()` raises them."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def __enter__(self) -> "Problems":
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if self.messages and kind is None:
            raise ValidationError(self.messages)

    def add(self, place: str, message: str) -> None:
        if len(self.messages) >= PROBLEM_LIMIT:
            raise ValidationError([*self.messages, f"Stopped after {PROBLEM_LIMIT} errors."])
        self.messages.append(f"{place}: {message}")

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Notes a ValidationError raised inside the block, and carries on after it."""
        try:
            yield
        except ValidationError as error:
            for name, messages in getattr(error, "message_dict", {NON_FIELD_ERRORS: error.messages}).items():
                for message in messages:
                    self.add(place if name == NON_FIELD_ERRORS else f"{place}, {name}", message)


@contextmanager
def all_or_nothing(*, dry_run: bool) -> Iterator[None]:
    """A dry run does the real work and undoes it, so it cannot promise what the import would not do."""
    with register_lock():
        yield
        if dry_run:
            transaction.set_rollback(True)


class ImportCommand(BaseCommand):
    """Subclasses give `load`, and refuse a file by raising a ValidationError."""

    file_metavar = "FILE"
    # What reading had to assume. It is shown with a refusal too, of which it may be the cause.
    reading_notes: Sequence[str] = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar=self.file_metavar)
        parser.add_argument("--dry-run", action="store_true", help="Say what would happen, and write nothing.")

    def read(self, file: str) -> Any:
        """Runs before the register is locked, so that editors do not wait for a download."""
        return InputFile.from_path(file)

    def load(self, content: Any, /, **options: Any) -> ImportReport:
        """Writes what `read` returned."""
        raise NotImplementedError

    def handle(self, *, file: str, dry_run: bool, **options: Any) -> None:
        try:
            content = self.read(file)
            with all_or_nothing(dry_run=dry_run):
                report = self.load(content, **options)
        except ValidationError as error:
            raise CommandError("\n".join(["Nothing was imported.", *error.messages, *self.reading_notes])) from None
        if dry_run or options["verbosity"] > 1:
            for place, name, result in report.items:
                self.stdout.write(f"{place}: {name} ({result})")
                for detail in report.details.get(place, ()):
                    self.stdout.write(f"  {detail}")
        for note in (*self.reading_notes, *report.notes):
            self.stdout.write(note)
        self.stdout.write(f"Dry run, nothing written. {report}" if dry_run else str(report))


class TextImportCommand(ImportCommand):
    """For files that people save themselves, in whatever encoding their program chose. Read them with `open`."""

    encoding = ""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--encoding", default="", help="The file’s encoding, such as mac-roman or cp1250.")

    def open(self, path: str) -> InputFile:
        file = replace(InputFile.from_path(path), encoding=self.encoding, encoding_advice="as in --encoding {}")
        self.reading_notes = file.notes
        return file

    def handle(self, *, encoding: str = "", **options: Any) -> None:
        self.encoding = encoding
        super().handle(**options)
