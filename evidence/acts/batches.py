"""Adding many sources or drafts at once: what `add_source` and `save_draft` do for one, in a few queries for all.

They check each field as those do. The constraints are left to the database, since checking one takes a query.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils import timezone

from common.db.locking import register_lock
from common.db.validation import BATCH, insert
from evidence.acts.drafting import kept_draft
from evidence.acts.history import log
from evidence.acts.links import Link, tidy_text
from evidence.acts.signatures import settle_signatures
from evidence.models import (
    Act,
    Bearing,
    Citation,
    Contributor,
    Finding,
    Measure,
    Record,
    RecordSlug,
    SavedDraft,
    Source,
)
from evidence.models.content import RecordContent
from evidence.records.snapshots import LINKS, Snapshot
from evidence.sources.matching import Holdings, Match
from occupations.models import Occupation


@dataclass
class NewDraft:
    """What `save_draft` takes, for a record that has its slug and is not yet saved."""

    record: Record = field(default_factory=Record)
    occupations: list[Occupation] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    bearings: list[Bearing] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    # Another of the same batch, which has no id yet to put in `record.follows`.
    follows: Record | None = None
    note: str = ""

    def links(self) -> list[Link]:
        return [row for name in LINKS for row in getattr(self, name)]


def check_fields(row: Model) -> None:
    """All that can be checked without a query. A caller may use it first, to say where each fault lies."""
    tidy_text(row)
    row.clean_fields(exclude=[each.name for each in row._meta.fields if each.is_relation or not each.editable])
    if isinstance(row, RecordContent):
        RecordContent.clean(row)
    elif isinstance(row, Measure):
        row.clean()


@register_lock()
def add_sources(*, sources: Sequence[Source]) -> list[Match]:
    """Save those that are not on file, telling them apart as `Holdings.match` does. Gives the match of each."""
    for source in sources:
        check_fields(source)
    holdings = Holdings.around_all(sources)
    matches = [_place(source, holdings) for source in sources]
    # A later entry may show that a DOI is a book's, so those that were taken to be on file are looked at again.
    before: list[Match] = []
    while sum(not match.same for match in matches) > sum(not match.same for match in before):
        before = matches
        matches = [_place(each, holdings) if was.same else was for each, was in zip(sources, before, strict=True)]
    new = [source for source, match in zip(sources, matches, strict=True) if not match.same]
    insert(Source, new)
    Source.history.bulk_history_create(new, batch_size=BATCH)  # type: ignore[attr-defined]
    return matches


def _place(source: Source, holdings: Holdings) -> Match:
    match = holdings.match(source)
    if not match.same:
        source.shared = bool(match.like) and holdings.is_crowded(source)
        source.set_keys()
        holdings.add(source)
    return match


@register_lock()
def add_drafts(*, drafts: Sequence[NewDraft], by: Contributor) -> None:
    records = [draft.record for draft in drafts]
    for draft in drafts:
        for row in draft.record, *draft.links():
            check_fields(row)
        settle_signatures(
            draft.record, draft.citations, {each.occupation_id: each.text for each in draft.findings}, by=by
        )
    if once_used := {record.slug for record in records}.intersection(RecordSlug.objects.values_list("slug", flat=True)):
        raise ValidationError(f"Another record has, or once had, the address {min(once_used)}. Choose another.")

    _insert_records(drafts)
    for draft in drafts:
        for link in draft.links():
            link.record = draft.record
    for name, model in LINKS.items():
        insert(model, [row for draft in drafts for row in getattr(draft, name)])
    named = Record.occupations.through
    pairs = dict.fromkeys((draft.record.pk, occupation.pk) for draft in drafts for occupation in draft.occupations)
    insert(named, [named(record_id=record, occupation_id=occupation) for record, occupation in pairs])
    _sign(drafts, by)


def _insert_records(drafts: Sequence[NewDraft]) -> None:
    following = {at: draft.record.relation for at, draft in enumerate(drafts) if draft.follows}
    for at, draft in enumerate(drafts):
        draft.record.version = 1
        if at in following:
            draft.record.relation = ""
    insert(Record, [draft.record for draft in drafts])
    for at, relation in following.items():
        record = drafts[at].record
        record.follows, record.relation = drafts[at].follows, relation
        if record.follows_id == record.pk or not relation:
            record.validate_constraints()
    Record.objects.bulk_update([drafts[at].record for at in following], ["follows", "relation"], BATCH)


def _sign(drafts: Sequence[NewDraft], by: Contributor) -> None:
    """As `note_edit` does."""
    writers, now = Record.writers.through, timezone.now()
    insert(writers, [writers(record_id=draft.record.pk, contributor_id=by.pk) for draft in drafts])
    history = [
        Act(kind=Act.Kind.DRAFTED, record_id=each.record.pk, by_id=by.pk, at=now, note=each.note) for each in drafts
    ]
    insert(Act, history)
    kept = []
    for draft, act in zip(drafts, history, strict=True):
        links = {name: getattr(draft, name) for name in LINKS}
        snapshot = Snapshot.from_rows(draft.record, occupations=[each.pk for each in draft.occupations], **links)
        kept.append(kept_draft(act, draft.record, snapshot))
        log(act.kind, f"record {draft.record.pk}", by)
    insert(SavedDraft, kept)
