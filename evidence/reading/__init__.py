"""The one set of public queries. Pages, API, exports and MCP read through these, so they cannot disagree.

All of them start from published editions. Where one takes a `moment`, None means now. Those named `read_…` give
readings: plain, immutable values, loaded in batches.
"""

from evidence.reading.changes import changes, changes_to
from evidence.reading.coverage import Coverage, coverage
from evidence.reading.dated import as_worded, end_of
from evidence.reading.dossier import Dossier, TaskEvidence, dossier
from evidence.reading.lists import Line, lines
from evidence.reading.log import ChangeReading, read_changes
from evidence.reading.occupation import OccupationReading, read_occupations
from evidence.reading.record import RecordReading, read_record, read_records, read_versions
from evidence.reading.record_page import record_context
from evidence.reading.records import assessments, earlier_editions, find_edition, later_editions, notices, retractions
from evidence.reading.tasks import JudgedTask, find_occupation, judged_tasks
from evidence.reading.vocabulary import stages, technologies

__all__ = [
    "ChangeReading",
    "Coverage",
    "Dossier",
    "JudgedTask",
    "Line",
    "OccupationReading",
    "RecordReading",
    "TaskEvidence",
    "as_worded",
    "assessments",
    "changes",
    "changes_to",
    "coverage",
    "dossier",
    "earlier_editions",
    "end_of",
    "find_edition",
    "find_occupation",
    "judged_tasks",
    "later_editions",
    "lines",
    "notices",
    "read_changes",
    "read_occupations",
    "read_record",
    "read_records",
    "read_versions",
    "record_context",
    "retractions",
    "stages",
    "technologies",
]
