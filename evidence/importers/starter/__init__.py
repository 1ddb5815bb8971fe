"""Loads the files in fixtures/ through the same acts as an assistant's proposals and an editor's work."""

from graphlib import TopologicalSorter

from simple_history.utils import bulk_create_with_history

from common.db.locking import register_lock
from common.imports.runs import ImportReport, Problems
from evidence import acts
from evidence.importers.starter.advice import next_steps
from evidence.importers.starter.assessments import offer_assessment
from evidence.importers.starter.files import Entry, read_folder, read_functions, read_vocabulary, with_progress
from evidence.importers.starter.first_run import before_and_after, load_assessments, load_records
from evidence.importers.starter.notes import offer_note
from evidence.importers.starter.records import offer_record, on_their_way
from evidence.importers.starter.results import Offer, Result
from evidence.importers.starter.rows import Names
from evidence.models import AssessmentDraft, Contributor, ContributorKind, Stage, Technology
from evidence.models.contributor import STARTER_AUTHOR
from occupations.models import BusinessFunction, Occupation

__all__ = ["STARTER_AUTHOR", "load_starter", "load_vocabulary", "offer_starter"]

Offers = dict[str, Offer]
WHAT_NEXT = "Some of the starter rests on drafts that are not published yet. Run this again once they are."
STALLED = Offer(Result.LEFT, obstacle="It names an occupation, task or earlier record that this register lacks.")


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
            if offer_note(slug, entry, author, publishing=True).obstacle:
                problems.add(f"notes/{slug}", "It cites a record that the starter does not publish.")
    occupations = Occupation.objects.in_bulk(field_name="slug")
    for slug, entry in read_functions().items():
        function = BusinessFunction.objects.create(slug=slug, title=entry["title"], summary=entry["summary"])
        function.occupations.add(*(occupations[each] for each in entry["occupations"]))


@register_lock()
def offer_starter() -> ImportReport:
    """Puts on the desk, as private drafts, whatever this register has not been offered before."""
    author, entries, names = _author(), _records(), Names()
    records = {slug: offer_record(slug, entry, names, author) for slug, entry in with_progress(entries, "Records")}
    occupations, notes = _offer_prose(entries, records, author)
    waiting = [slug for slug, offer in records.items() if offer.has_more]
    if waiting and not AssessmentDraft.objects.open().filter(proposed_by=author).exists():
        # No draft will bring what they need, so nothing else need wait for them.
        records |= dict.fromkeys(waiting, STALLED)
        occupations, later = _offer_prose(entries, records, author)
        notes = {slug: offer if offer.result == Result.OFFERED else later[slug] for slug, offer in notes.items()}
    return _report({"occupations": occupations, "records": records, "notes": notes}, author)


def _offer_prose(entries: dict[str, Entry], records: Offers, author: Contributor) -> tuple[Offers, Offers]:
    """The occupations and the notes. They are written on the records that the first run would publish."""
    coming = on_their_way(author) | {slug for slug, offer in records.items() if offer.has_more}
    awaited = {slug: entry for slug, entry in entries.items() if slug in coming and entry["state"] == "published"}
    occupations = with_progress(read_folder("occupations"), "Occupations")
    return (
        {slug: offer_assessment(slug, entry, author, awaited) for slug, entry in occupations},
        {slug: offer_note(slug, entry, author, awaited=awaited) for slug, entry in read_folder("notes").items()},
    )


def _report(offers: dict[str, Offers], author: Contributor) -> ImportReport:
    report = ImportReport()
    report.counts.update({"occupations offered": 0, "records offered": 0})
    for kind, by_slug in offers.items():
        for slug, offer in by_slug.items():
            report.counts[f"{kind} {offer.result}"] += 1
            report.items += [] if offer.result == Result.UNCHANGED else [(kind, slug, offer.result)]
            if offer.obstacle:
                how_much = "only in part" if offer.result == Result.OFFERED else "not"
                report.notes.append(f"{slug} was {how_much} offered. {offer.obstacle}")
    report.notes += next_steps(author)
    report.notes += [WHAT_NEXT] if any(each.has_more for kind in offers.values() for each in kind.values()) else []
    return report


def _records() -> dict[str, Entry]:
    """Each after the one that it follows."""
    records = read_folder("records")
    earlier = {slug: [entry["follows"]] if "follows" in entry else [] for slug, entry in records.items()}
    return {slug: records[slug] for slug in TopologicalSorter(earlier).static_order() if slug in records}


def _author() -> Contributor:
    return Contributor.starters().first() or Contributor.objects.create(name=STARTER_AUTHOR, kind=ContributorKind.MODEL)
