"""One run of `copy_sources`: fetch with no lock held, and keep each copy as it arrives."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from tqdm import tqdm

from common.imports.runs import ImportReport, all_or_nothing
from evidence import acts
from evidence.models import (
    AlertKind,
    Citation,
    Copy,
    Correction,
    Edition,
    EditionCitation,
    Lead,
    LeadStatus,
    Source,
    SourceAlert,
)
from evidence.models.lead import WAITING
from evidence.records.snapshots import Snapshot
from evidence.sources.checks.links import alternating_sites
from evidence.sources.copies.changes import read_ahead
from evidence.sources.copies.documents import Document, NoCopyError
from evidence.sources.copies.fetching import Fetcher, can_be_fetched

REFRESH_AFTER = timedelta(days=30)
# Each may hold a large file and a child process.
AT_ONCE = 4
# A file may bring thousands of kept leads at once.
LEADS_A_RUN = 100
MADE, SAME, NONE, CHANGED = "copies made", "unchanged", "no copy", "changed sources put on the desk"


def copy_sources(*, refresh: bool = False, due: bool = False, dry_run: bool = False) -> ImportReport:
    """Those that have no copy. `refresh` adds all the others, and `due` takes only those whose time has come."""
    report = ImportReport(Counter(dict.fromkeys([MADE, SAME, NONE, CHANGED], 0)))
    if not settings.FETCH_COPIES:
        report.notes.append("VOLO_FETCH_COPIES is 0, so nothing was fetched.")
        return report
    has_copy = Q(Exists(Copy.objects.current().filter(source=OuterRef("pk"))))
    wanted = Q() if refresh else _is_due() if due else ~has_copy
    sources = list(_cited().filter(wanted).order_by("pk"))
    with all_or_nothing(dry_run=dry_run):
        for lead in Lead.objects.filter(copy_source__isnull=False).exclude(status__in=WAITING):
            acts.release_copies(lead=lead)
    leads = _leads_to_copy(wanted, beside=sources)
    lead_of = {id(source): lead for source, lead in leads}
    sources += [source for source, _ in leads]
    for source, result in tqdm(_fetched(sources), "Copies", total=len(sources), disable=None):
        _held_until_it_is_kept = isinstance(result, Document) and read_ahead(source, result)
        try:
            with all_or_nothing(dry_run=dry_run):
                if id(source) in lead_of:
                    acts.hold_copies(lead=lead_of[id(source)], source=source)
                _keep(source, result, report)
        except ValidationError as refusal:
            report.items.append(("Passed over", source.title, refusal.messages[0]))
    return report


def _cited() -> QuerySet[Source]:
    """By a working copy, a live edition or an offered correction. A program's proposal is any of these."""
    working = Citation.objects.exclude(record__proposal__is_withdrawn=True)
    live = EditionCitation.objects.filter(edition__in=Edition.objects.live())
    offered = [pk for each in Correction.objects.waiting() for pk in Snapshot.from_json(each.content).citations]
    return Source.objects.filter(
        Q(pk__in=working.values("source")) | Q(pk__in=live.values("source")) | Q(pk__in=offered)
    )


def _leads_to_copy(wanted: Q, *, beside: list[Source]) -> list[tuple[Source, Lead]]:
    """Those that are kept or asked for and have no copy, each with the source to keep one under, saved or not."""
    leads = Lead.objects.filter(Q(status=LeadStatus.KEPT) | Q(status=LeadStatus.OPEN, is_copy_wanted=True))
    fetched = Exists(Copy.objects.current().fetched().filter(source=OuterRef("pk")))
    holders = Source.objects.filter(Q(pk__in=leads.values("source")) | Q(pk__in=leads.values("copy_source")))
    to_try = set(holders.filter(wanted, ~fetched).values_list("pk", flat=True)) - {source.pk for source in beside}
    found = []
    # Those that were never tried come first, so that dead links cannot use up every run.
    in_turn = leads.order_by(F("copy_source").asc(nulls_first=True), "-is_copy_wanted", "-score", "-id")
    for lead in in_turn.select_related("source", "copy_source").iterator():
        source = lead.holder or lead.document
        if source.pk in to_try or (not source.pk and can_be_fetched(source)):
            to_try.discard(source.pk)
            found.append((source, lead))
        if len(found) == LEADS_A_RUN:
            break
    return found


def _is_due() -> Q:
    today = timezone.localdate()
    was_away = Q(copy_attempt__may_pass=True, copy_attempt__tried_on__lt=today)
    return Q(copy_attempt=None) | was_away | Q(copy_attempt__tried_on__lte=today - REFRESH_AFTER)


def _fetched(sources: list[Source]) -> Iterator[tuple[Source, Document | NoCopyError]]:
    fetcher = Fetcher(time_limit=120, patience=60)
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        in_turn = alternating_sites(sources, link_of=lambda source: source.url)
        for done in as_completed(pool.submit(lambda one: (one, fetcher.attempt(one)), each) for each in in_turn):
            yield done.result()
    finally:
        # Or Ctrl-C would wait for every source to be fetched.
        pool.shutdown(cancel_futures=True)


def _keep(source: Source, result: Document | NoCopyError, report: ImportReport) -> None:
    if isinstance(result, NoCopyError):
        acts.note_no_copy(source=source, failure=result)
        report.counts[NONE] += 1
        report.items.append(("No copy", source.title, result.reason))
        return
    on_desk = SourceAlert.objects.open().filter(source=source, kind=AlertKind.CHANGED)
    copies, said = source.copies.count(), set(on_desk.values_list("detail", flat=True))
    acts.keep_copy(source=source, document=result)
    is_new = source.copies.count() > copies
    report.counts[MADE if is_new else SAME] += 1
    if is_new and result.is_abstract:
        report.items.append(("Only an abstract", source.title, result.url))
    for alert in on_desk.exclude(detail__in=said):
        report.counts[CHANGED] += 1
        report.items.append(("Changed", source.title, alert.detail))
