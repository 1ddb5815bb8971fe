"""What is made of a link, a DOI, an arXiv id or a file: a document, or the reason why there is no copy."""

import plistlib
from email.message import EmailMessage

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from evidence.models import Source
from evidence.sources.copies import pdfs, walls
from evidence.sources.copies.documents import Metadata, NoCopyError
from evidence.sources.copies.fetching import fetch_document
from evidence.sources.copies.reading import read_upload
from tests.documents import FILLER, pdf, web_page

LINK = "http://news.example/story"
SCHOLARLY = (
    '<meta name="citation_title" content="Canaries"><meta name="citation_author" content="Doe, Jo">'
    '<meta name="citation_author" content="Al Roe"><meta name="citation_publication_date" content="2025/8">'
    '<meta name="citation_journal_title" content="Labour"><meta name="citation_doi" content="10.1000/x">'
    '<meta name="citation_pdf_url" content="/files/paper.pdf">'
)


def fetched(**fields):
    return fetch_document(Source(**{"title": "A study of work", **(fields or {"url": LINK})}))


def uploaded(data):
    return read_upload(SimpleUploadedFile("saved", data))


def reason(read, *arguments, **fields):
    with pytest.raises(NoCopyError) as refusal:
        read(*arguments, **fields)
    return refusal.value.reason


def test_a_page_gives_its_article_the_rest_and_what_it_says_of_itself(copying):
    head = (
        '<meta property="og:site_name" content="The Example"><meta name="author" content="Jo Doe">'
        '<meta property="article:published_time" content="2025-08-26T10:00:00Z"><script>var hidden = 99</script>'
    )
    table = "<table><tr><td><p>43</p></td><td>949</td></tr></table>"
    page = web_page(
        "Jobs fell 13% in 2024<sup><a href='#n'>2</a></sup>.<ul><li>5% left.</li></ul>", head=head, aside=table
    )
    copying.pages["/story"] = (200, page)
    document = fetched()
    article, rest = document.pages
    assert "Jobs fell 13% in 2024².\n• 5% left." in article.text
    assert rest == ("Home\n43 | 949\nExample Press", True)
    assert document.metadata == Metadata("A study of work", "The Example", "2025-08-26", ["Jo Doe"])
    assert (document.data, document.url, document.kind, document.is_abstract) == (page, LINK, "page", False)


def test_a_doi_gives_the_pdf_on_offer_or_else_only_the_abstract(copying):
    copying.pages["/doi/10.1000/x"] = (302, b"", LINK)
    copying.pages["/story"] = (200, b'<html><meta http-equiv="Refresh" content="0; url=/landing"></html>')
    copying.pages["/landing"] = (200, web_page("Sign in to read the full article.", head=SCHOLARLY))
    copying.pages["/files/"] = (200, pdf("Title\nRevised March 2026", "Employ-\nment fell 13%."))
    paper = fetched(identifier="doi:10.1000/x")
    assert [page.text for page in paper.pages] == ["Title\nRevised March 2026", "Employ-\nment fell 13%."]
    assert (paper.url, paper.version, paper.is_abstract) == ("http://news.example/files/paper.pdf", "March 2026", False)
    assert paper.metadata == Metadata("Canaries", "Labour", "2025-08", ["Doe, Jo", "Al Roe"], "doi:10.1000/x")

    for refusal in (403, b""), (200, b"<title>Sign in</title>"):
        copying.pages["/files/"] = refusal
        assert fetched(url="https://doi.org/10.1000/x").is_abstract

    copying.pages["/robots.txt"] = (200, b"User-agent: *\nDisallow: /")
    assert "robots.txt" in reason(fetched, identifier="10.1000/x")
    assert reason(fetched, identifier="10.1000/other") == "doi.org does not know its DOI"
    copying.pages["/doi/10.1000/x"] = (302, b"", f"{copying.url}/landing")
    assert reason(fetched, identifier="10.1000/x") == "it leads to a private address"


def test_an_arxiv_id_gives_the_latest_pdf_or_else_only_the_abstract(copying):
    copying.paper("2410.07095", version=3, abstract="It won 16.9% of them.")
    abstract = fetched(identifier="arXiv:2410.07095v1")
    assert (abstract.is_abstract, abstract.pages[0].text) == (True, "It won 16.9% of them.")
    copying.pages["/arxiv/pdf/2410.07095"] = (200, pdf("The paper."))
    paper = fetched(url="https://arxiv.org/abs/2410.07095")
    assert (paper.url, paper.version, paper.is_abstract) == ("https://arxiv.org/pdf/2410.07095v3", "v3", False)
    assert paper.metadata == Metadata("A paper", "arXiv", "2024-10-09", ["A. Author"], "arXiv:2410.07095")
    copying.pages["/arxiv/pdf/2410.07095"] = (200, pdf("arXiv:2410.07095v2 [cs.CL] 9 Oct 2024"))
    assert fetched(identifier="2410.07095").version == "v2"


