"""Creates the Wagtail site, with a live page for each row of the shared content."""

import os
import sqlite3

import django
from django.core.management import call_command
from django.db import connection, transaction


def fill() -> None:
    from wagtail.models import Site

    from wagtail_site.models import RecordPage

    content = sqlite3.connect(os.environ["CONTENT"])
    content.row_factory = sqlite3.Row
    home = Site.objects.get().root_page
    for fields in map(dict, content.execute("SELECT * FROM records")):
        home.add_child(instance=RecordPage(title=fields.pop("headline"), **fields))


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        fill()
    connection.cursor().execute("ANALYZE")
    connection.close()
