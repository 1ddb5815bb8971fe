"""Atom feeds, newest publication first, so that a subscriber also hears of an old event that was newly filed."""

from datetime import UTC, datetime
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from django.conf import settings
from django.core.paginator import Page
from django.db.models import Value
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from django.utils.feedgenerator import Atom1Feed
from django.utils.xmlutils import SimplerXMLGenerator
from django.views.decorators.http import require_safe

from evidence import public
from evidence.public.news import News, week_before
from evidence.public.weeks import Week
from volo.filters.filtersets import ORDERS, NewsFilter, RecordFilter, SortedRecordFilter
from volo.web.addresses import absolute, moved, origin_of, with_query
from volo.web.files import xml_text
from volo.web.paging import page_of
from volo.web.parameters import read_as_of, read_moment
from volo.web.routes import takes
from volo.website.bulletin import Bulletin
from volo.website.identity import this_site

PAGE_SIZE = 50
WEEKS = 8

Entry = dict[str, Any]


@require_safe
@takes(*SortedRecordFilter.base_filters)
def records(request: HttpRequest) -> HttpResponse:
    filters = SortedRecordFilter(request.GET)
    editions = filters.qs.order_by(*ORDERS[filters.chosen["sort"] or "published"])
    page = page_of(request, editions.values_list("pk", flat=True), PAGE_SIZE)
    return _respond(request, "Evidence", reverse("records"), page, _record_entries(list(page), filters.moment))


@require_safe
@takes(*NewsFilter.base_filters)
def changes(request: HttpRequest) -> HttpResponse:
    filters = NewsFilter(request.GET)
    page = page_of(request, filters.qs.values_list("pk", flat=True), PAGE_SIZE)
    return _respond(request, "Changes", reverse("changes"), page, _change_entries(list(page), filters.moment))


@require_safe
@takes("as_of")
def notes(request: HttpRequest) -> HttpResponse:
    """Each note's publication, and every later change to it."""
    filters = NewsFilter({"as_of": read_as_of(request.GET)})
    page = page_of(request, filters.qs.filter(note_version__isnull=False).values_list("pk", flat=True), PAGE_SIZE)
    return _respond(request, "Notes", reverse("notes"), page, _change_entries(list(page), filters.moment))


@require_safe
@takes("as_of")
def occupation(request: HttpRequest, slug: str) -> HttpResponse:
    """Its evidence and its changes together: somebody who follows a job should not miss a retraction."""
    found = public.find_occupation(slug)
    if not found:
        raise Http404
    if found.slug != slug:
        return moved(request, reverse("occupation-feed", args=[found.slug]))
    chosen, moment = {"occupation": slug, "as_of": read_as_of(request.GET)}, read_moment(request.GET)
    editions = RecordFilter(chosen).qs.order_by().values_list("published_at", "pk", Value("edition"))
    changed = NewsFilter(chosen).qs.order_by().values_list("at", "pk", Value("change"))
    page = page_of(request, editions.union(changed).order_by("-published_at", "-pk"), PAGE_SIZE)
    ids = {table: [pk for _, pk, each in page if each == table] for table in ("edition", "change")}
    entries = [*_record_entries(ids["edition"], moment), *_change_entries(ids["change"], moment)]
    entries.sort(key=lambda entry: entry["updateddate"], reverse=True)
    public.as_worded([found], moment)
    return _respond(request, found.title, found.get_absolute_url(), page, entries)


@require_safe
@takes("as_of")
def weeks(request: HttpRequest) -> HttpResponse:
    """A week joins once it is over, since a mailing service sends each entry once. A new site's first joins at once."""
    now = timezone.now()
    until = min(read_moment(request.GET) or now, now)
    present, found = Week.of(until), list[Week]()
    week: Week | None = present if present.end <= until else week_before(present) or present
    while week and len(found) < WEEKS:
        found.append(week)
        week = week_before(week)
    page = page_of(request, found, WEEKS)
    entries = [entry for each in page if (entry := _week_entry(request, each))]
    return _respond(request, "Week by week", reverse("this-week"), page, entries)


