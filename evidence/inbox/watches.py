"""Reading watches. Outside is asked with no lock held, and what each gave is then stored in one act."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.formats import date_format
from tqdm import tqdm

from common import http
from common.imports.runs import ImportReport, all_or_nothing
from common.prose import tidy
from evidence import acts
from evidence.identity import url_key, with_scheme
from evidence.inbox import feeds, searches
from evidence.inbox.narrowing import narrowed
from evidence.inbox.pages import NotReadError, Page
from evidence.models import Watch, WatchKind
from evidence.models.source import validate_web_address

# So that a slow site does not hold up the others.
AT_ONCE = 4
FEED_SECONDS = 10
ARXIV_PAUSE = 3


class Reader:
    """Make one for a run: its clients remember how fast each host may be asked."""

    def __init__(self) -> None:
        self.sites = http.Client(time_limit=FEED_SECONDS, patience=FEED_SECONDS)
        self.arxiv_feeds = http.Client(pause=ARXIV_PAUSE)
        self.arxiv = http.Client(settings.ARXIV_URL, pause=ARXIV_PAUSE)
        self.openalex = http.Client(settings.OPENALEX_URL)

    def read(self, watch: Watch, *, pages: int | None = None) -> acts.Reading:
        """Never raises for what a site did. It waits on other servers, so never call it under the register's lock."""
        reading, bookmark = acts.Reading(), watch.bookmark
        try:
            for page in islice(self._pages(watch), pages):
                wanted = narrowed(page.leads, watch.words)
                reading.leads += wanted
                reading.passed_over += len(page.leads) - len(wanted)
                reading.title, reading.failure, bookmark = reading.title or page.title, page.trouble, page.bookmark
        except NotReadError as error:
            reading.failure, reading.may_pass, reading.retry_after = tidy(str(error)), error.may_pass, error.retry_after
        else:
            reading.bookmark = bookmark
        return reading

    def _pages(self, watch: Watch) -> Iterator[Page]:
        if watch.kind == WatchKind.ARXIV:
            return searches.arxiv_pages(watch, self.arxiv)
        if watch.kind == WatchKind.OPENALEX:
            return searches.openalex_pages(watch, self.openalex)
        is_arxivs = url_key(watch.query).startswith(("rss.arxiv.org/", "arxiv.org/"))
        return feeds.pages(watch, self.arxiv_feeds if is_arxivs else self.sites)


def sample(watch: Watch) -> acts.Reading:
    """What its first page gives today, whatever has been read of it before."""
    return Reader().read(Watch(kind=watch.kind, query=watch.query, words=watch.words), pages=1)


def name_for(watch: Watch, sampled: acts.Reading) -> str:
    service = {WatchKind.ARXIV: "arXiv: ", WatchKind.OPENALEX: "OpenAlex: "}.get(WatchKind(watch.kind), "")
    return (tidy(sampled.title).replace("\0", "") or f"{service}{watch.query}")[:200]


def as_meant(kind: str, typed: str) -> tuple[str, str]:
    """A watch's kind and query. The address of a search becomes that search, and any key in it is dropped."""
    address = with_scheme(typed.replace("feed://", "https://", 1))
    searches_at = {
        WatchKind.ARXIV: ("search_query", "export.arxiv.org/api/query", f"{settings.ARXIV_URL}/api/query"),
        WatchKind.OPENALEX: ("search", "api.openalex.org/works", f"{settings.OPENALEX_URL}/works"),
    }
    for its_kind, (parameter, *places) in searches_at.items():
        if url_key(address).partition("?")[0] in map(url_key, places):
            if query := parse_qs(urlsplit(address).query).get(parameter):
                return its_kind, " ".join(query[0].split())
            raise ValidationError(f"This address has no “{parameter}”. Choose {its_kind.label}, and type the search.")
    if kind != WatchKind.FEED:
        return kind, " ".join(typed.split())
    validate_web_address(address)
    return kind, address


def read_watches(watches: Sequence[Watch], *, dry_run: bool = False) -> ImportReport:
    counts = ["watches read", "failed", "leads added", "already in the inbox", "passed over"]
    report, reader, pool = ImportReport(Counter(dict.fromkeys(counts, 0))), Reader(), ThreadPoolExecutor(AT_ONCE)
    for watch in (each for each in watches if each.must_wait):
        until = date_format(timezone.localtime(watch.quiet_until), "j F, H:i T")
        report.notes.append(f"“{watch.name}” was not read: its site asked to be left alone until {until}.")
    watches = [each for each in watches if not each.must_wait]
    try:
        readings = tqdm(
            zip(watches, pool.map(reader.read, watches), strict=True), "Watches", len(watches), disable=None
        )
        if dry_run:
            # Together, or a paper that two of them give would be counted twice.
            read = list(readings)
            with all_or_nothing(dry_run=True):
                for watch, reading in read:
                    store(watch, reading, report)
        else:
            for watch, reading in readings:
                store(watch, reading, report)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return report


def store(watch: Watch, reading: acts.Reading, report: ImportReport) -> None:
    arrivals = acts.store_reading(watch=watch, reading=reading)
    added = [arrival.lead for arrival in arrivals if arrival.is_new]
    report.counts["failed" if reading.failure else "watches read"] += 1
    report.counts["leads added"] += len(added)
    report.counts["already in the inbox"] += len(arrivals) - len(added)
    report.counts["passed over"] += reading.passed_over
    report.items += [(watch.name, lead.title, "new") for lead in added]
    if reading.failure:
        where = f" ({watch.query})" if watch.query not in watch.name else ""
        report.notes.append(f"“{watch.name}”{where} failed: {reading.failure}.")
