"""A person is one contributor, however they act (rule 9)."""

from django.core.exceptions import ValidationError

from common.db.locking import register_lock
from evidence.acts.deciding import send_back
from evidence.acts.history import log
from evidence.models import Contributor, ContributorKind, Edition


@register_lock()
def link_contributors(*, twin: Contributor, person: Contributor, by: Contributor) -> None:
    """Record that `twin` is `person`. Nothing that either signed is rewritten."""
    twin.refresh_from_db()
    person.refresh_from_db()
    if twin == person or {twin.kind, person.kind} != {ContributorKind.PERSON}:
        raise ValidationError("Choose two different people. A model is never one with a person.")
    if twin.same_as_id or person.same_as_id:
        raise ValidationError("One of them is already linked. Choose the entry that it is linked to.")
    if twin.user_id:
        raise ValidationError("Both have accounts. Only an entry with no account can be linked to another.")
    for each in (*twin.twins.all(), twin):
        each.same_as = person
        each.save()
    # They then stop working when the account does.
    twin.tokens.update(contributor=person)
    for edition in Edition.objects.pending().self_cosigned():
        send_back(edition, by=by, note="Its co-signer had a hand in it under another name. Submit it again.")
    log(f"linked contributor {twin.pk} to", f"contributor {person.pk}", by)
