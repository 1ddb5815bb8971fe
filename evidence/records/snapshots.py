"""Copying and comparing what a working copy and its editions say.

The fields come from the models, so a new one is frozen, restored and compared without being named here.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Field, Model

from common.merging import Merged, members, parts, rows, text
from evidence.models import PROSE_SECTIONS, Bearing, Citation, Edition, Finding, Measure, Record
from evidence.records.plain_fields import BLANK_DETAILS

Row = dict[str, Any]
# The working copy's own bookkeeping. Every other field is content, and an edition must have it too.
NOT_CONTENT = {"id", "record", "automatic_slug", "next_kind", "next_note", "look_for", "version"}


def content_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [each for each in model._meta.fields if each.name not in NOT_CONTENT]


def columns(model: type[Model]) -> tuple[str, ...]:
    return tuple(each.attname for each in content_fields(model))


SCALAR_FIELDS, CITATION_FIELDS, MEASURE_FIELDS = columns(Record), columns(Citation), columns(Measure)
# The rows that belong to a working copy, by the name under which it and an edition hold them.
LINKS: dict[str, type[Citation | Bearing | Finding | Measure]] = {
    "citations": Citation,
    "bearings": Bearing,
    "findings": Finding,
    "measures": Measure,
}


def values(row: object, names: tuple[str, ...]) -> Row:
    return {name: getattr(row, name) for name in names}


@dataclass(frozen=True)
class Snapshot:
    """All that a record says, as plain values. Two are equal when a reader would be told the same."""

    fields: Row
    occupations: frozenset[int]
    citations: dict[int, Row]
    bearings: dict[int, str]
    findings: dict[int, str] = field(default_factory=dict)
    measures: tuple[Row, ...] = ()

    @classmethod
    def of(cls, version: Record | Edition) -> "Snapshot":
        """What is stored for it, but for its own fields, which are taken from the instance."""
        measures = version.measures.select_related("citation") if isinstance(version, Edition) else version.measures
        return cls.from_rows(
            version,
            occupations=version.occupations.order_by().values_list("pk", flat=True),
            citations=version.citations.select_related("source"),
            bearings=version.bearings.order_by("pk"),
            findings=version.findings.order_by("pk"),
            measures=measures.order_by("pk"),
        )

    @classmethod
    def from_rows(
        cls,
        version: Record | Edition,
        *,
        occupations: Iterable[int] = (),
        citations: Iterable[Any] = (),
        bearings: Iterable[Any] = (),
        findings: Iterable[Any] = (),
        measures: Iterable[Any] = (),
    ) -> "Snapshot":
        """The same from rows that are to hand, saved or not."""
        return cls(
            fields=values(version, SCALAR_FIELDS),
            occupations=frozenset(occupations),
            citations={
                each.source_id: {**values(each, CITATION_FIELDS), "details": each.document.details()}
                for each in citations
            },
            bearings={each.task_id: each.effect for each in bearings},
            findings={each.occupation_id: each.text for each in findings},
            measures=tuple(values(each, MEASURE_FIELDS) for each in measures),
        )

    def links(self) -> dict[str, list[Row]]:
        """The rows of each of LINKS. A citation also has the `details` of its source."""
        return {
            "citations": list(self.citations.values()),
            "bearings": [{"task_id": task, "effect": effect} for task, effect in self.bearings.items()],
            "findings": [{"occupation_id": occupation, "text": text} for occupation, text in self.findings.items()],
            "measures": list(self.measures),
        }

    def as_json(self) -> Row:
        return {"fields": self.fields, "occupations": sorted(self.occupations), **self.links()}

    @classmethod
    def from_json(cls, data: Row) -> "Snapshot":
        return cls(
            fields=_typed(Record, data["fields"]),
            occupations=frozenset(data["occupations"]),
            citations={
                row["source_id"]: _typed(Citation, row) | {"details": BLANK_DETAILS | row["details"]}
                for row in data["citations"]
            },
            bearings={row["task_id"]: row["effect"] for row in data["bearings"]},
            findings={row["occupation_id"]: row["text"] for row in data["findings"]},
            measures=tuple(_typed(Measure, row) for row in data["measures"]),
        )

    def merge(self, mine: "Snapshot", theirs: "Snapshot") -> Merged["Snapshot"]:
        """Two people's changes to this. A clash's path leads through `keyed()`."""
        merged, clashes = _RECORD(self.keyed(), mine.keyed(), theirs.keyed())
        return Merged(Snapshot.from_keyed(merged), clashes)

    def keyed(self) -> Row:
        """A number is known by what it measures, and by its place among those that measure the same."""
        seen: Counter[str] = Counter()
        measures = {}
        for row in self.measures:
            measures[row["of"], seen[row["of"]]] = row
            seen[row["of"]] += 1
        return vars(self) | {"measures": measures}

    @classmethod
    def from_keyed(cls, keyed: Row) -> "Snapshot":
        return replace(cls(**keyed), fields=_typed(Record, keyed["fields"]), measures=tuple(keyed["measures"].values()))

    def has_same_grounds(self, other: "Snapshot") -> bool:
        """Whether stage, bearings and citations, the things that a judgement leans on, are unchanged (rule 7)."""
        return (
            self.fields["stage_id"] == other.fields["stage_id"]
            and self.bearings == other.bearings
            and _but_for_authors(self.citations) == _but_for_authors(other.citations)
            and self.measures == other.measures
        )


def _but_for_authors(citations: dict[int, Row]) -> dict[int, Row]:
    """Naming who wrote a document does not make it another."""
    return {source: row | {"details": row["details"] | {"authors": []}} for source, row in citations.items()}


def _mine_if_changed(base: Any, mine: Any, theirs: Any) -> Merged[Any]:
    return Merged(theirs if mine == base else mine, [])


_FIELDS = {
    **dict.fromkeys(PROSE_SECTIONS, text),
    **dict.fromkeys(("countries", "groups"), members),
    # Every writer sets these, so they are nothing to disagree about.
    **dict.fromkeys(("interpreted_by_id", "interpreted_on", "interpretation_entered_by_id"), _mine_if_changed),
}
# Each row is one thing: a verification never joins another's account of what was read, nor a quote another's value.
_RECORD = parts({"fields": parts(_FIELDS), "occupations": members, **dict.fromkeys(LINKS, rows())})


def _typed(model: type[Model], row: Row) -> Row:
    """A field that was added since the row was stored has its default."""
    return {each.attname: each.to_python(row.get(each.attname, each.get_default())) for each in content_fields(model)}
