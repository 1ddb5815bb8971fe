from occupations.models.activity import Activity, EntryZone, JobZone, StatementActivity
from occupations.models.catalogue import CatalogueFile, Entry, EntryTitle, RelatedEntry, Statement
from occupations.models.degree import Degree, DegreeLink
from occupations.models.esco import Concept, ConceptFile, ConceptLabel, ConceptLink
from occupations.models.figure import Dataset, Figure, Measure
from occupations.models.function import BusinessFunction
from occupations.models.occupation import Fit, Group, JobTitle, Occupation, OccupationCode, OccupationSlug
from occupations.models.task import Task
