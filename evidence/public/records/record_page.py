"""What the admin's preview shows: the record page, so that an editor sees what a reader will."""

from typing import Any

from evidence.models import Edition, Record
from evidence.public.records.record import read_versions


def record_context(version: Edition | Record) -> dict[str, Any]:
    """The context of records/record.html, for a published edition, a submission or an incomplete working copy."""
    versions: Any = [version]
    return {"version": version, "record": read_versions(versions)[0]}
