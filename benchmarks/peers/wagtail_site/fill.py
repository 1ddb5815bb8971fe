"""Creates the Wagtail site, with a live page for each row of the shared content."""

import os
import sqlite3

import django
from django.core.management import call_command
from django.db import connection, transaction


def fill() -> None:
    from wagtail.models import Site
    from wagtail.signal_handlers import disable_reference_index_auto_update

    from wagtail_site.models import RecordPage

    content = sqlite3.connect(os.environ["CONTENT"])
    content.row_factory = sqlite3.Row
    home = Site.objects.get().root_page
    # What add_child() would store, without its minutes of validating and logging.
    with disable_reference_index_auto_update():
        for fields in map(dict, content.execute("SELECT * FROM records")):
            home.numchild += 1
            page = RecordPage(title=fields.pop("headline"), locale_id=home.locale_id, depth=home.depth + 1, **fields)
            page.path = home._get_path(home.path, page.depth, home.numchild)
            page.set_url_path(home)
            page.save_base(force_insert=True)
    home.save(update_fields=["numchild"])
    call_command("update_index", verbosity=0)


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        fill()
    connection.cursor().execute("ANALYZE")
    connection.close()
