"""Making and reading copies in the admin."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from evidence.models import Copy, Source, SourceAlert
from tests import factories as make
from tests.documents import pdf, web_page
from tests.forms import Form, select, words

pytestmark = pytest.mark.django_db
SOURCES = "/admin/evidence/source/"
COPIES_OF = "/admin/evidence/copy/of-source/"


def test_adding_a_source_by_its_link_makes_its_copy_or_says_why_not(copying, editor_client):
    copying.pages |= {"/story": (200, web_page("Jobs fell 13%.")), "/walled": (403, b"")}
    form = Form(editor_client, f"{SOURCES}add/").fill(url="http://news.example/story")
    assert select(form.press(), ".errorlist")
    assert copying.requests == []
    assert words(form.fill(title="A story").press(), ".messagelist").count("A copy of “A story” was kept.") == 1
    form.press()
    source = Source.objects.get()
    assert (source.copies.count(), copying.requests.count("/story")) == (1, 1)

    moved = Form(editor_client, f"{SOURCES}{source.pk}/change/").fill(url="http://news.example/walled")
    assert "No copy: the site turns programs away (status 403)." in words(moved.press("_continue"), ".panel")
    copying.pages["/walled"] = (200, pdf("Open now."))
    for said in "was kept", "no new one was kept":
        fetched = Form(editor_client, f"{COPIES_OF}{source.pk}/", "form[action$=fetch]").press("_fetch")
        assert said in words(fetched, ".messagelist")
    assert [copy.kind for copy in source.copies.current()] == ["pdf"]


def test_an_upload_or_pasted_text_is_kept_and_a_wrong_one_deleted(copying, editor_client):
    source = make.source()
    make.published(source=source, measures=["13%"])
    contributor, address = make.signed_in(make.user("Contributor")), f"{COPIES_OF}{source.pk}/"

    def give(data=None, **fields):
        form = Form(contributor, address).fill(**fields)
        form.data["file"] = [SimpleUploadedFile("report.pdf", data)] if data else []
        return form.press()

    assert "Either choose a file or paste text." in words(give(), ".errornote")
    assert "No copy: the PDF is a scan" in words(give(pdf("", picture=True)), ".errorlist")
    give(text="Jobs fell\r\n13%.")
    large = pdf("The wrong report.") + bytes(11 * 2**20)
    give(large)
    upload, pasted = Copy.objects.all()
    assert (pasted.origin, pasted.pages.get().text, upload.size) == ("pasted", "Jobs fell\n13%.", len(large))
    assert SourceAlert.objects.open().count() == 1

    deleted = Form(editor_client, f"/admin/evidence/copy/{upload.pk}/delete/").press("post", "yes")
    assert (deleted.redirect_chain, SourceAlert.objects.open().count()) == ([(address, 302)], 0)
    assert editor_client.get(f"/admin/evidence/copy/{make.copy(source, 'Fetched.').pk}/delete/").status_code == 403


def test_staff_get_text_or_a_download_and_never_the_page_itself(client):
    staff, hostile = make.signed_in(make.user("Staff")), "<script>alert(1)</script>"
    address = f"/admin/evidence/copy/{make.copy(make.source(), hostile).pk}"
    assert words(staff.get(f"{address}/change/"), ".copy-text") == hostile
    download = staff.get(f"{address}/download/")
    assert (download.getvalue(), download["Content-Type"]) == (hostile.encode(), "application/octet-stream")
    assert download["Content-Disposition"].startswith("attachment;")
    assert download["Content-Disposition"].endswith('.html.txt"')
    assert download["Content-Security-Policy"].startswith("sandbox")
    assert client.get(f"{address}/download/").url.startswith("/admin/login/")

    report = f"/admin/evidence/copy/{make.copy(make.source(), pages=[f'p{n}' for n in range(1, 26)]).pk}/change/"
    shown = [words(staff.get(report, {"page": page}), ".copy-text").split() for page in ("x", 23, 99)]
    assert (len(shown[0]), shown[1:]) == (10, [["p23", "p24", "p25"], ["p25"]])
