"""Fetching a source's document by its link, DOI or arXiv id. Never do it under the lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from http import HTTPStatus
from urllib.parse import quote, urldefrag, urljoin

from django.conf import settings

from common import http
from evidence.identity import arxiv_ids, dois_named, identifier_key
from evidence.models import CopyKind, CopyOrigin, Source
from evidence.sources.checks.retractions import Arxiv
from evidence.sources.checks.services import NotToldError
from evidence.sources.copies import reading, walls
from evidence.sources.copies.documents import FILE_LIMIT, Document, Metadata, NoCopyError, Page
from evidence.sources.copies.parsed import Pdf, WebPage

_STATUSES: dict[int, str] = {
    **dict.fromkeys([HTTPStatus.NOT_FOUND, HTTPStatus.GONE], "the site says that the page is not there"),
    HTTPStatus.UNAUTHORIZED: walls.SIGN_IN,
    HTTPStatus.PAYMENT_REQUIRED: "the page is for subscribers",
    HTTPStatus.FORBIDDEN: walls.CHALLENGE,
}


def fetch_document(source: Source) -> Document:
    """For an editor who is waiting. The source need not be saved. Raises a NoCopyError."""
    return Fetcher().fetch(source)


def can_be_fetched(source: Source) -> bool:
    return bool(source.url or _paper(source) or _doi(source))


class Fetcher:
    """Make one for a run and share it between threads, as its clients remember each host's pace."""

    def __init__(self, *, time_limit: float = 30, patience: float = 5) -> None:
        self.sites, self.resolver, self.arxiv = http.Client(), http.Client(settings.DOI_URL), Arxiv()
        for client in self.sites, self.resolver, self.arxiv.client:
            client.time_limit, client.patience = time_limit, patience

    def attempt(self, source: Source) -> Document | NoCopyError:
        """For a caller that goes on to other sources, whatever becomes of this one."""
        try:
            return self.fetch(source)
        except NoCopyError as failure:
            return failure

    def fetch(self, source: Source) -> Document:
        if not settings.FETCH_COPIES:
            raise NoCopyError("fetching is turned off on this site", may_pass=True)
        if not can_be_fetched(source):
            raise NoCopyError("it has no link, DOI or arXiv id")
        titles = [source.title] if source.title else []
        # A link at arXiv or doi.org is only another way to write an identifier.
        has_own_link = source.url and not identifier_key("", source.url)
        if paper := _paper(source):
            try:
                return self._from_arxiv(paper)
            except NoCopyError as failure:
                # An hour's trouble at arXiv must not put a page about the paper in the paper's place.
                if failure.may_pass or not has_own_link:
                    raise
        if has_own_link:
            return self._from_site(self._get(self.sites, source.url), titles)
        return self._from_site(self._resolve(_doi(source)), titles)

    def _from_site(self, answer: http.Answer, titles: Sequence[str]) -> Document:
        """The address kept is the one that was asked for, since a redirect may end at one that expires."""
        parsed, trail = reading.parse(answer.body), answer.trail
        if isinstance(parsed, WebPage) and parsed.forwards_to and len(parsed.article) < walls.TEASER:
            answer = self._get(self.sites, parsed.forwards_to, linked_from=answer)
            parsed, trail = reading.parse(answer.body), trail + answer.trail
        if isinstance(parsed, WebPage) and parsed.pdf_url:
            with suppress(NoCopyError):
                offered = self._pdf(self._get(self.sites, parsed.pdf_url, linked_from=answer))
                return replace(offered, metadata=reading.metadata_from(parsed.metadata))
        return replace(reading.as_document(parsed, answer.body, CopyOrigin.FETCHED, trail, titles), url=answer.trail[0])

    def _from_arxiv(self, paper: str) -> Document:
        """Its latest version. The address kept is the one that people use, and not that of the mirror for programs."""
        if not self.arxiv.url:
            raise NoCopyError("arXiv is turned off on this site")
        latest = None
        with suppress(NotToldError):
            latest = self.arxiv.versions([paper]).get(paper)
        version = f"v{latest.number}" if latest else ""
        said = {"publisher": "arXiv", "identifier": f"arXiv:{paper}", **(latest.description if latest else {})}
        try:
            pdf = self._pdf(self._get(self.arxiv.client, f"{self.arxiv.url}/pdf/{paper}"))
        except NoCopyError as failure:
            if failure.may_pass or not (latest and latest.abstract):
                failure.metadata = reading.metadata_from(said)
                raise
            return _abstract(latest.abstract, f"{paper}{version}", version, reading.metadata_from(said))
        # The stamp on the file comes first, since the mirror may lag behind its own index.
        version = pdf.version if pdf.metadata.identifier else version
        metadata = reading.metadata_from({**pdf.metadata._asdict(), **said})
        return replace(pdf, url=f"https://arxiv.org/pdf/{paper}{version}", version=version, metadata=metadata)

    def _resolve(self, doi: str) -> http.Answer:
        """doi.org is a service, but where it leads is a stranger's site, whose robots.txt is obeyed."""
        if not settings.DOI_URL:
            raise NoCopyError("doi.org is turned off on this site")
        with _as_no_copy():
            answer = self.resolver.get(f"{settings.DOI_URL}/{quote(doi)}", limit=FILE_LIMIT, follow=False)
        if answer.status == HTTPStatus.NOT_FOUND:
            raise NoCopyError("doi.org does not know its DOI")
        if location := answer.headers.get("location"):
            return self._get(self.sites, location, linked_from=answer)
        return _successful(answer)

    def _get(self, client: http.Client, url: str, *, linked_from: http.Answer | None = None) -> http.Answer:
        with _as_no_copy():
            url = urldefrag(urljoin(linked_from.trail[-1], url) if linked_from else url).url
            return _successful(client.get(url, limit=FILE_LIMIT))

    def _pdf(self, answer: http.Answer) -> Document:
        if not isinstance(parsed := reading.parse(answer.body), Pdf):
            raise NoCopyError("a web page came in place of the PDF")
        return replace(reading.as_document(parsed, answer.body, CopyOrigin.FETCHED), url=answer.trail[0])


