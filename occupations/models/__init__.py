from occupations.models.catalogue import CatalogueFile, Entry, EntryTitle, RelatedEntry, Statement
from occupations.models.figure import Dataset, Figure, Measure
from occupations.models.occupation import Fit, Group, JobTitle, Occupation, OccupationCode, OccupationSlug
from occupations.models.task import Task

__all__ = [
    "CatalogueFile",
    "Dataset",
    "Entry",
    "EntryTitle",
    "Figure",
    "Fit",
    "Group",
    "JobTitle",
    "Measure",
    "Occupation",
    "OccupationCode",
    "OccupationSlug",
    "RelatedEntry",
    "Statement",
    "Task",
]
