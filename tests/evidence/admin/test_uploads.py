import random

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse_lazy

from evidence.models import Record, Source
from tests import factories
from tests.files import workbook

RECORDS, SOURCES = reverse_lazy("admin:evidence_record_import"), reverse_lazy("admin:evidence_source_import")
pytestmark = pytest.mark.usefixtures("vocabulary")


def upload(client, url, content, **fields):
    data = content.encode() if isinstance(content, str) else content
    return client.post(url, {"file": SimpleUploadedFile("my export.txt", data), **fields})


def confirmation(preview):
    form = BeautifulSoup(preview.text, "html.parser").find("button", string="Import").find_parent("form")
    return {field["name"]: field.get("value", "") for field in form.select("[name]")}


def test_records_are_previewed_then_imported_by_their_uploader(editor_client, editor):
    content = workbook([["headline", "event_date"], ["<b>Robots</b> arrive", "03/04/2025"]])

    preview = upload(editor_client, RECORDS, content, day_first="False")
    assert "&lt;b&gt;Robots&lt;/b&gt; arrive" in preview.text
    assert "4 March 2025" in preview.text
    assert not Record.objects.exists()

    # Another session shares nothing with the first but the page, as another node would.
    done = factories.signed_in(editor.user).post(RECORDS, confirmation(preview), follow=True)
    assert "Drafts added: 1" in done.text
    assert Record.objects.values_list("event_date", "writers").get() == ("2025-03-04", editor.pk)


def test_confirming_twice_adds_each_source_once(editor_client):
    preview = upload(editor_client, SOURCES, "@book{a, title={A book}}")
    assert not Source.objects.exists()

    for _ in range(2):
        editor_client.post(SOURCES, confirmation(preview))

    assert Source.objects.get().title == "A book"


def test_nothing_is_imported_without_its_own_preview(editor_client):
    fields = confirmation(upload(editor_client, RECORDS, "headline\nA\n"))

    assert "Nothing is saved yet" in upload(editor_client, RECORDS, "headline\nB\n", **fields).text
    assert "Choose a file" in editor_client.post(RECORDS, {**fields, "previewed": fields["previewed"][1:]}).text
    assert not Record.objects.exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("headline,stage\nA,pilot\nB,pilto\n", "Row 3, column stage: “pilto” is not a known stage"),
        ("", "The submitted file is empty"),
        ("headline\n" + "A\n" * 501, "limited to 500 rows"),
        (b"a" * (10 * 1024 * 1024 + 1), "limited to 10 MB"),
        (random.Random(1).randbytes(1_600_000), "limited to 1.5 MB once compressed"),
        (random.Random(1).randbytes(5000), "cannot be read as text"),
    ],
    ids=["cell", "empty", "rows", "size", "compressed", "binary"],
)
def test_a_bad_upload_is_refused_with_its_cause(editor_client, content, message):
    page = upload(editor_client, RECORDS, content)

    assert message in page.text
    assert "_confirm" not in page.text


@pytest.mark.parametrize("url", [RECORDS, SOURCES])
@pytest.mark.parametrize(("role", "status"), [("Staff", 403), ("Contributor", 200)])
def test_uploading_needs_the_right_to_add(url, role, status):
    client = factories.signed_in(factories.user(role))

    assert client.get(url).status_code == upload(client, url, "headline,title\nA,A\n").status_code == status


@pytest.mark.parametrize(("url", "model", "column"), [(RECORDS, Record, "source_tier"), (SOURCES, Source, "DOI")])
def test_the_page_lists_the_columns_and_its_template_imports_once_filled_in(editor_client, url, model, column):
    assert f"<code>{column}</code>" in editor_client.get(url).text
    template = editor_client.get(url, {"template": ""}).content

    preview = upload(editor_client, url, template + "Café robots\r\n".encode())
    editor_client.post(url, confirmation(preview))

    assert "is not read" not in preview.text
    assert str(model.objects.get()) == "Café robots"


def test_the_preview_shows_each_rows_source(editor_client):
    factories.source(title="The old report", url="https://example.org/old")

    page = upload(editor_client, RECORDS, "headline,source,url\nA,A new report,example.org/new\nB,,example.org/old\n")

    assert "Source: A new report, https://example.org/new, secondary; new" in page.text
    assert "Source: The old report (Example Press), https://example.org/old, secondary; already on file" in page.text


def test_garbage_is_refused_and_a_chosen_encoding_is_carried_to_the_import(editor_client):
    content = "headline\nRésumé screening\n".encode("mac-roman")
    refusal = upload(editor_client, RECORDS, content).text
    assert "As mac-roman it reads “Résumé screening”. Save it as UTF-8, or name its encoding under" in refusal
    assert "_confirm" not in refusal

    editor_client.post(RECORDS, confirmation(upload(editor_client, RECORDS, content, encoding="mac-roman")))

    assert Record.objects.get().headline == "Résumé screening"
