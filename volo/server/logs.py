import copy
import logging
import re

from django.core.exceptions import DisallowedHost, SuspiciousOperation

from volo.server import is_database_trouble, is_disk_trouble, one_line

# The secret part of a password-reset link, or of a follower's, which a failed request would log with its path.
SECRET = re.compile(r"\b[0-9a-z]{1,13}-[0-9a-f]{32}|(?:(?<=/confirm/)|(?<=/unsubscribe/))[0-9a-f]+")


class DiscreetFormatter(logging.Formatter):
    """Hides secrets, and keeps tracebacks for faults in the code."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        outside_the_code = is_database_trouble(error) or is_disk_trouble(error)
        if outside_the_code or isinstance(error, SuspiciousOperation):
            record = copy.copy(record)
            record.exc_info = record.exc_text = None
        line = super().format(record)
        if error and outside_the_code:
            line += f" ({one_line(error)})"
        if isinstance(error, DisallowedHost):
            line = line.replace(" ALLOWED_HOSTS", " VOLO_ALLOWED_HOSTS")
        return SECRET.sub("[hidden]", line)