def html(title, body):
    return (200, f"<html><head><title>{title}</title></head><body>{body}</body></html>".encode())


CONSENT = "<p>We and our partners use cookies to store and read information on your device, with your consent.</p>"
NO_COPY = {
    "sign-in": (html("Log in | Example", "<form>Email <input> Password <input type=password></form>"), walls.SIGN_IN),
    "sign-in, with the article’s title": (html("A study of work", "<p>Please sign in to go on.</p>"), walls.SIGN_IN),
    "sent to sign in": ((302, b"", "/account/login?next=story"), walls.SIGN_IN),
    "cookies": (html("Example", f"{CONSENT * 3}<button>Accept all</button>"), walls.COOKIES),
    "challenge": (html("Just a moment...", "<p>One moment.</p>"), walls.CHALLENGE),
    "paywall": ((200, web_page(aside="Subscribe now to continue reading.")), walls.PAYWALL),
    "scripts": (html("A study of work", "<a href=/>Home</a><div id=app></div><script>go()</script>"), walls.SHELL),
    "soft not found": (html("Example", "<h1>Page not found</h1>"), "its page says “Page not found”"),
    "not found": ((404, b""), "the site says that the page is not there (status 404)"),
    "empty": ((200, b""), "it has no text"),
    "picture": ((200, b"\x89PNG\r\n\x1a\n" + bytes(200)), "it is not a PDF, a web page or plain text"),
    "cut short": ((200, pdf("Text.")[:60]), "the PDF is damaged or cut short"),
    "stamped scan": (
        (200, pdf(FILLER, "Case 22 Page 2", "Case 22 Page 3", picture=True)),
        "the PDF is a scan or a picture, with no text in it",
    ),
    "too large": ((200, b"", None, {"Content-Length": "60000000"}), "it is larger than the limit of 50 MB"),
}


def test_what_is_not_the_document_gives_no_copy_and_the_reason(copying):
    copying.pages["/account/"] = html("Example", "<p>Welcome back to the Example.</p>")
    for name, (answer, expected) in NO_COPY.items():
        copying.pages["/story"] = answer
        assert (name, reason(fetched)) == (name, expected)


def test_a_banner_or_a_box_beside_a_short_article_is_no_wall(copying):
    beside = f"{CONSENT}<h2>Log in</h2><p>You must be logged in to comment.</p><input type=password><script></script>"
    for page in web_page("Jobs fell 13%.", title="Other", aside=beside), b"<p>Jobs fell 13%.</p>", b"Jobs fell 13%.":
        copying.pages["/story"] = (200, page)
        assert "Jobs fell 13%." in fetched().pages[0].text


def test_a_page_reads_the_same_however_it_was_saved(copying):
    page = web_page("Pay rose £3–4 an hour, the café’s owner said.")
    unlabelled = page.decode().replace('<meta charset="utf-8">', "")
    single_file = EmailMessage()
    single_file["From"] = "<Saved by Blink>"
    single_file.add_related(page, "text", "html", cte="quoted-printable")
    saved = [
        *(unlabelled.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        page.decode().replace("utf-8", "iso-8859-1").encode("cp1252"),
        single_file.as_bytes(),
        plistlib.dumps({"WebMainResource": {"WebResourceData": page}}, fmt=plistlib.FMT_BINARY),
    ]
    assert [uploaded(each).pages for each in saved] == [uploaded(page).pages] * len(saved)


def test_real_pdfs_are_read_in_a_child_process(shared):
    def read(name):
        return uploaded((shared / "data" / "pdfs" / f"{name}.pdf").read_bytes())

    assert len(read("pdflatex-4-pages").pages) == 4
    assert reason(read, "libreoffice-writer-password") == "the PDF needs a password"
    assert reason(read, "grayscale-image") == "the PDF is a scan or a picture, with no text in it"


def test_a_page_is_read_in_a_child_process():
    assert "Jobs fell 13%." in uploaded(web_page("Jobs fell 13%.")).pages[0].text


def test_a_pdfs_cells_are_told_from_a_number_whose_digits_are_grouped_by_spaces():
    assert pdfs.parse(pdf("Clerks\t400\t737\t43 949\nIn all 43 949 left.")).pages == [
        "Clerks 400 | 737 43 949\nIn all 43 949 left."
    ]
