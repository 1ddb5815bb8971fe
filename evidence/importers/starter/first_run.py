"""Publishing the starter in a register that has nothing yet, where there is no editor's work to look out for."""

from collections.abc import Mapping

from django.core.exceptions import ObjectDoesNotExist, ValidationError

from common.imports.runs import Problems
from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.acts.starter_offers import AWAITED
from evidence.importers.starter.files import Entry, with_progress
from evidence.importers.starter.rows import Known, Names, citing, fields_of, links_of, source_of
from evidence.models import Contributor, Record, Relation, Source, StarterOffer
from evidence.records.queues import unpublished_follow_ups

ANSWER = ("answer", "check", "draws_on")
Entries = Mapping[str, Entry]


def before_and_after(occupations: Entries, records: Entries) -> tuple[Entries, Entries]:
    """Records bear on tasks, and judgements and answers rest on records. So an occupation may come in two parts."""
    fallen = [
        records.get(each["follows"], {}) for each in records.values() if each.get("relation") == Relation.REVERSES
    ]
    # All their prose waits, or loading the reversal would flag it (rule 15).
    under_a_reversal = {slug for each in fallen for slug in each.get("occupations", [])}
    before, after = dict(occupations), {}
    for slug, entry in occupations.items():
        judged = {task["slug"]: task["judgement"] for task in entry["tasks"] if "judgement" in task}
        late = {task: each for task, each in judged.items() if slug in under_a_reversal or _names_records(each)}
        if late or _names_records(entry) or (slug in under_a_reversal and "answer" in entry):
            tasks = [_without(task, "judgement") if task["slug"] in late else task for task in entry["tasks"]]
            before[slug] = _without(entry, *ANSWER) | {"tasks": tasks}
            after[slug] = {name: entry[name] for name in ANSWER if name in entry}
            after[slug]["tasks"] = [{"slug": task, "judgement": each} for task, each in late.items()]
    return before, after


def _names_records(prose: Entry) -> bool:
    return bool(prose.get("cites") or prose.get("draws_on"))


def _without(entry: Entry, *names: str) -> Entry:
    return {name: value for name, value in entry.items() if name not in names}


def load_assessments(entries: Entries, author: Contributor, label: str) -> None:
    with Problems() as problems:
        for slug, entry in with_progress(entries, label):
            with problems.at(f"occupations/{slug}"):
                origin = f"starter/occupations/{slug}.toml"
                acts.publish_unreviewed_assessment(content={**entry, "slug": slug}, by=author, origin=origin)


def load_records(entries: Entries, author: Contributor) -> None:
    """Each must come after the one that it follows. It goes as far as its file's `state` says."""
    records = _add_drafts(entries, author)
    with Problems() as problems:
        for slug, entry in with_progress(entries, "Records"):
            with problems.at(f"records/{slug}"):
                if entry["state"] != "draft":
                    edition = acts.submit(record=records[slug], by=author)
                    if entry["state"] == "published":
                        acts.publish(edition=edition, by=author)
    for undercut in Record.objects.filter(pk__in=unpublished_follow_ups().values("follows")).order_by("pk"):
        acts.add_notice(record=undercut, by=author, note=AWAITED)
    StarterOffer.objects.bulk_create(
        StarterOffer(name=slug, fingerprint=fingerprint_of(entry), record=records[slug])
        for slug, entry in entries.items()
    )


def _add_drafts(entries: Entries, author: Contributor) -> dict[str, Record]:
    names, sources = Names(), _add_sources(entries)
    records, drafts = Known(), []
    with Problems() as problems:
        for slug, entry in entries.items():
            with problems.at(f"records/{slug}"):
                try:
                    records[slug] = record = Record(slug=slug, **fields_of(entry, names, author))
                    record.look_for = entry.get("look_for", "")
                    links = links_of(entry, names) | citing(entry, sources[slug], author)
                    follows = records[entry["follows"]] if "follows" in entry else None
                except ObjectDoesNotExist as unknown:
                    raise ValidationError(f"It names “{unknown}”, which the starter lacks.") from None
                drafts.append(draft := acts.NewDraft(record, follows=follows, **links))
                for row in record, *draft.links():
                    acts.check_fields(row)
    acts.add_drafts(drafts=drafts, by=author)
    return records


def _add_sources(entries: Entries) -> dict[str, list[Source]]:
    """Those that each record cites, as they are on file."""
    described = {slug: [source_of(row) for row in entry["citations"]] for slug, entry in entries.items()}
    with Problems() as problems:
        for slug, sources in described.items():
            with problems.at(f"records/{slug}"):
                for source in sources:
                    acts.check_fields(source)
    matches = iter(acts.add_sources(sources=[source for sources in described.values() for source in sources]))
    return {slug: [next(matches).same or source for source in sources] for slug, sources in described.items()}
