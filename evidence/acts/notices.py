"""Warning readers of a live record, which acts on sources do too (rule 6)."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.history import required_text, write_history
from evidence.models import Act, Change, Contributor, Edition, Record


@register_lock()
def add_notice(*, record: Record, by: Contributor, note: str) -> None:
    """Warn readers at once, while a correction waits for its co-signature. It stays with the edition it is on."""
    edition = require_live(record)
    note = required_text(note, "Write the notice that readers should see.")
    Change.objects.create(kind=Change.Kind.NOTICE, edition=edition, by=by, at=timezone.now(), note=note)
    write_history(Act.Kind.NOTICE, record, by=by, edition=edition, note=note)


def require_live(record: Record) -> Edition:
    if edition := record.editions.live().first():
        return edition
    raise ValidationError("This record is not live, so readers are not relying on it. Edit the working copy instead.")
