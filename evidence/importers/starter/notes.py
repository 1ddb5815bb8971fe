from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.importers.starter.files import Entry
from evidence.importers.starter.results import Result
from evidence.models import Contributor, Edition, Note, NoteSection, StarterOffer


def offer_note(slug: str, entry: Entry, author: Contributor, *, publishing: bool = False) -> Result:
    """As a draft, once all that it cites is live. A note that this register has had is its editors' to keep up."""
    name = f"notes/{slug}"
    if StarterOffer.objects.filter(name=name).exists() or Note.objects.filter(slug=slug).exists():
        return Result.UNCHANGED
    slugs = {cited for section in entry["sections"] for cited in section["cites"]}
    records = {edition.slug: edition.record for edition in Edition.objects.live().filter(slug__in=slugs)}
    if records.keys() != slugs:
        return Result.WAITING
    note = Note(slug=slug, question=entry["question"], answer=entry["answer"], not_shown=entry["not_shown"])
    sections = [
        (
            NoteSection(heading=each["heading"], text=each["text"], order=order),
            [records[cited] for cited in each["cites"]],
        )
        for order, each in enumerate(entry["sections"], 1)
    ]
    acts.save_note(note=note, sections=sections, by=author)
    StarterOffer.objects.create(name=name, fingerprint=fingerprint_of(entry))
    if publishing:
        acts.publish_note(note=note, by=author, unreviewed=True)
    return Result.OFFERED
