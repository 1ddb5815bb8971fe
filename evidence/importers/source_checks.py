"""One run of the checks: ask outside with no lock held, then put all that was found on the desk at once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from tqdm import tqdm

from common import http
from common.imports.runs import ImportReport, all_or_nothing
from evidence import acts
from evidence.identity import url_key
from evidence.models import AlertKind, ArchiveCopy, Source, SourceAlert
from evidence.sources.checks.cited import Cited, CitedLink, cited
from evidence.sources.checks.links import Health, Verdict, try_links
from evidence.sources.checks.retractions import Arxiv, Crossref, Notice
from evidence.sources.checks.services import NotToldError, Service
from evidence.sources.checks.wayback import Capture, Wayback

_RAISED = {
    AlertKind.DEAD: "dead links found",
    AlertKind.ARCHIVE: "archive copies found",
    AlertKind.RETRACTION: "retractions found",
    AlertKind.CONCERN: "expressions of concern found",
}


def check_sources(*, dry_run: bool = False) -> ImportReport:
    subjects, wayback, crossref, arxiv = cited(), Wayback(), Crossref(), Arxiv()
    links, services = subjects.links.values(), (wayback.quick, wayback.index, crossref, arxiv)
    sites = http.Client()
    verdicts = _verdicts(sites, links)
    copies = dict(_copies(links, verdicts, wayback))
    notices = _notices(subjects, crossref, arxiv)

    asked = Counter(key.partition(":")[0] for key in notices)
    counts = {"links checked": len(verdicts), "DOIs checked": asked["doi"], **dict.fromkeys(_RAISED.values(), 0)}
    report = ImportReport(Counter({**counts, "arXiv ids checked": asked["arxiv"]}))
    # If nothing at all answers, it is this machine that is cut off.
    online = sites.was_answered or any(service.client.was_answered for service in services)
    with all_or_nothing(dry_run=dry_run):
        before = set(SourceAlert.objects.open().values_list("pk", flat=True))
        still_on_file = set(Source.objects.values_list("pk", flat=True))
        for link in links:
            if online and link.source.pk in still_on_file:
                _note_link(link, verdicts[link.url], copies.get(link.url))
        for source, key in subjects.works:
            if (notice := notices.get(key)) and source.pk in still_on_file:
                acts.report_retraction(source=source, work=key, **notice._asdict())
        acts.clear_alerts_but(cited=subjects.keys)
        for alert in SourceAlert.objects.open().select_related("source").order_by("pk"):
            if alert.pk not in before:
                report.counts[_RAISED[AlertKind(alert.kind)]] += 1
                report.items.append((alert.get_kind_display(), alert.source.title, alert.subject))
        report.counts["now on the desk"] = SourceAlert.objects.open().count()
    report.notes += _unsettled(verdicts, *services)
    report.notes += [f"Crossref does not hold {doi}, so it can tell of no retraction." for doi in crossref.unknown]
    if subjects.unpublished:
        report.notes.append(f"DOIs and arXiv ids that are checked once published: {len(subjects.unpublished):,}.")
    if not online and any(each.health == Health.SILENT for each in verdicts.values()):
        report.notes.append("Nothing outside answered, so no link is held to have failed. Is this machine online?")
    return report


def _verdicts(sites: http.Client, links: Collection[CitedLink]) -> dict[str, Verdict]:
    titles = defaultdict(list)
    for link in links:
        titles[link.url].append(link.title)
    with tqdm(desc="Links", total=len(titles), disable=None) as bar:
        return try_links(sites, titles, tick=bar.update)


def _copies(
    links: Collection[CitedLink], verdicts: Mapping[str, Verdict], wayback: Wayback
) -> Iterator[tuple[str, Capture]]:
    offered = SourceAlert.objects.filter(cleared_at=None).exclude(link="").values_list("subject_key", flat=True)
    known = {*offered, *ArchiveCopy.objects.values_list("url_key", flat=True)}
    wanted = {
        link.url: link.read_on
        for link in links
        # A private address is nobody else's business.
        if link.wants_a_copy and url_key(link.url) not in known and verdicts[link.url].health != Health.OUT_OF_BOUNDS
    }
    # Should the service tire of being asked, the links that most need a copy have had their turn.
    for url in tqdm(sorted(wanted, key=lambda url: verdicts[url].health == Health.ALIVE), "Copies", disable=None):
        with suppress(NotToldError):
            if found := wayback.capture(url, wanted[url]):
                yield url, found


def _notices(subjects: Cited, crossref: Crossref, arxiv: Arxiv) -> dict[str, Notice | None]:
    """By key, for each work that was asked about and answered for."""
    works = {key: readings for (_, key), readings in subjects.works.items()}
    papers = [readings[0] for key, readings in works.items() if key.startswith("arxiv:")]
    notices = {f"arxiv:{paper}": notice for paper, notice in arxiv.notices(papers).items()}
    for key in tqdm([key for key in works if key.startswith("doi:")], "Retractions", disable=None):
        with suppress(NotToldError):
            notices[key] = crossref.notice(works[key])
    return notices


def _note_link(link: CitedLink, verdict: Verdict, copy: Capture | None) -> None:
    if verdict.health in (Health.GONE, Health.SILENT):
        acts.note_failed_link(source=link.source, url=link.url, cause=verdict.cause, gone=verdict.health == Health.GONE)
    elif verdict.health != Health.OUT_OF_BOUNDS:
        acts.note_answering_link(source=link.source, url=link.url, working=verdict.health == Health.ALIVE)
    if copy:
        acts.offer_archive_copy(source=link.source, url=link.url, link=copy.link, captured_on=copy.taken_on)


def _unsettled(verdicts: Mapping[str, Verdict], *asked: Service) -> Iterator[str]:
    for url, verdict in verdicts.items():
        if verdict.health not in (Health.ALIVE, Health.GONE):
            yield f"{url} could not be checked: {verdict.cause}."
    for service in asked:
        if service.unanswered:
            yield f"{service.name} left {service.unanswered:,} unchecked: {service.cause}."
