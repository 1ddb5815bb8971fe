"""A proposed record or correction with what editors have since changed, in the shape in which it was sent."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from common.merging import Merged, members, parts, rows, text
from evidence.acts.revising import has_read, without_clashes
from evidence.models import DraftStatus, Edition, Opened, Proposal, Record, SavedDraft, Stage, Technology
from evidence.proposals.receipts import status_of
from evidence.records.plain_fields import LATER_FIELDS
from evidence.records.snapshots import Row, Snapshot
from evidence.sources.matching import on_file
from evidence.sources.proposed import described
from occupations.models import Occupation, Task
from volo.api.proposals.serializers import ProposedCitation, ProposedMeasure, ProposedRecord

PROSE = ("applies", "means", "not_shown", "check")
SETS = ("occupations", "countries", "groups")
# What a citation says of its own, which is one thing: a verification never joins another's account of what was read.
READING = [name for name in ProposedCitation.Meta.fields if name not in ("source", "measures")]
_MERGE = parts(
    {
        **dict.fromkeys(PROSE, text),
        **dict.fromkeys(SETS, members),
        **dict.fromkeys(("bearings", "findings"), rows()),
        "citations": rows(parts({"measures": rows()})),
    }
)


def as_amended(proposal: Proposal) -> Merged[Row]:
    """Its sender learns of an editor's work on a record only once that is sent back, or published."""
    kept, status = proposal.merged or proposal.sent, status_of(proposal)
    if proposal.correction and proposal.correction.based_on and status in (DraftStatus.WAITING, DraftStatus.SENT_BACK):
        then = proposal.correction.based_on
        if (now := then.record.editions.published().latest("number")) != then:
            merged, clashes = merge(_as_proposed(Snapshot.of(then)), _as_proposed(Snapshot.of(now)), kept)
            return Merged(_cleared(kept) | merged, clashes)
    elif (record := proposal.record) and status == DraftStatus.SENT_BACK and record.version != proposal.version:
        # These can clash only where the register tidied what was sent.
        return Merged(merge(_as_left(record, proposal.version), _as_proposed(Snapshot.of(record)), kept).value, [])
    return Merged(kept, [])


def left_unsaid(content: Row, corrects: Record) -> Row:
    """What the published record says in the later fields that a correction leaves out."""
    published = _as_proposed(Snapshot.of(corrects.editions.published().latest("number")))
    return _filled({name: published[name] for name in LATER_FIELDS if name not in content})


def _cleared(content: Row) -> Row:
    """Merging drops what is empty, and to leave a later field out is not to clear it."""
    return {name: "" for name in LATER_FIELDS if content.get(name) == ""}


def merge(base: Row, mine: Row, theirs: Row) -> Merged[Row]:
    """Each is a valid proposal. A clash is named by its field alone."""
    merged, clashes = _MERGE(_keyed(base), _keyed(mine), _keyed(theirs))
    citations = [
        _filled({"source": row["source"], **row["reading"], "measures": list(row["measures"].values())})
        for row in merged["citations"].values()
    ]
    links = {name: list(merged[name].values()) for name in ("bearings", "findings")}
    return Merged(
        _filled(merged | links | {"citations": citations}), [replace(each, path=each.path[:1]) for each in clashes]
    )


def _keyed(content: Row) -> Row:
    return {
        **{name: content.get(name) or "" for name in ProposedRecord.Meta.fields},
        **{name: str(content.get(name, "")) for name in PROSE},
        **{name: content.get(name, []) for name in SETS},
        "bearings": _by(lambda row: row["task"], content.get("bearings", [])),
        "findings": _by(lambda row: row["occupation"], content.get("findings", [])),
        "citations": {
            key: {
                "source": row["source"],
                "reading": _filled({name: row.get(name) for name in READING}),
                "measures": _by(lambda measure: measure["of"], row.get("measures", [])),
            }
            for key, row in _by(_document, content.get("citations", [])).items()
        },
    }


def _by(name_of: Callable[[Row], Any], listed: Iterable[Row]) -> dict[Any, Row]:
    """Rows of one name are told apart by their order."""
    met: Counter[Any] = Counter()
    keyed = {}
    for row in listed:
        met[name := name_of(row)] += 1
        keyed[name, met[name]] = row
    return keyed


def _document(citation: Row) -> Any:
    source = described(citation["source"])
    return on_file(source) or source.url or source.identifier or source.title


def _filled(row: Row) -> Row:
    return {name: value for name, value in row.items() if value not in (None, "", [])}


def _as_left(record: Record, version: int) -> Row:
    """Each edit adds one to the version, and keeps the draft that it left."""
    saved = SavedDraft.objects.filter(act__record=record).order_by("-pk")[record.version - version :].first()
    return _as_proposed(Snapshot.from_json(saved.content)) if saved else {}


def _as_proposed(snapshot: Snapshot) -> Row:
    fields = snapshot.fields | {"check": snapshot.fields["to_check"]}
    occupations = Occupation.objects.in_bulk([*snapshot.occupations, *snapshot.findings])
    tasks = Task.objects.select_related("occupation").in_bulk(snapshot.bearings)
    # A link to a record that is not published stays between editors.
    follows = Edition.objects.published().filter(record=fields["follows_id"]).order_by("number").last()
    content = {
        **{name: fields[name] for name in ProposedRecord.Meta.fields if name in fields},
        "stage": Stage.objects.filter(pk=fields["stage_id"]).values_list("slug", flat=True).first(),
        "technology": Technology.objects.filter(pk=fields["technology_id"]).values_list("slug", flat=True).first(),
        "follows": follows and follows.slug,
        "relation": follows and fields["relation"],
        "occupations": [each.slug for pk, each in occupations.items() if pk in snapshot.occupations],
        "bearings": [{"task": task.reference, "effect": snapshot.bearings[pk]} for pk, task in tasks.items()],
        "findings": [
            {"occupation": each.slug, "text": snapshot.findings[pk]}
            for pk, each in occupations.items()
            if pk in snapshot.findings
        ],
        "citations": [_as_cited(row, snapshot.measures) for row in snapshot.citations.values()],
    }
    return dict(json.loads(json.dumps(content, default=str)))


def _as_cited(citation: Row, measures: Iterable[Row]) -> Row:
    return {
        "source": _filled(citation["details"]),
        **{name: citation[name] for name in READING},
        # Sending it back as it is must not sign it.
        **({} if citation["verified_by_id"] else {"opened": Opened.NO}),
        "measures": [
            _filled({name: row.get(name) for name in ProposedMeasure.Meta.fields})
            for row in measures
            if row["source_id"] == citation["source_id"]
        ],
    }


def revised(proposal: Proposal, content: Row, seen: str | None) -> Row:
    """What a revision comes to, once the amendments that its sender has not read are put in."""
    amended = as_amended(proposal)
    if has_read(amended.value, proposal.sent, seen):
        return content
    return _cleared(content) | without_clashes(merge(proposal.sent, content, without_clashes(amended)))
