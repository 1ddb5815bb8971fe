"""What readers are told of the records that are newer than an answer, a judgement or a note (rule 16)."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from common.addresses import path_of
from common.db.freshness import cached_while_fresh
from evidence.models.newer import Prose


@dataclass(frozen=True)
class NewerRecords:
    count: int
    # Of the list that holds exactly those.
    path: str


@cached_while_fresh(size=32)
def newer_records(kind: Prose, ids: tuple[int, ...], moment: datetime | None) -> dict[int, NewerRecords]:
    """By version, for those that had any. It visits every record of their subjects, so it is cached."""
    as_of = f"&as_of={min(timezone.localdate(moment), timezone.localdate())}" if moment else ""
    return {
        pk: NewerRecords(count, f"{path_of('records')}?newer_than={kind.name}-{pk}{as_of}")
        for pk, count in kind.count_newer(ids, moment).items()
    }
