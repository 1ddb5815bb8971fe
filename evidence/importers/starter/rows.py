"""One of the starter's record files, as unsaved rows."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ObjectDoesNotExist

from evidence.importers.starter.files import Entry
from evidence.models import Bearing, Citation, Contributor, Finding, Measure, Source, Stage, Technology
from evidence.records.plain_fields import LATER_FIELDS, RECORD_FIELDS
from occupations.models import OccupationSlug, Task


class Known(dict[Any, Any]):
    def __missing__(self, name: Any) -> Any:
        raise ObjectDoesNotExist(name)


class Names:
    """What a file may name by its slug, read once for all the files."""

    def __init__(self) -> None:
        self.stages = Known(Stage.objects.in_bulk(field_name="slug"))
        self.technologies = Known(Technology.objects.in_bulk(field_name="slug"))
        addresses = OccupationSlug.objects.select_related("occupation")
        self.occupations = Known((each.slug, each.occupation) for each in addresses)
        self._tasks = {(each.occupation_id, each.slug): each for each in Task.objects.all()}

    def task(self, reference: str) -> Task:
        occupation, _, slug = reference.partition("/")
        if task := self._tasks.get((self.occupations[occupation].pk, slug)):
            return task
        raise ObjectDoesNotExist(reference)


def fields_of(entry: Entry, names: Names, author: Contributor) -> Entry:
    """All but `follows`."""
    return {
        **{
            field.name: field.to_python(entry.get(name, field.get_default()))
            for name, field in RECORD_FIELDS.items()
            if name in entry or name not in LATER_FIELDS
        },
        "relation": entry.get("relation", ""),
        "stage": names.stages[entry["stage"]],
        "technology": names.technologies[entry["technology"]],
        "interpreted_by": author,
        "interpretation_entered_by": None,
        "interpreted_on": entry["interpreted_on"],
    }


def links_of(entry: Entry, names: Names) -> dict[str, Any]:
    jobs = names.occupations
    return {
        "occupations": [jobs[slug] for slug in entry.get("occupations", [])],
        "bearings": [Bearing(task=names.task(row["task"]), effect=row["effect"]) for row in entry.get("bearings", [])],
        "findings": [
            Finding(occupation=jobs[row["occupation"]], text=row["text"]) for row in entry.get("findings", [])
        ],
    }


def source_of(citation: Entry) -> Source:
    return Source(**{name: citation[name] for name in Source.DETAILS if name in citation})


def citing(entry: Entry, sources: Iterable[Source], author: Contributor) -> dict[str, Any]:
    """`sources` are on file, one for each of its citations."""
    citations, measures = [], []
    for row, source in zip(entry["citations"], sources, strict=True):
        verified = {"verified_by": author, "verified_on": row["verified_on"]} if "verified_on" in row else {}
        citations.append(
            Citation(source=source, tier=row["tier"], read=row["read"], opened=row.get("opened", ""), **verified)
        )
        measures += [Measure(source=source, **measure) for measure in row.get("measures", [])]
    return {"citations": citations, "measures": measures}
