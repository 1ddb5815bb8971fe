"""Copying and comparing what a working copy and its editions say."""

from dataclasses import dataclass
from typing import Any

from evidence.models import PROSE_SECTIONS, Edition, Record

SCALAR_FIELDS = (
    "slug",
    "headline",
    "stage_id",
    "technology_id",
    "event_date",
    "reported_date",
    "region",
    "interested_party",
    *PROSE_SECTIONS,
    "interpreted_by_id",
    "interpreted_on",
    "follows_id",
    "relation",
)
CITATION_FIELDS = ("source_id", "tier", "verified_by_id", "verified_on", "read")


def values(row: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


@dataclass(frozen=True)
class Snapshot:
    """All that a record says, as plain values. Two are equal when a reader would be told the same."""

    fields: dict[str, Any]
    occupations: frozenset[int]
    citations: dict[int, dict[str, Any]]
    bearings: dict[int, str]

    @classmethod
    def of(cls, version: Record | Edition) -> "Snapshot":
        return cls(
            fields=values(version, SCALAR_FIELDS),
            occupations=frozenset(version.occupations.values_list("pk", flat=True)),
            citations={
                citation.source_id: {**values(citation, CITATION_FIELDS), "details": citation.document.details()}
                for citation in version.citations.select_related("source")
            },
            bearings=dict(version.bearings.values_list("task", "effect")),
        )

    def has_same_grounds(self, other: "Snapshot") -> bool:
        """Whether stage, bearings and citations, the things that a judgement leans on, are unchanged (rule 7)."""
        return (
            self.fields["stage_id"] == other.fields["stage_id"]
            and self.bearings == other.bearings
            and self.citations == other.citations
        )
