import pytest
from selectolax.lexbor import LexborHTMLParser

from common.db.freshness import current_token
from tests import factories as make
from tests.forms import Form, select, words
from tests.volo.website.builders import published_page
from volo.website.markdown import to_html
from volo.website.models import PageVersion, StandingPage

pytestmark = pytest.mark.django_db

LIST = "/admin/website/standingpage/"


@pytest.fixture
def desk():
    return make.signed_in(make.user("Editor"))


def draft_of(desk, page):
    return Form(desk, f"{LIST}{page.pk}/change/")


def publish(form):
    return Form(form.client, form.press("_preview")).press()


def footer(client):
    return [link.attrs["href"] for link in select(client.get("/method/"), "footer a[href^='/about/']")]


def test_a_page_is_private_until_published_and_so_is_each_edit(desk, client):
    assert "Funding" in words(desk.get(LIST), ".panel")
    form, token = Form(desk, f"{LIST}add/?kind=funding"), current_token()
    assert ("Who pays for it?" in words(form.response), form["title"], form["text"]) == (True, "Funding", "")

    assert "no text yet" in words(form.press("_preview"))
    page = StandingPage.objects.get()
    review = Form(desk, draft_of(desk, page).fill(text="A **grant** pays.").press("_preview"))
    assert words(desk.get(f"{LIST}{page.pk}/preview/"), ".written strong") == "grant"
    assert [client.get(each).status_code for each in ("/about/", "/about/funding/")] == [404, 404]
    assert (current_token(), footer(client)) == (token, [])

    assert "Published at /about/funding/" in words(review.press(), ".messagelist")
    review.press()
    assert PageVersion.objects.count() == 1
    assert footer(client) == ["/about/funding/"]
    assert "/about/funding/" in client.get("/sitemap-pages.xml").text
    assert words(client.get("/about/"), "main nav a") == "Funding"

    assert "readers do not see yet" in words(draft_of(desk, page).fill(text="A loan pays.").press("_continue"))
    assert words(client.get("/about/funding/"), ".written") == "A grant pays."
    history = desk.get(f"{LIST}{page.pk}/history/")
    assert words(history, "td strong") == "Saved the draft Published Saved the draft Saved the draft"
    assert select(history, "ins")[0].text() == " loan"

    Form(desk, f"{LIST}{page.pk}/take-down/").press()
    assert (client.get("/about/funding/").status_code, footer(client)) == (404, [])
    assert desk.get(f"{LIST}{page.pk}/delete/").status_code == 403


def test_only_what_was_previewed_is_published(desk, client):
    page = published_page("Jobs", "First.")
    review = Form(desk, draft_of(desk, page).fill(text="Second.").press("_preview"))
    draft_of(make.signed_in(make.user("Editor")), page).fill(text="Unread.").press()

    assert "has just changed" in words(review.press())
    assert words(client.get("/about/jobs/"), ".written") == "First."


def test_old_addresses_lead_on_and_no_other_page_takes_them(desk, client):
    page = published_page("A")
    for slug in "bac":
        publish(draft_of(desk, page).fill(slug=slug))

    assert [client.get(f"/about/{slug}/").get("Location") for slug in "abc"] == ["/about/c/", "/about/c/", None]
    for slug in "a", "about":
        assert "another page’s" in words(Form(desk, f"{LIST}add/").fill(title="Other", slug=slug).press())
    assert published_page("B").slug == "b-2"


def test_about_and_the_introduction_have_their_own_places(desk, client):
    published_page("Advertising")
    late = Form(desk, f"{LIST}add/?kind=about").fill(text="Again.")
    for kind in "about", "method":
        publish(Form(desk, f"{LIST}add/?kind={kind}").fill(text=f"# Our {kind}"))

    assert "begun already" in words(late.press())
    assert words(client.get("/about/"), ".written h2") == "Our about"
    assert words(client.get("/method/"), "#introduction h3") == "Our method"
    assert footer(client) == ["/about/", "/about/advertising/"]
    assert [client.get(f"/about/{slug}/")["Location"] for slug in ("about", "method")] == ["/about/", "/method/"]


def test_a_page_that_is_simply_called_about_is_that_page(desk, client):
    for text in "First.", "Second.":
        publish(Form(desk, f"{LIST}add/").fill(title="About", text=text))

    assert [words(client.get(each), ".written") for each in ("/about/", "/about/about-2/")] == ["First.", "Second."]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <a href='/'>a</a>",
        "[a](javascript:alert(1)) [b](JaVa&#x53;cript:alert(1)) <javascript:alert(1)> [c](file:///etc)",
        "[a]\n\n[a]: data:image/png;base64,AAAA",
        "![<b>a</b>](https://other.example/pixel.png) ![b](/logo.png)",
        "| a |\n| -: |\n| b |",
    ],
)
def test_markdown_runs_nothing_and_loads_nothing(text):
    elements = LexborHTMLParser(to_html(text)).css("body *")

    assert {each.tag for each in elements} <= {"p", "table", "thead", "tbody", "tr", "th", "td"}
    assert all(each.attributes == ({"tabindex": "0"} if each.tag == "table" else {}) for each in elements)


def test_markdown_keeps_ordinary_links():
    html = to_html('[a](https://example.org/?a=1&b=2 "x\\" onclick=\\"y") [b](/changes/) <desk@example.org>')

    assert [each.attributes for each in LexborHTMLParser(html).css("a")] == [
        {"href": "https://example.org/?a=1&b=2", "title": 'x" onclick="y'},
        {"href": "/changes/"},
        {"href": "mailto:desk@example.org"},
    ]
