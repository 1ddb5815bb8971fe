"""What becomes of copies when their source changes its address or is merged, and taking back a wrong upload."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.history import log
from evidence.acts.source_changes import copies_changed
from evidence.models import Contributor, Copy, CopyAttempt, Source


def follow_address(source: Source) -> None:
    """Part of giving a source another address or identifier. A copy is of one document, as a verification is."""
    CopyAttempt.objects.filter(source=source).delete()
    if copies := list(source.copies.all()):
        for copy in copies:
            copy.set_aside_at = None if copy.is_of(source) else copy.set_aside_at or timezone.now()
        Copy.objects.bulk_update(copies, ["set_aside_at"])
        copies_changed(source)


def move_copies(*, twin: Source, kept: Source, are_one: bool) -> None:
    """Part of a merge. A program may have given a real paper's DOI with the link to a page of its own."""
    copies = Copy.objects.current().filter(source=twin)
    if not are_one:
        copies.update(set_aside_at=timezone.now())
    elif twin.is_proposed and kept.url:
        copies.fetched().exclude(url_key__in=["", kept.url_key]).update(set_aside_at=timezone.now())
    twin.copies.update(source=kept)


@register_lock()
def delete_copy(*, copy: Copy, by: Contributor) -> None:
    if copy.is_fetched:
        raise ValidationError("Only an upload or pasted text can be deleted. Fetch the source again, or upload it.")
    log("deleted", f"copy {copy.pk}", by)
    copy.delete()
    copies_changed(copy.source)
