"""What `load_starter` tells an editor to do with its offers."""

from collections.abc import Iterator

from django.urls import reverse

from evidence.acts.notes import Wording
from evidence.importers.starter.files import read_functions
from evidence.models import AssessmentDraft, Contributor, Correction, Edition, Note
from occupations.models import BusinessFunction, Occupation


def next_steps(author: Contributor) -> list[str]:
    steps = [*_lists(author), *_notes(author), *_functions(author)]
    return ["For an editor to do in the admin:", *(f"  {step}" for step in steps)] if steps else []


def _lists(author: Contributor) -> Iterator[str]:
    corrections = Correction.objects.waiting().filter(by=author)
    records = Edition.objects.ready().filter(submitted_by=author)
    drafts = AssessmentDraft.objects.waiting().filter(proposed_by=author)
    for rows, what, model, query in (
        # First, or a record that one of them follows would tell readers that it is awaited.
        (records, "new records", "record", "status=ready"),
        (corrections, "corrections and updates to records", "correction", "state__exact=waiting&whose=starter"),
        (drafts, "assessment drafts", "assessmentdraft", "status__exact=waiting&whose=starter"),
    ):
        if count := rows.count():
            yield f"Publish the {what} ({count}): {reverse(f'admin:evidence_{model}_changelist')}?{query}"


def _notes(author: Contributor) -> Iterator[str]:
    for note in Note.objects.filter(writers=author):
        latest = note.versions.first()
        if note.writers.count() == 1 and (not latest or _words(Wording.of(note)) != _words(Wording.of(latest))):
            yield f"Publish the note “{note}”: {reverse('admin:evidence_note_publish', args=[note.pk])}"


def _words(wording: Wording) -> list[object]:
    return [wording._replace(sections=()), *((each.heading, each.text) for each in wording.sections)]


def _functions(author: Contributor) -> Iterator[str]:
    """A function has no draft, so only an editor can add a new occupation to one."""
    offered = AssessmentDraft.objects.filter(proposed_by=author)
    added = Occupation.objects.filter(pk__in=offered.values("occupation"))
    added = added.exclude(pk__in=offered.filter(decided_by=author, occupation__isnull=False).values("occupation"))
    loose = added.exclude(pk__in=BusinessFunction.occupations.through.objects.values("occupation"))
    members = {slug: entry["occupations"] for slug, entry in read_functions().items()}
    for function in BusinessFunction.objects.filter(slug__in=members):
        for occupation in loose.filter(slug__in=members[function.slug]):
            address = reverse("admin:occupations_businessfunction_change", args=[function.pk])
            yield f"Add “{occupation}” to the function “{function}”: {address}"
