"""The one set of public queries. Pages, API, exports and MCP read through these, so they cannot disagree.

All of them start from published editions. Where one takes a `moment`, None means now. Those named `read_…` give
readings: plain, immutable values, loaded in batches.
"""

from evidence.public.as_of import as_worded, end_of
from evidence.public.change_log import ChangeReading, changes_to, read_changes
from evidence.public.counts.coverage import coverage
from evidence.public.occupations.evidence_on_file import EvidenceOnFile, read_on_file
from evidence.public.occupations.occupation import OccupationReading, read_occupations
from evidence.public.occupations.weights import Weight, read_weights
from evidence.public.records.lists import Line, lines
from evidence.public.records.record import RecordReading, read_record, read_records, read_versions
from evidence.public.slugs import find_edition, find_occupation
