import csv
import io

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import example, given, settings
from hypothesis import strategies as st

from common.imports.files import InputFile
from evidence import acts
from evidence.importers.spreadsheets import csv_lines, export, import_records, read_records
from evidence.importers.spreadsheets.columns import CONTENT
from evidence.models import Edition, Record, Source
from tests import factories

pytestmark = pytest.mark.django_db


def exported(versions, **options):
    return "".join(csv_lines(versions, **options)).encode()


def rows(versions, **options):
    return list(csv.DictReader(io.StringIO(exported(versions, **options).decode("utf-8-sig"), newline="")))


def working_copies():
    return [{column: row[column] for column in CONTENT} for row in rows(Record.objects.order_by("slug"))]


def import_afresh(data):
    Record.objects.update(follows=None, relation="")
    Record.objects.all().delete()
    Source.objects.all().delete()
    import_records(read_records(InputFile("records.csv", data)), by=factories.author())


def test_a_public_row_carries_its_address_provenance_and_assessment():
    task = factories.task("Taping", of=factories.occupation("Packer"))
    edition = factories.published("Robots arrive", stage="capability", event_date="2024-03", tasks=[task])
    acts.add_notice(record=edition.record, by=factories.author(), note="A figure is in doubt.")
    factories.published("Robots leave", follows=edition.record, relation="reverses")

    first, second = rows(Edition.objects.live().order_by("pk"), site_url="https://volo.example/")

    assert first["url"] == "https://volo.example/records/robots-arrive/"
    assert (first["edition"], first["stage"], first["event_date"]) == ("1", "capability", "2024-03")
    assert (first["tasks"], first["bearings"]) == ("packer/taping", "automation")
    assert first["source_verified_by"] == first["interpreted_by"] == "Test model (model)"
    assert first["assessment"].startswith("No. Capability evidence cannot move a judgement")
    assert (first["notices"], first["later_records"]) == ("A figure is in doubt.", "robots-leave (reverses)")
    assert (second["relation"], second["earlier_record"]) == ("reverses", "robots-arrive")


def test_unpublished_words_reach_staff_and_never_readers():
    source = factories.source()
    edition = factories.published(source=source, follows=factories.draft("Marker one"), relation="updates")
    factories.edit(edition.record, means="Marker two", slug="marker-three")
    source.title = "Marker four"
    source.save()

    assert b"marker" not in exported(Edition.objects.live()).lower()
    assert exported(Record.objects.all()).lower().count(b"marker") == 6
    assert [row["status"] for row in rows(Record.objects.order_by("pk"))] == ["draft", "live"]


def test_the_file_opens_in_excel_with_its_formulas_inert():
    for headline in ("=1+1", "-20% staff", "@home", "+1"):
        factories.published(headline)

    assert exported(Edition.objects.none()).startswith(b"\xef\xbb\xbfslug,headline,")
    assert exported(Edition.objects.live()).count(b"\r\n") == 5
    assert {row["headline"] for row in rows(Edition.objects.live())} == {"'=1+1", "'-20% staff", "'@home", "'+1"}


@pytest.mark.parametrize("model", [Edition, Record])
def test_queries_grow_with_chunks_and_not_with_rows(model, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            exported(model.objects.all())
        return len(captured)

    factories.published("A", tasks=[factories.task()])
    for_one = queries()
    for headline in "CBED":
        factories.published(headline, tasks=[factories.task(), factories.task()])
    assert queries() == for_one

    monkeypatch.setattr(export, "CHUNK", 2)
    assert [row["headline"] for row in rows(model.objects.order_by("-headline"))] == list("EDCBA")


def test_several_citations_bearings_and_links_come_back():
    tasks = {factories.task(): "against", factories.task(): "mixed"}
    record = factories.draft("B", tasks=tasks, follows=factories.draft("A"), relation="contradicts")
    for title, read in ('The "second"; of three', "Page 1.\n\nPage 2."), ("=Third", ""):
        source = factories.source(title=title, identifier=title, published="2023-05", title_reconstructed=True)
        record.citations.create(source=source, tier="secondary", read=read)
    citations = ["source__title", "source__published", "source__url", "source__title_reconstructed", "tier", "read"]
    before = working_copies(), list(record.citations.values_list(*citations))

    import_afresh(exported(Record.objects.order_by("-slug")))

    record = Record.objects.get(slug="b")
    assert (working_copies(), list(record.citations.values_list(*citations))) == before
    assert {bearing.task: bearing.effect for bearing in record.bearings.all()} == tasks


line = st.text("'\"=+-@,;|\t\v aé字😀`\\", min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(max_examples=20)
@given(headline=line, paragraphs=st.lists(line, min_size=1, max_size=3))
@example(headline="=1+1", paragraphs=["'=1+1"])
@example(headline="Total", paragraphs=["éCLAIR"])
@example(headline="-20% staff", paragraphs=["'Tis so"])
def test_any_text_comes_back_unchanged(headline, paragraphs):
    with transaction.atomic():
        prose = "\n\n".join(paragraphs)
        factories.draft(headline, means=prose, source=factories.source(title=headline))

        import_afresh(exported(Record.objects.all()))

        # A control character is saved as a space, however the text arrives.
        assert Record.objects.values_list("headline", "means", "citations__source__title").get() == tuple(
            text.replace("\v", " ") for text in (headline, prose, headline)
        )
        transaction.set_rollback(True)
