"""Acts on several records from the list. Each record is done or refused on its own."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from common.admin.lists import seen_in_list
from evidence import acts
from evidence.admin.base import signer
from evidence.models import Record


@admin.action(description="Submit selected records", permissions=["submit"])
def submit(model_admin: Any, request: HttpRequest, records: QuerySet[Record]) -> None:
    def submit_one(record: Record, **signed: Any) -> None:
        acts.submit(record=record, kind=record.next_kind, note=record.next_note, **signed)

    _each(request, records, "submitted", submit_one)


@admin.action(description="Publish selected records", permissions=["publish"])
def publish(model_admin: Any, request: HttpRequest, records: QuerySet[Record]) -> None:
    _each(request, records, "published", acts.publish_waiting)


def _each(request: HttpRequest, records: QuerySet[Record], done: str, act: Callable[..., object]) -> None:
    by, seen, count = signer(request), seen_in_list(request), 0
    for record in records:
        try:
            act(record=record, by=by, seen=seen.get(str(record.pk)))
            count += 1
        except ValidationError as refusal:
            messages.error(request, f"“{record}” was not {done}. {' '.join(refusal.messages)}")
    if count:
        messages.success(request, f"{count} record{pluralize(count)} {done}.")
