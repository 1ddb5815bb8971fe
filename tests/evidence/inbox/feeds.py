"""Feeds and searches for the stand-in to serve."""

from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

from evidence import acts
from evidence.models import Lead, LeadOrigin, Watch

SITE = "http://news.example"


def item(title="", link="", **more):
    fields = {"title": title, "link": link, **more}
    return "<item>{}</item>".format("".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in fields.items() if text))


def rss(*items):
    return f'<rss version="2.0"><channel><title>Labour news</title>{"".join(items)}</channel></rss>'.encode()


def watched(outside, body, path="/feed", headers=None, **fields):
    outside.pages[path] = body if callable(body) or isinstance(body, tuple) else (200, body, None, headers)
    return watch(SITE + path, name=path[1:], **fields)


def watch(query, **fields):
    acts.save_watch(watch=(new := Watch(query=query, **fields)))
    return new


def asked(request):
    return dict(parse_qsl(urlsplit(request.path).query))


def arxiv_search(papers, *, page_size=2, empty_at=()):
    """`papers` has each one's id and day, newest first. A start in `empty_at` gives an empty page, once for each."""

    def answer(request):
        start = int(asked(request)["start"])
        page = papers[start : start + page_size]
        if start in empty_at:
            empty_at.remove(start)
            page = []
        entries = "".join(
            f'<entry><id>http://arxiv.org/abs/{name}</id><title>Paper {name[:10]}</title><link rel="alternate" '
            f'href="https://arxiv.org/abs/{name}"/><published>{day}T10:00:00Z</published></entry>'
            for name, day in page
        )
        spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"'
        total = f"<opensearch:totalResults>{len(papers)}</opensearch:totalResults>"
        request.reply(200, f"<feed {spaces}>{total}{entries}</feed>".encode())

    return answer


def arrive(title="", url="", *, by_way_of="pasted", **fields):
    return acts.add_lead(lead=Lead(title=title, url=url, **fields), origin=LeadOrigin(kind=by_way_of)).lead


def titles(**filters):
    return sorted(Lead.objects.filter(**filters).values_list("title", flat=True))
