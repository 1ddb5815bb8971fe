"""An editor takes all that `load_starter` offers the register that upgrade_check.py has had a release make."""

from dataclasses import replace

from django.core.exceptions import ValidationError

from common.db.freshness import current_token
from evidence import acts
from evidence.acts.correcting import as_corrected
from evidence.acts.notes import Wording
from evidence.assessments.baseline import live_page
from evidence.assessments.differences import differences
from evidence.assessments.page import Page
from evidence.assessments.serializers import clean_content
from evidence.importers.starter import WHAT_NEXT, offer_starter
from evidence.importers.starter.files import read_folder
from evidence.importers.starter.rows import Names, fields_of, source_of
from evidence.models import (
    Answer,
    AssessmentDraft,
    Contributor,
    Correction,
    Edition,
    Judgement,
    Note,
    NoteVersion,
    Record,
    StarterOffer,
)
from occupations.models import Occupation

OWN = "An editor’s own"


def take_it_all():
    editor, author = Contributor.objects.get(name="ada"), Contributor.starters().get()
    for _ in range(4):
        token, report = current_token(), offer_starter()
        print(*report.notes, report, sep="\n")
        assert current_token() == token, "Something public changed."
        publish_offers(editor, author)
        if WHAT_NEXT not in report.notes:
            break
    offered, report = offers(), offer_starter()
    assert offers() == offered
    assert WHAT_NEXT not in report.notes

    records, pages = list(records_unlike_their_files(author)), list(pages_unlike_their_files())
    print("Unlike the files:", records, pages)
    # The first release kept no list of what it had loaded, so a draft that was deleted there is offered once more.
    assert [each for each in records if not each.startswith("dsbench-2024")] == [
        "denmark-no-pay-effect-2025 is an editor’s",
        "mle-bench-2024 is an editor’s",
    ], records
    assert all(OWN in text for text in pages), pages
    assert len(pages) == 1 + Answer.objects.filter(text__startswith=OWN).exists()
    assert {each.slug: each.answer for each in NoteVersion.objects.live()} == {
        slug: entry["answer"] for slug, entry in read_folder("notes").items()
    }
    for model in Judgement, Answer, NoteVersion:
        starters = model.objects.filter(author=author)
        assert not starters.flagged().exists(), starters.flagged()
        assert not starters.dated().exists(), starters.dated()
    assert not Answer.objects.given_way().filter(author=author).exists()


def offers():
    return [model.objects.count() for model in (AssessmentDraft, Correction, Edition, Record, StarterOffer)]


def publish_offers(editor, author):
    """From the lists, in the order that the command gives. What a list refuses is opened, and printed."""
    for edition in Edition.objects.ready().filter(submitted_by=author):
        if is_refused(acts.publish_waiting, record=edition.record, by=editor):
            acts.publish(edition, by=editor)
    for correction in Correction.objects.waiting().filter(by=author):
        if is_refused(acts.publish_starter_correction, correction=correction, by=editor):
            kept = {clash.name: "theirs" for clash in as_corrected(correction).clashes}
            acts.accept_correction(correction, by=editor, chosen=kept)
            record = Record.objects.get(pk=correction.record_id)
            acts.publish(acts.submit(record=record, by=editor, kind=record.next_kind, note=record.next_note), by=editor)
    for draft in AssessmentDraft.objects.waiting().filter(proposed_by=author):
        acts.publish_starter_assessment(draft, by=editor)
    for note in Note.objects.all():
        if not (latest := note.versions.first()) or Wording.of(note).answer != latest.answer or is_rewritten(note):
            acts.publish_note(note=note, by=editor, kind="update", public_note="Rewritten.")


def is_rewritten(note):
    return [each.text for each in note.sections.all()] != [each.text for each in note.versions.first().sections.all()]


def is_refused(act, **arguments):
    try:
        act(**arguments)
    except ValidationError as refusal:
        print("To be opened:", next(iter(arguments.values())), *refusal.messages)
        return True
    return False


def records_unlike_their_files(author):
    names, records = Names(), Record.objects.in_bulk(field_name="slug")
    live = {each.slug: each for each in Edition.objects.live()}
    for slug, entry in read_folder("records").items():
        if not (version := live.get(slug) if entry["state"] == "published" else records.get(slug)):
            yield f"{slug} is not on file"
        elif OWN in version.means:
            yield f"{slug} is an editor’s"
        else:
            fields = fields_of(entry, names, author)
            yield from (f"{slug}: {name}" for name, value in fields.items() if unlike(getattr(version, name), value))
            cited = [each.document for each in version.citations.all()]
            if described(cited) != described(map(source_of, entry["citations"])):
                yield f"{slug}: sources"
            if version.measures.count() != sum(len(row.get("measures", [])) for row in entry["citations"]):
                yield f"{slug}: measures"


def unlike(stored, given):
    return set(stored) != set(given) if isinstance(given, list | tuple) else str(stored).strip() != str(given).strip()


def described(sources):
    return sorted((each.title, each.publisher, each.url, list(each.authors)) for each in sources)


def pages_unlike_their_files():
    """For each answer and judgement that differs, its text. A job title is never taken away."""
    for slug, entry in read_folder("occupations").items():
        live = live_page(Occupation.objects.get(slug=slug))
        wanted = Page().with_changes(clean_content({**entry, "slug": slug}))
        assert {*wanted.job_titles} <= {*live.job_titles}, slug
        if OWN in live.answer:
            yield live.answer
            live = replace(live, answer=wanted.answer, check=wanted.check, draws_on=wanted.draws_on)
        yield from (task.judgement.reason for task in live.tasks if OWN in task.judgement.reason)
        tasks = [wanted.task(each.slug) if OWN in each.judgement.reason else each for each in live.tasks]
        for each in differences(wanted, replace(live, job_titles=wanted.job_titles, tasks=tasks)):
            yield f"{slug}: {each.label}"
