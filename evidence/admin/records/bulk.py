"""Acts on several records from the list."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from evidence import acts
from evidence.admin.bulk import act_on_each
from evidence.models import Record


@admin.action(description="Submit selected records", permissions=["submit"])
def submit(model_admin: Any, request: HttpRequest, records: QuerySet[Record]) -> None:
    def submit_one(record: Record, **signed: Any) -> None:
        acts.submit(record=record, kind=record.next_kind, note=record.next_note, **signed)

    act_on_each(request, records, "submitted", submit_one)


@admin.action(description="Publish selected records", permissions=["publish"])
def publish(model_admin: Any, request: HttpRequest, records: QuerySet[Record]) -> None:
    act_on_each(request, records, "published", lambda record, **signed: acts.publish_waiting(record=record, **signed))
