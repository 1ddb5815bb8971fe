"""What `check_sources` notices, and whom it tells of what."""

import gzip
import json

import pytest

from evidence import acts
from evidence.models import SourceAlert
from tests import factories
from tests.evidence.sources.test_check_sources import RETRACTION, STORY, check, cited, desk

pytestmark = pytest.mark.usefixtures("db", "outside")
CONCERN = {"DOI": "10.5555/concern", "type": "expression_of_concern", "updated": {"date-parts": [[2024, 1, 2]]}}


@pytest.mark.parametrize(
    ("identifier", "url", "doi"),
    [
        ("doi:10.5555/A; arXiv:2405.20362", "", "10.5555/a"),
        ("BFI Working Paper 2025-56; https://doi.org/10.5555/a.", "", "10.5555/a"),
        ("10.5555/(sici)1:2<3::aid>3.0.co;2-x", "", "10.5555/(sici)1:2<3::aid>3.0.co;2-x"),
        ("PMC7787261", "https://doi.org/10.5555/a", "10.5555/a"),
        ("", "https://press.example/doi/abs/10.5555/a?journalCode=x", "10.5555/a"),
        ("", "https://press.example/content/10.5555/av2.full.pdf", "10.5555/a"),
        ("", "https://press.example/dataset/doi:10.5555/a", "10.5555/a"),
        ("SSRN 4602411", "", "10.2139/ssrn.4602411"),
        ("", "https://papers.ssrn.com/sol3/papers.cfm?abstract_id=4602411", "10.2139/ssrn.4602411"),
        ("CEPR DP17993; NBER Working Paper 31009", "", "10.3386/w31009"),
        ("", "https://www.nber.org/system/files/working_papers/w31009/w31009.pdf", "10.3386/w31009"),
    ],
)
def test_a_retraction_is_found_wherever_the_doi_stands(outside, identifier, url, doi):
    outside.work(doi, **{"updated-by": [RETRACTION]})
    cited(url, identifier=identifier)

    check()
    check()

    assert desk() == ["retraction"]


@pytest.mark.parametrize(
    ("identifier", "url"),
    [
        ("arXiv:2410.07095v1", ""),
        ("doi:10.5555/a; arXiv:2410.07095", ""),
        ("10.48550/arXiv.2410.07095", ""),
        ("Report 7", "https://arxiv.org/pdf/2410.07095v1"),
    ],
)
def test_a_withdrawal_is_found_wherever_the_arxiv_id_stands(outside, identifier, url):
    outside.paper("2410.07095", version=2, comment="An error in Table 2", pdf=False)
    cited(url, identifier=identifier)

    assert "arXiv ids checked: 1" in check()

    alert = SourceAlert.objects.open().get()
    assert (alert.kind, alert.link, str(alert.dated)) == (
        "retraction",
        "https://arxiv.org/abs/2410.07095v2",
        "2025-02-03",
    )
    assert "An error in Table 2" in alert.detail


@pytest.mark.parametrize(
    ("paper", "found"),
    [
        ({"version": 2, "comment": "This paper has been withdrawn by the authors"}, ["retraction"]),
        ({"version": 3, "comment": "The data were wrong", "withdrawn": True}, ["retraction"]),
        ({"version": 2, "comment": "12 pages. Supersedes the withdrawn arXiv:2401.00001"}, []),
        ({"comment": "Withdrawn from a workshop"}, []),
    ],
)
def test_a_withdrawal_is_told_from_a_revision(outside, paper, found):
    outside.paper("2410.07095", **paper)
    cited("", identifier="arXiv:2410.07095")

    assert "unchecked" not in check()
    assert desk() == found


def test_one_malformed_arxiv_id_keeps_no_other_from_being_checked(outside):
    outside.paper("2410.07095", version=2, pdf=False)
    for name in "2499.00001", "2410.07095":
        cited("", identifier=f"arXiv:{name}")

    assert "arXiv left 1 unchecked" in check()
    assert desk() == ["retraction"]
    assert min(outside.waits) > 1.5


def test_a_recorded_reply_of_arxiv_is_understood(outside, shared):
    [reply] = (shared / "data" / "arxiv-replies").glob("id_1605*")
    outside.pages["/arxiv/api"] = (200, json.loads(reply.read_text())["body"].encode())
    cited("", identifier="arXiv:1605.08386")

    assert "arXiv ids checked: 1, now on the desk: 0" in check()


def test_dismissing_a_concern_hides_no_later_notice(outside, editor):
    cited("", identifier="10.5555/a")
    partly = RETRACTION | {"type": "partial_retraction", "updated": {"date-parts": [[2024, 6, 1]]}}
    updates = []
    for update, kind in (CONCERN, "concern"), (partly, "retraction"), (RETRACTION, "retraction"):
        updates.append(update)
        outside.work("10.5555/a", **{"updated-by": updates})
        check()
        assert desk() == [kind]

        acts.dismiss_alert(alert=SourceAlert.objects.open().get(), by=editor)
        check()
        assert desk() == []


