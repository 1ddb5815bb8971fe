"""A copy belongs to a source. So a lead whose document is not on file gets a proposed one, to hold its copy."""

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef

from common.db.locking import register_lock
from evidence.acts.source_changes import copies_changed
from evidence.models import Citation, EditionCitation, Lead, Measure, Source


@register_lock()
def ask_for_copy(*, lead: Lead) -> None:
    """`copy_sources` then fetches it, as it does those of kept leads."""
    Lead.objects.filter(pk=lead.pk).update(is_copy_wanted=True)


@register_lock()
def hold_copies(*, lead: Lead, source: Source) -> None:
    """From now on, the lead's copies are those of this source. One that is unsaved is saved as proposed."""
    if not Lead.objects.filter(pk=lead.pk).exists():
        raise ValidationError("The lead was merged into another meanwhile, so no copy was kept.")
    if not source.pk:
        source.is_proposed = True
        source.save()
    before = _spare_source(lead)
    Lead.objects.filter(pk=lead.pk).update(copy_source=source)
    if before and before != source and not before.copied_leads.exists():
        before.delete()


@register_lock()
def hand_over_copies(*, lead: Lead, source: Source) -> None:
    """To a source that has none, and has the lead's very address. A record is then checked against what was read."""
    spare = _spare_source(lead)
    if spare and not source.copies.current().exists():
        copies = [copy.pk for copy in spare.copies.current().fetched() if copy.is_of(source)]
        if spare.copies.filter(pk__in=copies).update(source=source):
            hold_copies(lead=lead, source=source)
            copies_changed(source)


@register_lock()
def release_copies(*, lead: Lead) -> None:
    """For a lead that no longer waits. What a record cites stays."""
    spare = _spare_source(lead)
    Lead.objects.filter(pk=lead.pk).update(copy_source=None, is_copy_wanted=False)
    if spare and not spare.copied_leads.exists():
        spare.delete()


def _spare_source(lead: Lead) -> Source | None:
    """The one that holds its copies, if that is all that it is for."""
    uncited = [~Exists(model.objects.filter(source=OuterRef("pk"))) for model in (Citation, EditionCitation, Measure)]
    return Source.objects.filter(*uncited, is_proposed=True, copied_leads=lead).first()
