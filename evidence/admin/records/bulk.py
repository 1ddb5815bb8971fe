"""Acts on several records from the list. Each record is done or refused on its own."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from evidence import acts
from evidence.admin.base import posted_moment, signer
from evidence.models import Record
from evidence.resting import Resting, undermined_by
from evidence.review import concerns

# Beyond this the refusals would not fit on the page, and nobody has read what they are publishing.
BULK_LIMIT = 200


@admin.action(description="Submit selected records", permissions=["submit"])
def submit(model_admin: Any, request: HttpRequest, records: QuerySet[Record]) -> None:
    by = signer(request)
    _each(request, records, "submitted", lambda r: acts.submit(record=r, by=by, kind=r.next_kind, note=r.next_note))


@admin.action(description="Publish selected records", permissions=["publish"])
def publish(model_admin: Any, request: HttpRequest, records: QuerySet[Record]) -> None:
    by, listed_at = signer(request), posted_moment(request, "listed_at")

    def publish_pending(record: Record) -> None:
        edition = record.editions.pending().first()
        if edition is None:
            raise ValidationError(["No edition is waiting. Submit it first.", *acts.missing_parts(record)])
        if edition.submitted_at > listed_at:
            raise ValidationError("It was submitted after you opened this list. Review it first.")
        if resting := Resting.on(list(undermined_by(edition))):
            what = "judgements" if resting.judgements else "an answer or a note"
            raise ValidationError(f"It may put {what} under review. Publish it from its review page.")
        if questions := concerns(edition):
            raise ValidationError([*questions, "Decide on its review page."])
        acts.publish(edition=edition, by=by)

    _each(request, records, "published", publish_pending)


def _each(request: HttpRequest, records: QuerySet[Record], done: str, act: Callable[[Record], object]) -> None:
    if records.count() > BULK_LIMIT:
        messages.error(request, f"Nothing was {done}. Select at most {BULK_LIMIT} records at a time.")
        return
    count = 0
    for record in records:
        try:
            act(record)
            count += 1
        except ValidationError as refusal:
            messages.error(request, f"“{record}” was not {done}. {' '.join(refusal.messages)}")
    if count:
        messages.success(request, f"{count} record{pluralize(count)} {done}.")
