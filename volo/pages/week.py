"""One week's news, as a page to read and as text to paste into a newsletter."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from evidence import public
from evidence.filters.parameters import ChoiceField
from evidence.public.news import News, Topic, week_after, week_before
from evidence.public.weeks import Week
from volo.server.refusals import refuse
from volo.web.addresses import moved, origin_of
from volo.web.paging import page_of
from volo.web.parameters import read, read_as_of
from volo.web.routes import takes
from volo.website.bulletin import Bulletin, Section

PAGE_SIZE = 50
_TOPIC = ChoiceField(choices=Topic.values)


@require_safe
@takes("as_of", "topic")
def week(request: HttpRequest, name: str = "") -> HttpResponse:
    """With no name, the week that is under way."""
    as_of, topic = read_as_of(request.GET), read(request.GET, "topic", _TOPIC)
    moment, now = public.end_of(as_of), timezone.now()
    present = Week.of(min(moment or now, now))
    shown = Week.named(name) if name else present
    if shown is None:
        advice = _("A week is named like %s. Most years have 52, and a few have 53.") % present.slug
        return refuse(request, 404, _("There is no such week"), advice)
    if shown > present:
        heading = _("That week had not begun by then") if as_of else _("That week has not begun")
        return refuse(request, 404, heading, _("The latest is %s.") % present.slug)
    if name and name != shown.slug:
        return moved(request, shown.get_absolute_url())

    bulletin, page = Bulletin(News.of_week(shown, moment), as_of, moment), None
    if topic:
        page = page_of(request, range(bulletin.totals.get(Topic(topic), 0)), PAGE_SIZE)
        items = bulletin.items(Topic(topic), (page.number - 1) * PAGE_SIZE, page.number * PAGE_SIZE)
        sections = [Section(Topic(topic), page.paginator.count, items)]
    else:
        sections = bulletin.sections_of(shown)
    context = {
        "as_of": as_of,
        "week": shown,
        "is_over": shown.end <= min(moment or now, now),
        "sections": sections,
        "page": page,
        "earlier": week_before(shown),
        "later": week_after(shown, moment),
    }
    text = render_to_string("news/week.txt", context | {"origin": origin_of(request)})
    return render(request, "news/week.html", context | {"text": text})
