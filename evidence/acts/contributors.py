"""A person is one contributor, however they act (rule 9), and has one profile at most."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.deciding import send_back
from evidence.acts.history import log
from evidence.models import Contributor, ContributorKind, Edition, Profile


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
    _keep_one_profile(twin, person, by)
    for edition in Edition.objects.pending().self_cosigned():
        send_back(edition, by=by, note="Its co-signer had a hand in it under another name. Submit it again.")
    log(f"linked contributor {twin.pk} to", f"contributor {person.pk}", by)


def _keep_one_profile(twin: Contributor, person: Contributor, by: Contributor) -> None:
    if not (profile := Profile.objects.filter(contributor=twin).first()):
        return
    if Profile.objects.filter(contributor=person).exists():
        profile.is_public = False
    else:
        profile.contributor = person
    save_profile(profile=profile, by=by)


@register_lock()
def save_profile(*, profile: Profile, by: Contributor) -> None:
    """Add, reword, show or hide one."""
    if profile.is_public:
        profile.hidden_at = None
    elif Profile.objects.filter(pk=profile.pk, is_public=True).exists():
        profile.hidden_at = timezone.now()
    profile.full_clean()
    profile.save()
    log("saved", f"profile {profile.pk}", by)
