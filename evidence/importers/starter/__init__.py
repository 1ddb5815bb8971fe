"""Loads the files in fixtures/ through the same acts as an assistant's proposals and an editor's work."""

from graphlib import TopologicalSorter
from typing import Any

from simple_history.utils import bulk_create_with_history

from common.db.locking import register_lock
from common.imports.runs import ImportReport, Problems
from evidence import acts
from evidence.importers.starter.assessments import offer_assessment
from evidence.importers.starter.files import Entry, read_folder, read_functions, read_vocabulary, with_progress
from evidence.importers.starter.first_run import before_and_after, load_assessments, load_records
from evidence.importers.starter.notes import offer_note
from evidence.importers.starter.records import offer_record
from evidence.importers.starter.results import Result
from evidence.importers.starter.rows import Names
from evidence.models import Contributor, ContributorKind, Stage, Technology
from evidence.models.contributor import STARTER_AUTHOR
from occupations.models import BusinessFunction, Occupation

__all__ = ["STARTER_AUTHOR", "load_starter", "load_vocabulary", "offer_starter"]

WHAT_NEXT = "Some of the starter rests on drafts that are not published yet. Run this again once they are."


@register_lock()
def load_vocabulary() -> None:
    vocabulary = read_vocabulary()
    for model, terms in ((Stage, vocabulary["stages"]), (Technology, vocabulary["technologies"])):
        present = set(model.objects.values_list("slug", flat=True))
        new = [model(**term, order=order) for order, term in enumerate(terms, 1) if term["slug"] not in present]
        if new:
            bulk_create_with_history(new, model)


@register_lock()
def load_starter() -> None:
    """Publishes it all, unreviewed. Expects the vocabulary and a register that holds at most the imported catalogue."""
    author, records = _author(), _records()
    before, after = before_and_after(read_folder("occupations"), records)
    load_assessments(before, author, "Occupations")
    load_records(records, author)
    load_assessments(after, author, "Evidenced judgements")
    with Problems() as problems:
        # Last first, so that the folder's first is the latest, which the home page shows.
        for slug, entry in reversed(read_folder("notes").items()):
            if offer_note(slug, entry, author, publishing=True) == Result.WAITING:
                problems.add(f"notes/{slug}", "It cites a record that the starter does not publish.")
    occupations = Occupation.objects.in_bulk(field_name="slug")
    for slug, entry in read_functions().items():
        function = BusinessFunction.objects.create(slug=slug, title=entry["title"], summary=entry["summary"])
        function.occupations.add(*(occupations[each] for each in entry["occupations"]))


@register_lock()
def offer_starter() -> ImportReport:
    """Puts on the desk, as private drafts, whatever this register has not been offered before."""
    author, report = _author(), ImportReport()
    report.counts.update({"occupations offered": 0, "records offered": 0})

    def note(kind: str, slug: str, result: Result) -> None:
        report.counts[f"{kind} {result}"] += 1
        report.items += [] if result == Result.UNCHANGED else [(kind, slug, result)]

    is_waiting = False
    for slug, entry in with_progress(read_folder("occupations"), "Occupations"):
        offer = offer_assessment(slug, entry, author)
        note("occupations", slug, offer.result)
        report.notes += [f"{slug} was not offered. {offer.obstacle}"] if offer.obstacle else []
        is_waiting |= offer.has_more
    names = Names()
    for slug, entry in with_progress(_records(), "Records"):
        note("records", slug, result := offer_record(slug, entry, names, author))
        is_waiting |= result == Result.WAITING
    for slug, entry in read_folder("notes").items():
        note("notes", slug, result := offer_note(slug, entry, author))
        is_waiting |= result == Result.WAITING
    report.notes += [WHAT_NEXT] if is_waiting else []
    return report


def _records() -> dict[str, Entry]:
    """Each after the one that it follows."""
    records = read_folder("records")
    earlier = {slug: [entry["follows"]] if "follows" in entry else [] for slug, entry in records.items()}
    return {slug: records[slug] for slug in TopologicalSorter(earlier).static_order() if slug in records}


def _author() -> Contributor:
    history: Any = Contributor.history
    named = Contributor.objects.filter(pk__in=history.filter(name=STARTER_AUTHOR).values("id"))
    model = {"kind": ContributorKind.MODEL}
    return named.filter(**model).order_by("pk").first() or Contributor.objects.create(name=STARTER_AUTHOR, **model)
