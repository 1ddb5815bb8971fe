"""One run of the checks: ask outside with no lock held, then put all that was found on the desk at once."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.conf import settings
from django.utils import timezone
from tqdm import tqdm

from common.imports.running import Outcome, all_or_nothing
from evidence import acts
from evidence.checking import services
from evidence.checking.links import Health, Verdict, try_links
from evidence.checking.services import Found, NotToldError, Service
from evidence.identity import url_key
from evidence.models import AlertKind, ArchiveCopy, Citation, Edition, EditionCitation, Source, SourceAlert

_RAISED = {
    AlertKind.DEAD: "dead links found",
    AlertKind.ARCHIVE: "archive copies found",
    AlertKind.RETRACTION: "retractions found",
}


@dataclass
class CitedLink:
    source: Source
    url: str
    read_on: date
    wants_a_copy: bool


def check_sources(*, dry_run: bool = False) -> Outcome:
    sources, links = _cited()
    wayback, crossref = Service("The Wayback Machine", settings.WAYBACK_URL), Service("Crossref", settings.CROSSREF_URL)
    urls = list(dict.fromkeys(link.url for link in links))
    with tqdm(desc="Links", total=len(urls), disable=None) as bar:
        verdicts = try_links(urls, tick=bar.update)
    copies = dict(_copies(links, verdicts, wayback))
    dois = [source for source in sources if source.identifier_key.startswith("doi:10.") and not source.retracted_at]
    retractions = dict(_retractions(dois, crossref))

    counts = {"links checked": len(urls), "DOIs checked": len(retractions), **dict.fromkeys(_RAISED.values(), 0)}
    outcome = Outcome(Counter(counts))
    # If nothing at all answers, it is this machine that is cut off.
    online = wayback.answered or crossref.answered or any(verdict.answered for verdict in verdicts.values())
    with all_or_nothing(dry_run=dry_run):
        before = set(SourceAlert.objects.filter(raised_at__isnull=False).values_list("pk", flat=True))
        still_on_file = set(Source.objects.values_list("pk", flat=True))
        for link in links:
            if online and link.source.pk in still_on_file:
                _note_link(link, verdicts[link.url], copies.get(link.url))
        for source, found in retractions.items():
            if found and source.pk in still_on_file:
                acts.report_retraction(source=source, detail=found.detail, link=found.link, dated=found.dated)
        acts.clear_alerts_but(
            cited={(link.source.pk, url_key(link.url)) for link in links}
            | {(source.pk, source.identifier_key) for source in sources}
        )
        for alert in SourceAlert.objects.open().select_related("source").order_by("pk"):
            if alert.pk not in before:
                outcome.counts[_RAISED[AlertKind(alert.kind)]] += 1
                outcome.items.append((alert.get_kind_display(), alert.source.title, alert.subject))
        outcome.counts["now on the desk"] = SourceAlert.objects.open().count()
    outcome.notes += _unsettled(verdicts, wayback, crossref)
    if urls and not online:
        outcome.notes.append("Nothing outside answered, so no link is held to have failed. Is this machine online?")
    return outcome


def _cited() -> tuple[list[Source], list[CitedLink]]:
    """What working copies cite, and what readers see, whose links were frozen when it was submitted."""
    live = EditionCitation.objects.filter(edition__in=Edition.objects.live())
    sources: dict[int, Source] = {}
    links: dict[tuple[int, str], CitedLink] = {}
    for citations in live, Citation.objects.all():
        for citation in citations.select_related("source").order_by("pk").iterator():
            source, document = sources.setdefault(citation.source_id, citation.source), citation.document
            read_on = citation.verified_on or timezone.localdate()
            for url, wants_a_copy in (document.url, not document.archive_url), (document.archive_url, False):
                if url:
                    links.setdefault((source.pk, url_key(url)), CitedLink(source, url, read_on, wants_a_copy))
    return list(sources.values()), list(links.values())


def _copies(links: list[CitedLink], verdicts: Mapping[str, Verdict], wayback: Service) -> Iterator[tuple[str, Found]]:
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
            if found := services.archive_copy(wayback, url, wanted[url]):
                yield url, found


def _retractions(sources: list[Source], crossref: Service) -> Iterator[tuple[Source, Found | None]]:
    for source in tqdm(sources, "Retractions", disable=None):
        with suppress(NotToldError):
            yield source, services.retraction(crossref, source.identifier_key.removeprefix("doi:"))


def _note_link(link: CitedLink, verdict: Verdict, copy: Found | None) -> None:
    if verdict.health in (Health.GONE, Health.SILENT):
        acts.note_failed_link(source=link.source, url=link.url, cause=verdict.cause, gone=verdict.health == Health.GONE)
    elif verdict.answered:
        acts.note_answering_link(source=link.source, url=link.url, working=verdict.health == Health.ALIVE)
    if copy and copy.dated:
        acts.offer_archive_copy(source=link.source, url=link.url, link=copy.link, captured_on=copy.dated)


def _unsettled(verdicts: Mapping[str, Verdict], *asked: Service) -> Iterator[str]:
    for url, verdict in verdicts.items():
        if verdict.health not in (Health.ALIVE, Health.GONE):
            yield f"{url} could not be checked: {verdict.cause}."
    for service in asked:
        if service.unanswered:
            yield f"{service.name} left {service.unanswered:,} unchecked: {service.cause}."
