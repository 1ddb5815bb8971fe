"""A made-up O*NET release, small enough to read, and ways to import it."""

import csv
import io

from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from occupations.models import Entry

CODE = "O*NET-SOC Code"
KITES, STUNT_KITES, LAMPS, CLOCKS = "51-9901.00", "51-9901.01", "37-9902.00", "11-2093.00"
TABLES = {
    "Occupation Data": [
        [CODE, "Title", "Description"],
        [KITES, "Kite Makers", "Make kites, by hand or machine."],
        [STUNT_KITES, "Stunt Kite Makers", "Make kites that turn."],
        [LAMPS, "Lamplighters", "Light the street lamps."],
        [CLOCKS, "Clock Tower Managers", "Keep the tower on time."],
    ],
    "Task Statements": [
        [CODE, "Task ID", "Task", "Task Type"],
        [KITES, 1, "Cut sails from cloth.", "Core"],
        [KITES, 2, 'Tie the "bridle" lines.', "Core"],
        [KITES, 3, "Sweep the floor.", "Supplemental"],
        [LAMPS, 4, "Trim wicks.", "n/a"],
        [LAMPS, 5, "Sweep the floor.", "Core"],
    ],
    "Job Titles": [
        [CODE, "Job Title", "Short Title"],
        [KITES, "Kitewright", "n/a"],
        [LAMPS, "Gas Lamp Attendant (GLA)", "GLA"],
    ],
    "Sample of Reported Titles": [[CODE, "Reported Job Title"], [KITES, "Kite Builder"]],
    "Related Occupations": [[CODE, f"Related {CODE}", "Index"], [KITES, LAMPS, 2], [KITES, STUNT_KITES, 1]],
}


def write_release(folder, tables=None, *, version="30.3"):
    """The text release, with some tables replaced or, given as None, left out."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    for name, rows in {**TABLES, **(tables or {})}.items():
        if rows is not None:
            (folder / f"{name}.txt").write_text("".join("\t".join(map(str, row)) + "\r\n" for row in rows), "utf-8")
    if version:
        (folder / "Read Me.txt").write_text(f"O*NET {version} Database\n")
    return folder


def reworded(table, old, new):
    return {table: [[new if cell == old else cell for cell in row] for row in TABLES[table]]}


def write_csv(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream, **dialect).writerows(rows)
    return path


def run(command, *arguments):
    output = io.StringIO()
    call_command(command, *map(str, arguments), stdout=output)
    return output.getvalue()


def writes(command, *arguments):
    """The SQL by which the command changes anything."""
    with CaptureQueriesContext(connection) as queries:
        run(command, *arguments)
    return [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def page_of(code):
    return Entry.objects.get(code=code).occupation
