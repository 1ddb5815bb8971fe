"""A source that only an unpublished proposal brought in no longer stands for its document."""

from datetime import datetime, timedelta
from typing import Any

from django.db import migrations

# A proposal's sources are saved in the same request as its draft.
ONE_REQUEST = timedelta(seconds=30)


def mark_proposed_sources(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("evidence", model).objects.using(schema_editor.connection.alias)

    # A revision replaces what was sent, so an earlier one is known only by the draft that it left.
    sent: dict[str, datetime] = {}
    drafted: dict[int, tuple[datetime, datetime]] = {}
    for received_at, content in rows("Proposal").order_by("-received_at").values_list("received_at", "sent").iterator():
        sent |= {_words(each["source"].get("title")): received_at for each in content.get("citations", [])}
    saved = rows("SavedDraft").filter(act__note__regex=r"^(Proposed|Revised) through the API").order_by("-pk")
    for at, received_at, content in saved.values_list("act__at", "act__record__proposal__received_at", "content"):
        if received_at:
            drafted |= {each["source_id"]: (max(received_at, at - ONE_REQUEST), at) for each in content["citations"]}
    if not sent and not drafted:
        return

    unused = (
        rows("Source")
        .filter(retracted_at=None)
        .exclude(pk__in=rows("EditionCitation").exclude(edition__published_at=None).values("source"))
        .exclude(pk__in=rows("Citation").filter(record__proposal=None).values("source"))
        .exclude(pk__in=rows("HistoricalSource").exclude(history_type="+", history_user=None).values("id"))
    )
    added = rows("HistoricalSource").filter(id__in=unused.values("pk")).values_list("id", "title", "history_date")
    for pk, title, at in list(added):
        was_sent = _words(title) in sent and sent[_words(title)] <= at
        if was_sent or (pk in drafted and drafted[pk][0] <= at <= drafted[pk][1]):
            rows("Source").filter(pk=pk).update(is_proposed=True)


def _words(title: object) -> str:
    return " ".join(str(title).split())


class Migration(migrations.Migration):
    dependencies = [("evidence", "0018_entered_names_and_proposed_sources")]

    operations = [migrations.RunPython(mark_proposed_sources, migrations.RunPython.noop)]
