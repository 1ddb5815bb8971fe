"""What reading any kind of watch has in common. Each kind yields its pages, and ends by raising if one fails."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

from django.core.exceptions import ValidationError

from common import http
from evidence.acts.batches import check_fields
from evidence.importers.references.reference import Reference
from evidence.inbox.references import as_lead
from evidence.models import Lead

_LASTING = (http.OutOfBoundsError, http.UnknownHostError, http.KeptOutError, http.TooLongError)


class NotReadError(Exception):
    """The message says why, as the end of a sentence."""

    def __init__(self, cause: str, *, may_pass: bool = False, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.may_pass, self.retry_after = may_pass, retry_after


@dataclass
class Page:
    leads: list[Lead]
    # Where the next read should start, if this page turns out to be the last.
    bookmark: dict[str, str]
    title: str = ""
    # Something that an editor should mend, although the read has ended.
    trouble: str = ""


def ask(
    client: http.Client, url: str, headers: Mapping[str, str] | None = None, meanings: Mapping[int, str] | None = None
) -> http.Answer:
    """`meanings` has words for the statuses by which a service says what is wrong. No error repeats the address."""
    try:
        answer = client.get(url, headers)
    except http.NoAnswerError as error:
        raise NotReadError(str(error), may_pass=not isinstance(error, _LASTING)) from None
    if answer.ok or (headers and answer.status == HTTPStatus.NOT_MODIFIED):
        return answer
    cause = (meanings or {}).get(answer.status, f"it answered with the status {answer.status}")
    may_pass = answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR or answer.status == HTTPStatus.TOO_MANY_REQUESTS
    raise NotReadError(cause, may_pass=may_pass, retry_after=answer.retry_after)


def usable_leads(references: Iterable[Reference]) -> list[Lead]:
    """An entry that names no document is no reason to refuse the others."""
    leads = []
    for reference in references:
        with suppress(ValidationError):
            lead, _ = as_lead(reference)
            check_fields(lead)
            leads.append(lead)
    return leads
