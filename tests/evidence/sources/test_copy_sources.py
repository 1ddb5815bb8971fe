"""`copy_sources`, and the desk's item when a source changes (rule 18)."""

import io
from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from evidence import acts
from evidence.models import Copy, CopyAttempt, SourceAlert, SourceChange
from tests import factories as make
from tests.documents import pdf, web_page
from tests.evidence.admin.pages import form_url
from tests.forms import Form, words

pytestmark = pytest.mark.django_db
SAID = "Employment of young workers fell {}% in exposed jobs. Some 13% of the firms were banks."
MEASURE = {"value": "13%", "of": "fall in employment of young workers"}


def run(*options):
    call_command("copy_sources", *options, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def rows():
    return [list(model.objects.values()) for model in (Copy, CopyAttempt, SourceAlert, SourceChange)]


def on_desk():
    return [alert.detail for alert in SourceAlert.objects.open()]


def cited(path, **options):
    source = make.source(title=path, url=f"http://news.example/{path}")
    make.draft(source=source, **options)
    return source


def test_each_cited_source_is_copied_once_whatever_the_others_do(copying):
    copying.pages |= {"/page": (200, web_page("One.")), "/paper": (200, pdf("Two.")), "/down": (500, b"")}
    page, paper, _, _ = map(cited, ["page", "paper", "down", "gone"])
    make.source(url="http://news.example/page?uncited")
    make.copy(cited("uploaded"), "Three.", origin="uploaded")

    before = rows()
    assert "Dry run, nothing written. Copies made: 2," in run("--dry-run")
    assert rows() == before
    printed = run()
    assert "No copy: gone (the site says that the page is not there (status 404))" in printed
    assert printed.endswith("Copies made: 2, unchanged: 0, no copy: 2, changed sources put on the desk: 0.\n")
    assert {copy.source for copy in Copy.objects.fetched()} == {page, paper}
    before = rows()
    assert "Copies made: 0, unchanged: 0, no copy: 2" in run()
    assert rows() == before

    def asked_after(days):
        copying.requests.clear()
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            run("--due")
        return set(copying.requests) - {"/robots.txt"}

    assert [asked_after(days) for days in (0, 0, 1)] == [{"/uploaded"}, set(), {"/down"}]
    assert asked_after(30) == {"/page", "/paper", "/down", "/gone", "/uploaded"}


def test_a_changed_figure_is_put_on_the_desk_once_and_a_changed_menu_never(copying, editor_client):
    def refreshed(figure, **around):
        copying.pages["/story"] = (200, web_page(SAID.format(figure), **around))
        run("--refresh")
        return Copy.objects.count(), on_desk()

    make.published(source=make.source(url="http://news.example/story"), measures=[MEASURE])
    assert refreshed(13) == refreshed(13, menu="3 May", aside="Save 40%") == (1, [])
    assert refreshed(16) == refreshed(16) == (2, ["The source now gives 16% in place of 13%."])
    call_command("check_sources", stdout=io.StringIO())

    address = f"/admin/evidence/sourcealert/{SourceAlert.objects.get().pk}/change/"
    stale = Form(editor_client, address)
    assert words(stale.response, "mark") == "13% 16%"
    assert refreshed(17) == (3, ["The source now gives 17% in place of 13%."])
    assert "It has just changed" in words(stale.press("_dismiss"), ".errornote")
    Form(editor_client, address).press("_dismiss")
    assert refreshed(17, title="A new heading")[1] == []
    assert refreshed(19)[1] == ["The source now gives 19% in place of 13%."]

    copying.pages["/story"] = (200, b"<title>Sign in</title><p>Please sign in to go on.</p>")
    assert "no copy: 1" in run("--refresh")
    assert refreshed(13)[1] == []


def test_a_figure_in_a_table_outside_the_article_is_followed():
    source = make.source()
    make.copy(source, "An article.", rest="Home\nNurses | 13%")
    make.published(source=source, measures=["13%"])
    make.copy(source, "An article.", rest="News\nNurses | 16%")
    assert on_desk() == ["The source now gives 16% in place of 13%."]


def test_a_first_copy_that_lacks_a_figure_leads_to_a_correction(editor_client):
    source = make.source()
    record = make.published(source=source, measures=[{**MEASURE, "quote": "young workers fell 13%"}]).record
    make.draft(source=source, measures=["99%"])
    make.copy(source, SAID.format(16))
    address = f"/admin/evidence/sourcealert/{SourceAlert.objects.open().get().pk}/change/"
    assert "Start a" not in make.signed_in(make.user("Staff")).get(address).text

    for kind in "correction", "update":
        landed = Form(editor_client, address, "form.revising").press("_start", kind)
    record.refresh_from_db()
    assert landed.redirect_chain == [(form_url(record), 302)]
    assert (record.next_kind, record.next_note) == ("correction", "The source now gives 16% in place of 13%.")
    make.revised(record, kind="typo", headline="Respelt")
    assert len(on_desk()) == 1
    record.measures.update(value="16%", quote="")
    make.revised(record)
    assert on_desk() == []
    assert "This no longer holds" in editor_client.get(address).text


def test_a_new_version_stays_on_the_desk_until_its_records_are_revised():
    source = make.source(identifier="arXiv:2410.07095v1")
    record = make.published(source=source, measures=[MEASURE]).record
    make.copy(source, pages=[SAID.format(13)], version="v2")
    make.revised(record, kind="typo", headline="Respelt")
    assert on_desk() == ["The paper has a new version: v2."]
    make.revised(record, kind="update", headline="Read again")
    make.copy(source, pages=[SAID.format(13)], version="v2")
    assert on_desk() == []
    make.copy(source, pages=[SAID.format(13)], version="v3")
    acts.dismiss_alert(alert=SourceAlert.objects.open().get(), by=make.person())
    make.copy(source, pages=[SAID.format(13), "An appendix."], version="v3")
    assert on_desk() == []


@pytest.mark.parametrize("part", [{"is_abstract": True}, {"origin": "pasted"}])
def test_a_part_beside_the_whole_paper_counts_only_where_it_gives_another_figure(part):
    source = make.source()
    make.copy(source, pages=[SAID.format(13)], origin="uploaded")
    make.published(source=source, measures=[MEASURE])
    make.copy(source, "We study the young.", **part)
    assert on_desk() == []
    make.copy(source, SAID.format(16), **part)
    assert on_desk() == ["The source now gives 16% in place of 13%."]
