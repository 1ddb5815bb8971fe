from collections.abc import Collection

from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.importers.starter.files import Entry
from evidence.importers.starter.results import Offer, Result, held_up_by
from evidence.models import Contributor, EditionState, Note, NoteSection, Record, StarterOffer


def offer_note(
    slug: str, entry: Entry, author: Contributor, *, awaited: Collection[str] = (), publishing: bool = False
) -> Offer:
    """As its draft, once all that it cites is live and none is `awaited`. One that an editor wrote in is theirs."""
    name, fingerprint = f"notes/{slug}", fingerprint_of(entry)
    offers, note = StarterOffer.objects.filter(name=name), Note.objects.filter(slug=slug).first()
    if offers.filter(fingerprint=fingerprint).exists():
        return Offer(Result.UNCHANGED)
    if not _is_starters(note, author) if note else offers.exists():
        return Offer(Result.LEFT)
    slugs = {cited for section in entry["sections"] for cited in section["cites"]}
    if not slugs.isdisjoint(awaited):
        return Offer(Result.WAITING, has_more=True)
    live = Record.objects.filter(editions__state=EditionState.LIVE)
    records = {cited: record for cited in slugs for record in live.filter(slugs__slug=cited)}
    if records.keys() != slugs:
        return Offer(Result.LEFT, obstacle=held_up_by(slugs - records.keys()))
    note = note or Note(slug=slug)
    note.question, note.answer, note.not_shown = entry["question"], entry["answer"], entry["not_shown"]
    sections = [
        (
            NoteSection(heading=each["heading"], text=each["text"], order=order),
            [records[cited] for cited in each["cites"]],
        )
        for order, each in enumerate(entry["sections"], 1)
    ]
    acts.save_note(note=note, sections=sections, by=author)
    StarterOffer.objects.create(name=name, fingerprint=fingerprint)
    if publishing:
        acts.publish_note(note=note, by=author, unreviewed=True)
    return Offer(Result.OFFERED)


def _is_starters(note: Note, author: Contributor) -> bool:
    latest = note.versions.first()
    return list(note.writers.all()) == [author] and not (latest and latest.state == EditionState.RETRACTED)
