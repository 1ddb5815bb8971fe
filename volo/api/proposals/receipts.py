"""What a token is told: its receipts, the queue, and sources on file."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers

from evidence.acts.revising import marked
from evidence.models import DraftStatus, LookupStatus, Proposal
from evidence.proposals import receipts
from evidence.records.lookups import Result
from volo.api.proposals.amendments import as_amended
from volo.api.proposals.strangers import WARNING


class ReceiptSigner(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField()


class ReceiptMeasure(serializers.Serializer[Any]):
    value = serializers.CharField()
    lookup = serializers.ChoiceField(LookupStatus.values, help_text="Whether a fetched copy of its source holds it.")
    passage = serializers.CharField(allow_null=True, help_text="The sentence that holds it and best fits it.")
    warning = serializers.CharField(allow_null=True, help_text="With a passage: that a stranger wrote it.")
    page = serializers.IntegerField(allow_null=True, help_text="The passage’s page, in a PDF.")
    holds_quote = serializers.BooleanField(help_text="Whether the passage holds the measure’s quote.")
    abstract_only = serializers.BooleanField(help_text="Whether only the source’s abstract could be had.")
    reason = serializers.CharField(allow_null=True, help_text="Why there is no copy.")
    source_id = serializers.IntegerField(allow_null=True, help_text="For reading the copy’s text.")

    def to_representation(self, instance: Result) -> dict[str, Any]:
        copy, passage = instance.copy, instance.passage
        return {
            "value": instance.measure["value"],
            "lookup": instance.status.value,
            "passage": passage and passage.text,
            "warning": WARNING if passage else None,
            "page": passage.page if passage and copy and copy.is_pdf else None,
            "holds_quote": bool(passage and passage.holds_quote),
            "abstract_only": bool(copy and copy.is_abstract),
            "reason": instance.reason or None,
            "source_id": instance.measure["source_id"],
        }


class Receipt(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Records and assessments are numbered apart.")
    kind = serializers.ChoiceField(["record", "assessment"])
    url = serializers.SerializerMethodField(help_text="GET reads it, PUT revises it and DELETE withdraws it.")
    title = serializers.CharField()
    status = serializers.ChoiceField(DraftStatus.values)
    note = serializers.CharField(help_text="The editor’s latest note.")
    warnings = serializers.ListField(child=serializers.CharField(), help_text="What the editor will question.")
    slug = serializers.CharField(allow_null=True, help_text="The record’s or occupation’s, once it is published.")
    received_at = serializers.DateTimeField()
    signed_by = ReceiptSigner()
    measures = ReceiptMeasure(
        many=True, help_text="A record’s, in the order sent. A new link is fetched later, so read the receipt again."
    )

    def get_url(self, receipt: receipts.Receipt) -> str:
        route = "api-proposal" if receipt.kind == "record" else "api-assessment"
        return f"{self.context.get('origin', '')}{reverse(route, args=[receipt.id])}"

    def to_representation(self, instance: receipts.Sent) -> dict[str, Any]:
        return super().to_representation(receipts.receipt_for(instance))


class ReceiptWithContent(Receipt):
    content = serializers.DictField(
        help_text="What it says, with any amendments that an editor has sent back. Change this and PUT it to revise "
        "it. Leave its `seen` in, which says that you have read them."
    )

    def to_representation(self, instance: receipts.Sent) -> dict[str, Any]:
        if isinstance(instance, Proposal):
            content = marked(as_amended(instance).value, instance.sent)
        else:
            content = marked(instance.latest.content, instance.as_sent)
        return Receipt(instance, context=self.context).data | {"content": content}


class QueuedOccupation(serializers.Serializer[Any]):
    slug = serializers.CharField(source="occupation.slug")
    title = serializers.CharField(source="occupation.title")
    onet_code = serializers.CharField(allow_null=True)
    employment = serializers.IntegerField(allow_null=True, help_text="In the United States.")
    records = serializers.IntegerField(help_text="Published records that wait for its tasks.")
    requests = serializers.IntegerField(help_text="How often readers have asked for it.")
    has_draft = serializers.BooleanField(help_text="Whether you have an open assessment of it.")


class TaskNeedingEvidence(serializers.Serializer[Any]):
    task = serializers.CharField(source="task.reference", help_text="For a record’s `bearings`.")
    title = serializers.CharField(source="task.title")
    description = serializers.CharField(source="task.description")
    occupation = serializers.CharField(source="task.occupation.slug")
    direction = serializers.CharField(source="judgement.direction", allow_null=True, help_text="Null if not judged.")
    basis = serializers.CharField(source="judgement.basis", allow_null=True)
    under_review = serializers.BooleanField(source="judgement.under_review", default=False)
    would_change = serializers.CharField(
        source="judgement.would_change", allow_null=True, help_text="What to look for."
    )
    records = serializers.IntegerField(help_text="Live records that could carry a judgement on it.")
    employment = serializers.IntegerField(allow_null=True, help_text="Of its occupation, in the United States.")
    searched_on = serializers.DateField(allow_null=True, help_text="When an editor last looked, and found nothing.")


class KnownSource(serializers.Serializer[Any]):
    id = serializers.IntegerField(allow_null=True, help_text="For `proposals/sources/<id>/text/`.")
    title = serializers.CharField()
    publisher = serializers.CharField()
    published = serializers.CharField()
    url = serializers.CharField()
    identifier = serializers.CharField()
    authors = serializers.ListField(child=serializers.CharField())
    retracted = serializers.BooleanField()
    records = serializers.ListField(child=serializers.CharField(), help_text="Slugs of the live records that cite it.")
    pending = serializers.BooleanField(help_text="Whether it is in somebody’s proposal that waits for an editor.")
