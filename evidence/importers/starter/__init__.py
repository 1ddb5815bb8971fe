"""Loads the files in fixtures/ through the same acts as an assistant's proposals and an editor's work."""

from collections.abc import Iterable
from graphlib import TopologicalSorter
from typing import Any

from tqdm import tqdm

from common.db.locking import register_lock
from common.imports.runs import ImportReport, Problems
from evidence import acts
from evidence.importers.starter.assessments import offer_assessment
from evidence.importers.starter.files import Entry, read_folder, read_functions, read_vocabulary
from evidence.importers.starter.notes import offer_note
from evidence.importers.starter.records import load_record, offer_record
from evidence.importers.starter.results import Result
from evidence.models import Contributor, ContributorKind, Relation, Stage, Technology
from occupations.models import BusinessFunction, Occupation

__all__ = ["STARTER_AUTHOR", "load_starter", "load_vocabulary", "offer_starter"]

STARTER_AUTHOR = "Claude, for the starter register"
WHAT_NEXT = "Some of the starter rests on drafts that are not published yet. Run this again once they are."


@register_lock()
def load_vocabulary() -> None:
    vocabulary = read_vocabulary()
    for model, terms in ((Stage, vocabulary["stages"]), (Technology, vocabulary["technologies"])):
        for order, term in enumerate(terms, 1):
            model.objects.get_or_create(slug=term["slug"], defaults={**term, "order": order})


@register_lock()
def load_starter() -> None:
    """Publishes it all, unreviewed. Expects the vocabulary and a register that holds at most the imported catalogue."""
    author, occupations = _author(), read_folder("occupations")
    with Problems() as problems:
        records = _records()
        unjudged = {slug: _without_prose(occupations[slug]) for slug in _under_a_reversal(records) & set(occupations)}
        is_waiting = {*_publish_assessments(occupations | unjudged, author, problems, "Occupations"), *unjudged}
        waiting = {slug: entry for slug, entry in occupations.items() if slug in is_waiting}
        for slug, entry in _progress(records, "Records"):
            with problems.at(f"records/{slug}"):
                if load_record(slug, entry, author) == Result.WAITING:
                    problems.add(f"records/{slug}", "It names an occupation, task or record that the starter lacks.")
        # Judgements that cite those records, and the answers that speak of them.
        for slug in _publish_assessments(waiting, author, problems, "Evidenced judgements"):
            problems.add(f"occupations/{slug}", "It cites a record that the starter does not publish.")
        # Last first, so that the folder's first is the latest, which the home page shows.
        for slug, entry in reversed(read_folder("notes").items()):
            if offer_note(slug, entry, author, publishing=True) == Result.WAITING:
                problems.add(f"notes/{slug}", "It cites a record that the starter does not publish.")
    for slug, entry in read_functions().items():
        function = BusinessFunction.objects.create(slug=slug, title=entry["title"], summary=entry["summary"])
        function.occupations.set(Occupation.objects.get(slug=each) for each in entry["occupations"])


@register_lock()
def offer_starter() -> ImportReport:
    """Puts on the desk, as private drafts, whatever this register has not been offered before."""
    author, report = _author(), ImportReport()
    report.counts.update({"occupations offered": 0, "records offered": 0})

    def note(kind: str, slug: str, result: Result) -> None:
        report.counts[f"{kind} {result}"] += 1
        report.items += [] if result == Result.UNCHANGED else [(kind, slug, result)]

    is_waiting = False
    for slug, entry in _progress(read_folder("occupations"), "Occupations"):
        offer = offer_assessment(slug, entry, author)
        note("occupations", slug, offer.result)
        report.notes += [f"{slug} was not offered. {offer.obstacle}"] if offer.obstacle else []
        is_waiting |= offer.has_more
    for slug, entry in _progress(_records(), "Records"):
        note("records", slug, result := offer_record(slug, entry, author))
        is_waiting |= result == Result.WAITING
    for slug, entry in read_folder("notes").items():
        note("notes", slug, result := offer_note(slug, entry, author))
        is_waiting |= result == Result.WAITING
    report.notes += [WHAT_NEXT] if is_waiting else []
    return report


def _publish_assessments(
    entries: dict[str, Entry], author: Contributor, problems: Problems, label: str
) -> dict[str, Entry]:
    """Returns the entries of which some part rests on a record that is not published."""
    waiting = {}
    for slug, entry in _progress(entries, label):
        offer = offer_assessment(slug, entry, author)
        if offer.obstacle:
            problems.add(f"occupations/{slug}", offer.obstacle)
        elif offer.has_more:
            waiting[slug] = entry
        if offer.draft:
            acts.publish_assessment(draft=offer.draft, by=author, unreviewed=True)
    return waiting


def _records() -> dict[str, Entry]:
    """Each after the one that it follows."""
    records = read_folder("records")
    earlier = {slug: [entry["follows"]] if "follows" in entry else [] for slug, entry in records.items()}
    return {slug: records[slug] for slug in TopologicalSorter(earlier).static_order() if slug in records}


def _under_a_reversal(records: dict[str, Entry]) -> set[str]:
    """Their judgements and answers wait for the records, or loading the reversal would flag them (rule 15)."""
    fallen = [
        records.get(each["follows"], {}) for each in records.values() if each.get("relation") == Relation.REVERSES
    ]
    return {slug for each in fallen for slug in each.get("occupations", [])}


def _without_prose(entry: Entry) -> Entry:
    kept = {name: value for name, value in entry.items() if name not in ("answer", "check", "draws_on")}
    return kept | {"tasks": [{**task, "judgement": {}} for task in entry["tasks"]]}


def _progress(entries: dict[str, Entry], label: str) -> Iterable[tuple[str, Entry]]:
    return tqdm(entries.items(), f"Starter register: {label.lower()}", unit="file", disable=None, leave=False)


def _author() -> Contributor:
    # By the history, because an editor may have renamed it.
    history: Any = Contributor.history
    named = Contributor.objects.filter(pk__in=history.filter(name=STARTER_AUTHOR).values("id"))
    model = {"kind": ContributorKind.MODEL}
    return named.filter(**model).order_by("pk").first() or Contributor.objects.create(name=STARTER_AUTHOR, **model)
