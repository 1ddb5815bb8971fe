"""Beginning a record with its source, and the source's text beside the form."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from evidence.models import Copy, Edition, Record, Source
from tests import factories as make
from tests.documents import pdf, web_page
from tests.evidence.admin.pages import RECORDS, form_url
from tests.forms import Form, select, words

pytestmark = pytest.mark.usefixtures("db", "copying")
START, LINK = f"{RECORDS}start/", "http://news.example/story"
HEAD = (
    '<meta name="citation_author" content="Example, Ada"><meta name="citation_publisher" content="Example Press">'
    '<meta name="citation_date" content="2025/3/4">'
)
STORY = web_page("Software drafted 41% of letters for legal secretaries.", title="Letters", head=HEAD)


def start(client, file=None, **values):
    form = Form(client, START).fill(**{"plain": [], **values})
    form.data["file"] = [SimpleUploadedFile("a.pdf", file)] if file else []
    return form.press()


def text_url(source, query=""):
    return f"/admin/evidence/source/{source.pk}/beside/{query}"


def test_every_link_to_add_a_record_begins_with_its_source(editor_client):
    for page in "/admin/", RECORDS:
        links = select(editor_client.get(page), f"a.addlink[href^='{RECORDS}']")
        assert {link.attrs["href"] for link in links} == {START}


def test_a_link_gives_one_source_and_one_copy_however_often_it_is_sent(editor_client, copying):
    copying.pages["/story"] = (200, STORY)
    form = Form(editor_client, START).fill(link=f"Letters {LINK}")
    pages = [form.press(), form.press(), start(editor_client, link=f"{LINK}?utm_source=x")]

    source = Source.objects.get()
    assert (source.title, source.authors, source.url) == ("Letters", ["Ada Example"], LINK)
    assert (source.publisher, source.published) == ("Example Press", "2025-03-04")
    assert Copy.objects.get().is_fetched
    assert copying.requests.count("/story") == 1
    assert {page.redirect_chain[-1][0] for page in pages} == {f"{RECORDS}add/?source={source.pk}"}
    record = Form(editor_client, pages[-1])
    assert record["citations-0-source"] == str(source.pk)
    assert [record[f"citations-0-{name}"] for name in ("sign", "verified_by", "tier", "read")] == [""] * 4
    # The source is not dropped for being as the form began, and its text stays through the refusal.
    refused = record.fill(headline="Letters").press()
    assert "required" in words(refused, ".field-tier .errorlist")
    assert select(refused, "iframe")[0].attrs["src"] == text_url(source)


def test_a_doi_gives_the_details_and_the_editor_hands_in_what_could_not_be_fetched(editor_client, copying):
    copying.work("10.5555/a", title="A trial", author=[{"given": "Ada", "family": "Example"}])
    copying.pages["/article"] = (402,)
    start(editor_client, link="http://news.example/article/10.5555/a")
    source = Source.objects.get()
    form = Form(editor_client, text_url(source))

    assert (source.title, source.authors, source.identifier) == ("A trial", ["Ada Example"], "doi:10.5555/a")
    assert "No copy: the page is for subscribers" in words(form.response)
    assert "choose a file" in words(form.press(), ".errornote")
    assert "for subscribers" in words(form.press("_fetch"))
    assert copying.requests.count("/article/10.5555/a") == 2
    form = Form(editor_client, text_url(source))
    assert words(form.fill(text="It saved 26 minutes.").press(), "mark") == "26 minutes"


def test_a_link_that_gives_nothing_makes_no_source_until_it_has_a_title(editor_client, copying):
    copying.pages["/story"] = (403,)
    page = start(editor_client, link=LINK)

    assert "No copy: the site turns programs away" in words(page, "details[open] .errorlist")
    assert not Source.objects.exists()
    Form(editor_client, page).fill(title="Letters", text="It drafted 41% of them.").press()
    assert (Source.objects.get().url, Copy.objects.get().origin) == (LINK, "pasted")


def test_a_file_is_known_again_and_is_never_taken_for_another_of_its_title(editor_client):
    first, second = (pdf(text, info="/Title (Report)") for text in ("It rose 4%.", "It fell 9%."))
    for _ in range(2):
        start(editor_client, first)

    assert "Another file is on file as “Report”" in words(start(editor_client, second))
    page = start(editor_client, pdf("", picture=True))
    assert "scan" in words(page, ".errorlist")
    start(editor_client, pdf("Clerks at work\nIt rose 4%."))
    assert list(Copy.objects.values_list("source__title", "source__title_reconstructed")) == [
        ("Clerks at work", True),
        ("Report", False),
    ]


def test_a_link_pasted_into_the_records_own_form_is_copied_as_it_is_saved(editor_client, copying):
    copying.pages["/story"] = (200, STORY)
    row = {"citations-0-new_url": LINK, "citations-0-new_title": "Letters", "citations-0-tier": "primary"}
    page = Form(editor_client, f"{RECORDS}add/").fill(headline="Letters", **row).press("_continue")

    assert select(page, "iframe")[0].attrs["src"] == text_url(Copy.objects.get().source)
    assert Record.objects.get().version == 1


def test_a_mirror_is_not_kept_as_the_copy_of_the_source_on_file(editor_client, copying):
    source = make.source(url="http://news.example/own", identifier="10.5555/a")
    copying.pages["/story"] = (200, web_page("Altered.", head='<meta name="citation_doi" content="10.5555/a">'))
    copying.pages["/own"] = (200, STORY)

    start(editor_client, link=LINK)

    assert Copy.objects.values_list("source", "url").get() == (source.pk, source.url)


def test_words_find_a_source_on_file_and_bad_input_is_named(editor_client):
    source = make.source(title="Clerks at work")
    make.source(title="Clerks invented", is_proposed=True)

    assert [each.attrs["href"] for each in select(start(editor_client, link="clerks"), "#start li a")] == [
        f"{RECORDS}add/?source={source.pk}"
    ]
    for link, said in {
        "": "Paste a link",
        "a.pdf": "not a link",
        "http://[": "Enter an",
        "10.5555/no": "not know",
    }.items():
        assert said in words(start(editor_client, link=link), ".errorlist")
    assert Source.objects.count() == 2


def test_a_long_pdf_is_paged_and_searched_and_is_only_ever_text(editor_client):
    pages = [f"Chapter on <b>wards</b>.\nClerks saved {number + 500} hours." for number in range(1, 301)]
    make.copy(source := make.source(), pages=pages)

    def shown(query):
        page = editor_client.get(text_url(source, query))
        assert not select(page, "article b")
        return [(each.attrs["data-where"], each.text().strip()) for each in select(page, "[data-where]")]

    assert shown("?page=212")[1] == ("page 212 of the PDF", "Clerks saved 712 hours.")
    assert shown("?q=CLERK+712") == [("page 212 of the PDF", "Clerks saved 712 hours.")]
    assert shown("?page=x")[0] == ("page 1 of the PDF", "Chapter on <b>wards</b>.")
    assert len(shown("?q=clerks")) == 50


def test_a_long_page_comes_in_parts_with_its_paragraphs_counted(editor_client):
    make.copy(source := make.source(), "A heading\n" + f"{'Word ' * 200}ends.\n" * 30, rest="Clerks | 41%")

    def places(part):
        return [
            each.attrs["data-where"]
            for each in select(editor_client.get(text_url(source, f"?page={part}")), "[data-where]")
        ]

    assert places(1) + places(2) == ["the opening", *(f"paragraph {number}" for number in range(1, 31))]
    assert places(3) == ["outside the article’s main text"]


def test_a_saved_records_form_frames_its_copy_and_opens_only_the_folds_that_hold_something(editor_client):
    record = make.draft(source=(source := make.source()), region="Leinster", measures=["4%", {"value": "9%", "low": 0}])
    assert not select(editor_client.get(form_url(record)), "iframe")
    make.copy(source, "The marker.")
    page = editor_client.get(form_url(record))

    assert select(page, "iframe")[0].attrs["loading"] == "lazy"
    assert "The marker" not in page.text
    assert select(page, ".fold[open] .field-region")
    assert select(page, "#measures-1 .fold[open]")
    assert not select(page, ".fold[open] .field-design, #measures-0 .fold[open]")
    assert not select(editor_client.get(f"{RECORDS}add/"), ".fold[open]")
    assert select(make.signed_in(make.user("Staff")).get(form_url(record)), "iframe")


def test_with_no_scripts_a_whole_record_is_chosen_from_lists_and_submitted(editor_client, copying, vocabulary):
    task = make.task("Typing", of=make.occupation("Legal secretary"))
    make.task("Stowing", of=make.occupation("Packer"))
    copying.pages["/story"] = (200, STORY)
    form = Form(editor_client, start(editor_client, link=LINK, plain="1"))

    assert words(form.response, "#id_occupations option") == "Legal secretary Packer"
    assert words(form.response, "#id_bearings-0-task option[value]:not([value=''])") == str(task)
    form.fill(headline="Letters", stage=make.stage().pk, event_date="2025", occupations=task.occupation_id)
    form.fill(technology=select(form.response, "#id_technology option")[1].attrs["value"])
    form.fill(**dict.fromkeys(["applies", "means", "not_shown", "to_check", "citations-0-read"], "Some words."))
    form.fill(**{"citations-0-tier": "primary", "citations-0-sign": "on"})
    form.fill(**{"bearings-0-task": task.pk, "bearings-0-effect": "automation"})
    form.fill(**{"measures-1-value": "41%", "measures-1-of": "of letters", "measures-1-where": "paragraph 1"})
    assert form["measures-TOTAL_FORMS"] == "2"
    form.press("_submit")

    assert Edition.objects.get().measures.get().value == "41%"
    saved = Form(editor_client, form_url(Record.objects.get()))
    assert "was changed successfully" in words(saved.press())
    assert Record.objects.get().version == 1
