"""Adding leads, wherever they come from. One document is one lead, and arriving again never undoes a decision."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from django.core.exceptions import ValidationError

from common.db.locking import register_lock
from evidence.acts.batches import check_fields
from evidence.acts.lead_copies import release_copies
from evidence.identity import arxiv_version
from evidence.models import Edition, Lead, LeadKey, LeadOrigin, LeadStatus
from evidence.models.lead import AVERAGE
from evidence.signals import occupations_wanted
from evidence.sources.lead_matching import BATCH, Clues, KnownLeads, is_its_document
from evidence.sources.matching import Holdings


class Arrival(NamedTuple):
    lead: Lead
    is_new: bool


@register_lock()
def add_lead(*, lead: Lead, origin: LeadOrigin) -> Arrival:
    """Both are unsaved. Gives the lead as it is stored, which is the one that there was if its document is known."""
    [arrival] = add_leads(leads=[lead], origin=origin)
    occupations_wanted.send(None, leads=Lead.objects.filter(pk=arrival.lead.pk))
    return arrival


@register_lock()
def add_leads(*, leads: Sequence[Lead], origin: LeadOrigin) -> list[Arrival]:
    """The same for many from one origin, in a few queries for each batch. Their occupations are left for later."""
    check_fields(origin)
    for lead in leads:
        lead.from_stranger = origin.is_stranger
        if origin.is_stranger:
            lead.score = AVERAGE
        if origin.is_stranger and lead.url:
            # Or one could tie any paper's DOI to a link that an editor will dismiss.
            lead.identifier = ""
        lead.title = lead.title.strip() or lead.url[:500] or lead.identifier
        if not lead.title:
            raise ValidationError("Give a link or a title.")
        check_fields(lead)
        lead.version = lead.version or arxiv_version(f"{lead.identifier} {lead.url}")
    intake = _Intake(leads, origin)
    arrivals = [each for start in range(0, len(leads), BATCH) for each in intake.take(leads[start : start + BATCH])]
    return [Arrival(intake.standing_for(lead), is_new) for lead, is_new in arrivals]


class _Intake:
    def __init__(self, leads: Sequence[Lead], origin: LeadOrigin) -> None:
        self.leads, self.origin = leads, origin
        self.merged_into: dict[int, Lead] = {}

    def take(self, batch: Sequence[Lead]) -> list[Arrival]:
        described = [Clues(lead) for lead in batch]
        known = KnownLeads(described)
        arrivals, keys, twins, changed = [], [], [], {}
        for clues in described:
            lead, *others = known.find(clues) or [clues.lead]
            is_new = lead is clues.lead
            arrivals.append(Arrival(lead, is_new))
            if is_new:
                self._find_source(lead)
            elif self.origin.is_stranger:
                # A stranger can say that it came this way too, and no more.
                continue
            elif self._update(lead, clues.lead) and lead.pk:
                changed[lead.pk] = lead
            keys += known.add(lead, clues)
            twins += [(lead, other) for other in others]

        Lead.objects.bulk_create(lead for lead, is_new in arrivals if is_new)
        for lead in changed.values():
            lead.save()
        LeadKey.objects.bulk_create(keys)
        self._note_origins([(arrival.lead, lead.url) for arrival, lead in zip(arrivals, batch, strict=True)])
        for lead, twin in twins:
            self._merge(self.standing_for(lead), self.standing_for(twin))
        return arrivals

    def standing_for(self, lead: Lead) -> Lead:
        while lead.pk in self.merged_into:
            lead = self.merged_into[lead.pk]
        return lead

    def _update(self, lead: Lead, new: Lead) -> bool:
        """Returns whether it has changed."""
        was_hearsay, changed = lead.from_stranger, _take_details(lead, new)
        # A version that a stranger made up must not hide the real ones.
        was_overstated = was_hearsay and not lead.from_stranger and new.version < lead.version
        if new.version <= lead.version and not was_overstated:
            return changed
        lead.version, lead.url, lead.is_new_version = new.version, new.url or lead.url, False
        self._find_source(lead)
        if lead.is_new_version and lead.status == LeadStatus.RECORDED:
            lead.status, lead.decided_by, lead.decided_at = LeadStatus.OPEN, None, None
        return True

    def _find_source(self, lead: Lead) -> None:
        if not (lead.source_id or lead.shared):
            found = self._holdings.find(lead.document)
            lead.source = found if found and is_its_document(found, lead) else None
        if lead.version > 1 and (source := lead.source):
            is_later = lead.version > arxiv_version(f"{source.identifier} {source.url}")
            lead.is_new_version = is_later and Edition.objects.live().filter(citations__source=source).exists()

    @cached_property
    def _holdings(self) -> Holdings:
        documents = [lead.document for lead in self.leads]
        return Holdings.around_all(documents) if documents[1:] else Holdings.around(documents[0])

    def _note_origins(self, arrived: Sequence[tuple[Lead, str]]) -> None:
        origins = defaultdict(list)
        for each in LeadOrigin.objects.filter(lead__in=[lead.pk for lead, _ in arrived]):
            origins[each.lead_id].append(each)
        added = []
        for lead, url in arrived:
            if not any(map(self.origin.is_same_as, origins[lead.pk])):
                added.append(origin := copy(self.origin))
                origin.lead, origin.url = lead, url
                origins[lead.pk].append(origin)
        LeadOrigin.objects.bulk_create(added)

    def _merge(self, kept: Lead, twin: Lead) -> None:
        """Two that came with nothing in common have turned out to be one. No editor's decision is merged away."""
        if twin is kept or twin.status != LeadStatus.OPEN or Clues(kept).names_another_work(Clues(twin)):
            return
        if not twin.from_stranger and _take_details(kept, twin):
            kept.save()
        watches = kept.origins.exclude(watch=None).values_list("watch", flat=True)
        twin.origins.filter(watch__in=list(watches)).delete()
        twin.origins.update(lead=kept)
        twin.keys.update(lead=kept)
        twin.proposals.update(lead=kept)
        release_copies(lead=twin)
        self.merged_into[twin.pk] = kept
        Lead.objects.filter(pk=twin.pk).delete()


def _take_details(lead: Lead, new: Lead) -> bool:
    """Fills its gaps. Only what a stranger said is ever replaced. Returns whether anything changed."""
    if lead.from_stranger and new.is_titled and (new.url or new.identifier):
        taken = [*Lead.DETAILS, "shared", "from_stranger"]
    else:
        taken = [name for name in Lead.DETAILS if getattr(new, name) and not getattr(lead, name)]
        taken += ["title"] if new.is_titled and not lead.is_titled else []
    for name in taken:
        setattr(lead, name, getattr(new, name))
    if taken:
        lead.suggested_from = ""
    return bool(taken)