def _paper(source: Source) -> str:
    """Its arXiv id, unless that is only the preprint of a work that it names by a DOI."""
    papers = arxiv_ids("", source.url) or ([] if _doi(source) else arxiv_ids(source.identifier, ""))
    return papers[0] if papers else ""


def _doi(source: Source) -> str:
    dois = dois_named(f"{identifier_key('', source.url)} {source.identifier}", "")
    return next((doi for doi in dois if not doi.startswith("10.48550/arxiv.")), "")


def _abstract(text: str, name: str, version: str, metadata: Metadata) -> Document:
    return Document(
        origin=CopyOrigin.FETCHED,
        kind=CopyKind.TEXT,
        data=text.encode(),
        pages=[Page(text)],
        metadata=metadata,
        url=f"https://arxiv.org/abs/{name}",
        is_abstract=True,
        version=version,
    )


def _successful(answer: http.Answer) -> http.Answer:
    if answer.ok:
        return answer
    may_pass = answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR or answer.status == HTTPStatus.TOO_MANY_REQUESTS
    cause = _STATUSES.get(answer.status, "the site gave an error")
    raise NoCopyError(f"{cause} (status {answer.status})", may_pass=may_pass)


@contextmanager
def _as_no_copy() -> Iterator[None]:
    try:
        yield
    except http.TooLongError:
        raise NoCopyError(reading.TOO_LARGE) from None
    except http.NoAnswerError as error:
        raise NoCopyError(str(error), may_pass=not isinstance(error, http.OutOfBoundsError)) from None
    except ValueError:
        raise NoCopyError("its address makes no sense") from None
