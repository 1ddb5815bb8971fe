"""What waits to be signed off, and in what order."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from django.db.models import Count, TextChoices
from django.urls import reverse

from evidence.filters.base import Among
from evidence.filters.records import FILTERS
from evidence.models import Edition, EditionState, NoteVersion
from evidence.models.edition import EditionQuerySet
from evidence.models.sign_off import Signable
from evidence.public.as_of import occupation_groups
from evidence.public.counts.overview_counts import task_states
from evidence.public.notes import listed_notes
from evidence.public.occupations.functions import members_of
from evidence.public.reviews import editions_not_reviewed, reviewed_notes, reviewed_occupations
from occupations.figures.employment import Employment
from occupations.models import BusinessFunction, Occupation

# An item's key, and the occupations that it is about.
About = dict[str, Collection[int]]


class Kind(TextChoices):
    OCCUPATION = "occupation", "Occupations"
    RECORD = "record", "Records"
    NOTE = "note", "Notes"


def key_of(subject: Signable) -> str:
    """It outlasts a version, so that an item's address always shows the live one."""
    if isinstance(subject, Edition):
        return f"{Kind.RECORD}-{subject.record_id}"
    if isinstance(subject, NoteVersion):
        return f"{Kind.NOTE}-{subject.note_id}"
    return f"{Kind.OCCUPATION}-{subject.pk}"


def screen_url(subject: Signable) -> str:
    return reverse("admin:evidence_signoff_queue", args=[key_of(subject)])


class Backlog:
    def __init__(self, kind: str = "", group: str = "", function: BusinessFunction | None = None) -> None:
        self.kinds = [kind] if kind else Kind.values
        self.group, self.function = group, function

    def in_order(self) -> list[str]:
        """Occupations, then records, then notes. Within each, what bears on the largest job comes first."""
        keys: list[str] = []
        for about in self.waiting.values():
            sizes = self._sizes({pk for jobs in about.values() for pk in jobs})
            largest = {key: max((sizes[pk] for pk in jobs), default=(0, 0)) for key, jobs in about.items()}
            keys += sorted(largest, key=largest.__getitem__, reverse=True)
        return keys

    @cached_property
    def waiting(self) -> dict[str, About]:
        """By kind."""
        find = {
            Kind.OCCUPATION: self._jobs_waiting,
            Kind.RECORD: self._records_waiting,
            Kind.NOTE: self._notes_waiting,
        }
        return {kind: find[Kind(kind)]() for kind in self.kinds}

    def total(self) -> int:
        return (
            (len(self._jobs()) if Kind.OCCUPATION in self.kinds else 0)
            + (self._editions().count() if Kind.RECORD in self.kinds else 0)
            + (len(self._notes()) if Kind.NOTE in self.kinds else 0)
        )

    @cached_property
    def employment(self) -> dict[int, int]:
        return Employment.load().by_occupation()

    def _sizes(self, occupation_ids: set[int]) -> dict[int, tuple[int, int]]:
        """Where employment is not known, a job with more records is the one that more rests on."""
        unknown = occupation_ids - set(self.employment)
        links = Edition.occupations.through.objects.filter(occupation__in=unknown, edition__state=EditionState.LIVE)
        records = dict(links.values_list("occupation").annotate(Count("pk")))
        return {pk: (self.employment.get(pk, 0), records.get(pk, 0)) for pk in occupation_ids}

    def _jobs_waiting(self) -> About:
        reviewed = reviewed_occupations(None)
        return {key_of(Occupation(pk=pk)): [pk] for pk in self._jobs() if pk not in reviewed}

    def _records_waiting(self) -> About:
        editions = self._editions().filter(pk__in=list(editions_not_reviewed(None))).order_by("record")
        about: dict[str, list[int]] = defaultdict(list)
        for record, occupation in editions.values_list("record", "occupations"):
            about[key_of(Edition(record_id=record))] += [occupation] if occupation else []
        return dict(about)

    def _notes_waiting(self) -> About:
        notes = self._notes()
        versions = NoteVersion.objects.filter(pk__in=set(notes) - set(reviewed_notes(None)))
        return {key_of(version): notes[version.pk] for version in versions}

    def _jobs(self) -> list[int]:
        """By title."""
        return self._chosen(dict.fromkeys(task.occupation_id for task in task_states(None)))

    def _editions(self) -> EditionQuerySet:
        """As the lists of records would narrow them."""
        chosen = {"group": [self.group] if self.group else [], "function": [self.function] if self.function else []}
        return Edition.objects.live().filter(*(each.matching(Among(Edition), chosen) for each in FILTERS))

    def _notes(self) -> dict[int, frozenset[int]]:
        """By version, the occupations of the records that each cites."""
        everything = not (self.group or self.function)
        notes = listed_notes(None)
        return {each.name.id: each.occupations for each in notes if everything or self._chosen(each.occupations)}

    def _chosen(self, occupation_ids: Iterable[int]) -> list[int]:
        groups, members = occupation_groups(None), members_of([self.function], None) if self.function else None
        return [pk for pk in occupation_ids if self.group in ("", groups[pk]) and (members is None or pk in members)]
