"""Filling in a source from its DOI or arXiv id, by asking doi.org for CSL-JSON."""

from dataclasses import replace
from http import HTTPStatus
from urllib.parse import quote

from django.conf import settings
from django.core.exceptions import ValidationError

from common import http
from evidence.identity import dois_in_link, identifier_key, is_link
from evidence.importers.references import csl
from evidence.importers.references.reference import Reference
from evidence.models import Source

CSL_JSON = "application/vnd.citationstyles.csl+json"
# arXiv registers a DOI for every paper, under this prefix.
ARXIV_DOI = "10.48550/arxiv."
TEXT_LIMIT = 1000
GUESS_LIMIT = 4
TIME_LIMIT = 8  # Seconds. An editor is waiting.


class ServiceAwayError(ValidationError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"doi.org could not be asked: {cause}. Type the details, or try again later.")


def names_a_work(text: str) -> bool:
    return bool(_dois(text.strip()))


def look_up(text: str) -> Source:
    """An unsaved source. It waits on another server, so never call it while holding the register's lock."""
    text = text.strip()
    dois = _dois(text)
    if not dois:
        raise ValidationError("This holds no DOI or arXiv id. Type the source’s details.")
    for doi in dois:
        if reference := _registered(doi):
            # A link that the editor has open is a better address than the one on the register of DOIs.
            urls = [text] if is_link(text) else []
            if doi.startswith(ARXIV_DOI):
                urls.append(f"https://arxiv.org/abs/{doi.removeprefix(ARXIV_DOI)}")
            return _source(replace(reference, doi=doi, is_chapter=False, urls=[*urls, f"https://doi.org/{quote(doi)}"]))
    raise ValidationError(f"doi.org does not know “{dois[0][:100]}”. Check it, or type the source’s details.")


def _dois(text: str) -> list[str]:
    """A publisher's link does not show where its DOI ends, so doi.org is asked about each reading, longest first."""
    if len(text) > TEXT_LIMIT:
        return []
    kind, _, name = identifier_key(text, "").partition(":")
    if kind in ("doi", "arxiv") and name[-1:] and (kind == "arxiv" or name.startswith("10.")):
        return [name if kind == "doi" else ARXIV_DOI + name]
    return dois_in_link(text)[-GUESS_LIMIT:] if is_link(text) else []


def _registered(doi: str) -> Reference | None:
    if not settings.DOI_URL:
        raise ServiceAwayError("look-ups are turned off on this site")
    client = http.Client(settings.DOI_URL, pause=0, time_limit=TIME_LIMIT, patience=0)
    try:
        answer = client.get(f"{settings.DOI_URL}/{quote(doi)}", {"Accept": CSL_JSON})
    except http.NoAnswerError as error:
        raise ServiceAwayError(str(error)) from None
    if answer.status == HTTPStatus.NOT_FOUND:
        return None
    # Where an agency has no details to give, doi.org may send the asker on to the publisher's page.
    is_a_page = answer.ok and answer.body.lstrip().startswith(b"<")
    turned_away = len(answer.trail) > 1 and answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    if is_a_page or turned_away or answer.status in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_ACCEPTABLE):
        raise ValidationError(f"doi.org knows “{doi[:100]}”, but has no details of it. Type them.")
    if answer.status != HTTPStatus.OK:
        raise ServiceAwayError(f"it answered with the error {answer.status}")
    try:
        [reference] = csl.read(answer.body.decode())
    except (ValidationError, ValueError):
        raise ServiceAwayError("its answer is not a reference") from None
    return reference


def _source(reference: Reference) -> Source:
    try:
        return reference.as_source()[0]
    except ValidationError:
        raise ServiceAwayError("its answer has no usable title") from None