def test_a_report_stays_while_only_a_working_copy_cites_the_work(outside, editor):
    outside.work("10.5555/a", **{"updated-by": [RETRACTION]})
    record = factories.published(source=factories.source(url="", identifier="10.5555/a")).record
    check()

    acts.retract(record=record, by=editor, note="It is to be rewritten.")
    check()

    assert desk() == ["retraction"]


def test_a_copy_that_only_the_index_knows_is_offered(outside):
    outside.pages["/story"], outside.indexed[STORY] = (200,), "20240503101500"
    cited()

    check()

    assert SourceAlert.objects.open().get().link == f"https://web.archive.org/web/20240503101500/{STORY}"


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_third_parties_hear_only_of_what_is_published(outside, editor, options):
    outside.hosts |= dict.fromkeys(["doi.org", "arxiv.org", "web.archive.org"], outside.hosts["news.example"])
    memo = "http://news.example/memo?key=secret"
    factories.draft(source=factories.source(url=memo, archive_url=f"http://web.archive.org/web/2024/{memo}"))
    factories.submitted(source=factories.source(url="http://doi.org/10.5555/secret"))
    factories.draft(source=factories.source(url="http://arxiv.org/abs/2410.07095"))
    edited = cited(identifier="10.5555/public")
    edited.identifier, edited.url = "10.5555/secret-too", "http://news.example/next?key=secret"
    acts.save_source(source=edited, by=editor)

    assert "checked once published: 3." in check(*options)

    told = [request for request in outside.requests if "secret" in request or "2410" in request]
    assert sorted(told) == ["/memo?key=secret", "/next?key=secret"]
    assert "/crossref/works/10.5555/public" in outside.requests


LONG = "<p>" + "Words about work. " * 100


@pytest.mark.parametrize(
    ("page", "found"),
    [
        (f"<title>Page not found | The Daily</title>{LONG}", ["dead"]),
        (f"<title>The Daily - 404</title>{LONG}", ["dead"]),
        (f"<title>The Daily</title><h1>Oops! We couldn’t find <b>that</b> page.</h1>{LONG}", ["dead"]),
        (f"<h1>Error 404: Seite nicht gefunden</h1>{LONG}", ["dead"]),
        ("<nav>Home</nav><p>Sorry, the page you’re looking for doesn't exist. Try a search.</p>", ["dead"]),
        ("Not found", ["dead"]),
        (f"<title>Job losses not found in new study</title><h1>404 clerks go</h1>{LONG}<p>Page not found</p>", []),
        (f"<title>404 - why links rot | The Daily</title>{LONG}", []),
        ("<script>show('Page not found')</script><template><h1>Not found</h1></template>", []),
        ("<![bogus[ <h1", []),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_page_that_says_that_it_is_not_found_is_dead(outside, page, found):
    outside.pages["/story"] = (200, page.encode())
    cited(title="404: Why links rot")

    check()

    assert desk() == found


def test_no_real_article_is_taken_for_missing(outside, shared):
    for number, file in enumerate((shared / "data" / "articles").glob("*.html.gz")):
        outside.pages[f"/{number}/"] = (200, gzip.decompress(file.read_bytes()))
        factories.draft(source=factories.source(url=f"http://news.example/{number}/"))

    assert "Links checked: 61, DOIs checked: 0, dead links found: 0" in check()


@pytest.mark.parametrize(
    ("location", "found"),
    [
        ("/", ["dead"]),
        ("http://www.news.example/en-gb/?utm_source=old", ["dead"]),
        ("/index.html", ["dead"]),
        ("/2024/story", []),
        ("/?p=123", []),
        ("http://report.example/", []),
    ],
)
def test_a_link_that_falls_back_to_the_front_page_is_dead(outside, location, found):
    outside.hosts |= dict.fromkeys(["www.news.example", "report.example"], outside.hosts["news.example"])
    outside.pages = {"/story": (301, b"", location), "/": (200, b"<h1>Welcome</h1>")}
    cited()
    cited("http://news.example/")

    check()

    assert desk() == found


def test_a_site_that_sets_a_cookie_first_is_alive(outside):
    def publisher(request):
        seen = "seen=1" in request.headers.get("Cookie", "")
        request.reply(*(200,) if seen else (302, b"", request.path, {"Set-Cookie": "seen=1; Path=/"}))

    outside.pages["/"] = publisher
    factories.draft(source=factories.source(url=STORY))

    assert check("--dry-run").startswith("Dry run, nothing written. Links checked: 1")