def _week_entry(request: HttpRequest, week: Week) -> Entry | None:
    as_of, moment = read_as_of(request.GET), read_moment(request.GET)
    if not (sections := Bulletin(News.of_week(week, moment), as_of, moment).sections_of(week)):
        return None
    dated = week.end if week.end < timezone.now() else week.start
    return {
        "unique_id": _lasting_id("week", week.monday.toordinal(), dated),
        "title": f"The week of {week}",
        "link": week.get_absolute_url(),
        "description": render_to_string("news/sections.html", {"sections": sections, "origin": origin_of(request)}),
        "pubdate": dated,
        "updateddate": dated,
    }


def _record_entries(ids: list[int], moment: datetime | None) -> list[Entry]:
    return [
        {
            "unique_id": _lasting_id("record", record.record_id, record.history[0].published_at or record.published_at),
            "title": record.headline,
            "link": record.get_absolute_url(),
            "description": render_to_string("data/record_entry.html", {"record": record}),
            "categories": [record.stage.slug],
            "pubdate": record.history[0].published_at,
            "updateddate": max([record.published_at, *(notice.at for notice in record.notices)]),
        }
        for record in public.read_records(ids, moment)
        if record.stage and record.published_at
    ]


def _change_entries(ids: list[int], moment: datetime | None) -> list[Entry]:
    entries = []
    for change in public.read_changes(ids, moment):
        subject = change.judgement.task if change.judgement else change.edition or change.note_version
        assert subject
        entries.append(
            {
                "unique_id": _lasting_id("change", change.id, change.at),
                "title": f"{change.kind.label}: {subject}",
                "link": subject.get_absolute_url(),
                "description": render_to_string("data/change_entry.html", {"change": change}),
                "categories": [change.kind.value],
                "pubdate": change.at,
                "updateddate": change.at,
            }
        )
    return entries


def _lasting_id(kind: str, pk: int, first_published: datetime) -> str:
    """Outlives a new slug and a new host name. The time tells one register's record 7 from another's."""
    return uuid5(NAMESPACE_URL, f"volo:{kind}:{pk}:{first_published.timestamp()}").urn


class PagedFeed(Atom1Feed):
    """Links to its neighbouring pages, as RFC 5005 describes."""

    def add_root_elements(self, handler: SimplerXMLGenerator) -> None:
        super().add_root_elements(handler)
        for rel, href in self.feed["neighbours"].items():
            handler.addQuickElement("link", "", {"rel": rel, "href": href})

    def root_attributes(self) -> dict[str, str]:
        # An entry's bylines link to profiles by their paths.
        return {**super().root_attributes(), "xml:base": self.feed["feed_url"]}

    def latest_post_date(self) -> datetime:
        # Django would date an empty feed now, and so change it on every request.
        return super().latest_post_date() if self.items else datetime.fromtimestamp(0, UTC)


def _respond(request: HttpRequest, title: str, home: str, page: Page[Any], entries: list[Entry]) -> HttpResponse:
    def address(path: str, number: int = 1) -> str:
        parameters = {**dict(request.GET.lists()), "page": number if number > 1 else None}
        return absolute(request, with_query(path, parameters))

    here, site = iri_to_uri(request.path), this_site()
    numbers = {"first": 1, "previous": page.number - 1, "next": page.number + 1, "last": page.paginator.num_pages}
    feed = PagedFeed(
        title=xml_text(f"{title} · {site.name}"),
        link=address(home),
        description=None,
        author_name=xml_text(site.name),
        subtitle=xml_text(site.tagline) or None,
        feed_copyright=settings.DATA_LICENCE,
        feed_guid=address(here),
        feed_url=address(here, page.number),
        language=settings.LANGUAGE_CODE,
        neighbours={rel: address(here, n) for rel, n in numbers.items() if n in page.paginator.page_range},
    )
    for entry in entries:
        entry.update({name: xml_text(entry[name]) for name in ("title", "description")})
        entry["link"] = absolute(request, entry["link"])
        feed.add_item(**entry)
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)
