"""`volo`, with a /records.csv that stops part-way until a test says, in the folder `CUES`, how it is to go on."""

import os
import sys
import time
from pathlib import Path

import django
from django.db import OperationalError

ROWS = 3000


def lines(*arguments, **options):
    from evidence.models import Edition

    cues = Path(os.environ["CUES"])
    try:
        yield f"{Edition.objects.count()}\r\n"
        yield from ("x" * 1000 + "\r\n" for _ in range(ROWS))
        while not (cue := next((each for each in ("fail", "end", "more") if (cues / each).exists()), None)):
            time.sleep(0.01)
        if cue == "fail":
            raise OperationalError("connection lost")
        if cue == "more":
            yield from ("x" * 1000 + "\r\n" for _ in range(10 * ROWS))
        yield f"{Edition.objects.count()}\r\n"
    finally:
        (cues / "closed").touch()


sys.path.insert(0, str(Path(__file__).parents[3]))
os.environ["DJANGO_SETTINGS_MODULE"] = "volo.settings"
django.setup()

from volo.cli import main  # noqa: E402
from volo.exports import downloads  # noqa: E402

downloads.csv_lines = lines
if __name__ == "__main__":
    main()
