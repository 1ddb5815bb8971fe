"""When two references are one document, and when they only look it."""

from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from evidence import acts
from evidence.models import Source
from tests import factories
from tests.evidence.importers.test_import_sources import ris
from tests.files import run_import

BOOK = "https://example.org/book"
PAGE = "https://press.example/rev/article/doi/10.5555/rev/a1/799"


@pytest.fixture
def run(db, tmp_path):
    return partial(run_import, "import_sources", tmp_path / "export.txt")


def entry(kind="JOUR", **fields):
    return ris(fields).replace("GEN", kind)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (entry(TI="Drivers", UR=BOOK), entry(TI="Porters", UR=BOOK)),
        (entry(TI="Pay: part 1", UR=BOOK), entry(TI="Pay: part 2", UR=BOOK)),
        (entry("CASE", TI="Ash v Elm", SV="21-100"), entry("CASE", TI="Oak v Yew", SV="21-100")),
        (entry("CHAP", TI="Drivers", DO="10.5555/b"), entry("CHAP", TI="Porters", DO="10.5555/b")),
        (entry("CHAP", TI="Drivers", T2="Roads", DO="10.5555/b"), entry("BOOK", TI="Roads", DO="10.5555/b")),
        (entry(TI="Drivers", T2="Work", PY="2020"), entry(TI="Drivers", T2="Work", PY="2020", DO="10.5555/b")),
    ],
    ids=["address", "subtitle", "case", "chapters", "chapter-and-book", "doi-beside-none"],
)
def test_lookalikes_are_both_kept_once_and_flagged(run, one, other):
    printed = run(one + other)

    assert "Sources added: 2" in printed
    assert "is added as a document of its own" in printed
    assert run(other + one) == "Sources added: 0, already on file: 2.\n"


def test_one_doi_is_one_document_and_its_other_title_is_named(run):
    printed = run(entry(TI="Drivers", DO="10.5555/a") + entry(TI="Porters", DO="https://doi.org/10.5555/A?via=x"))

    assert Source.objects.get().title == "Drivers"
    assert "Entry 2: “Porters” is taken to be “Drivers”, which is on file." in printed


def test_details_that_the_source_on_file_lacks_are_named(run):
    printed = run(entry(TI="Drivers", UR=BOOK) + entry(TI="DRIVERS.", UR=BOOK, DO="10.5555/a"))

    assert Source.objects.get().identifier == ""
    assert "without this identifier (doi:10.5555/a)" in printed


def test_a_title_that_an_editor_has_mended_still_matches_its_file(run, editor):
    run(entry(TI="Untitled page", UR=BOOK))
    source = Source.objects.get()
    source.title = "Roads"
    acts.save_source(source=source, by=editor)

    assert "Sources added: 0" in run(entry(TI="Untitled page", UR=BOOK))


@pytest.mark.parametrize("order", [1, -1])
def test_a_publishers_link_invents_no_doi_and_makes_no_twin(run, order):
    for each in [entry(TI="Drivers", UR=PAGE), entry(TI="Drivers", DO="10.5555/rev/a1")][::order]:
        run(each)

    assert Source.objects.get().identifier_key == ("" if order == 1 else "doi:10.5555/rev/a1")


def test_a_link_under_a_journals_doi_is_not_the_journal(run):
    run(entry(TI="The Review", DO="10.5555/rev") + entry(TI="Drivers", UR=PAGE))

    assert Source.objects.count() == 2


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("other", [{"identifier": "10.5555/a"}, {"url": "https://press.example/doi/abs/10.5555/a"}])
def test_a_proposed_source_matches_under_any_title(db, other, order):
    one, two = [{"url": "https://press.example/doi/full/10.5555/a"}, other][::order]
    first = acts.add_source(source=Source(title="As remembered", **one))

    assert acts.add_source(source=Source(title="In other words", **two)) == first


def test_a_chapter_is_found_by_its_title_and_can_be_edited_but_not_into_its_sibling(run, editor):
    run(entry(TI="Drivers", UR=BOOK) + entry(TI="Porters", UR=BOOK))
    drivers, porters = Source.objects.order_by("pk")
    assert acts.add_source(source=Source(title="porters", url=BOOK)) == porters
    assert acts.add_source(source=Source(title="Another name", url=BOOK)) == drivers

    porters.title = "Porters and guards"
    acts.save_source(source=porters, by=editor)
    for name, value in ("title", "Drivers"), ("shared", False):
        porters.refresh_from_db()
        setattr(porters, name, value)
        with pytest.raises(ValidationError, match="already on file"):
            acts.save_source(source=porters, by=editor)


def test_the_database_holds_one_source_for_each_title_at_a_shared_address(db):
    factories.source(title="Drivers", url=BOOK, shared=True)

    with pytest.raises(IntegrityError):
        factories.source(title="drivers.", url=BOOK, shared=True)


def test_an_upgrade_forgets_guessed_keys_and_keeps_finding_their_sources(run):
    linked, plain = factories.source(title="Drivers", url=PAGE), factories.source(identifier="10.5555/b")
    twin = factories.source(identifier="10.5555/c")
    Source.objects.filter(pk=linked.pk).update(identifier_key="doi:10.5555/rev/a1/799")
    Source.objects.filter(pk=twin.pk).update(identifier="doi.org/10.5555/b?x=1", identifier_key="doi:10.5555/b?x=1")

    migration = import_module("evidence.migrations.0007_forget_guessed_dois")
    migration.make_keys_afresh(apps, SimpleNamespace(connection=connection))

    for source in Source.objects.all():
        assert (source.identifier_key, source.url_key, source.part_key) == source.unique_by()
    assert [source.shared for source in Source.objects.filter(pk__in=[plain.pk, twin.pk])] == [True, False]
    assert "Sources added: 0" in run(entry(TI="Drivers", DO="10.5555/rev/a1"))


def test_a_doi_that_an_earlier_import_invented_makes_no_twin(run):
    factories.source(title="Drivers", url=PAGE, identifier="doi:10.5555/rev/a1/799")

    assert "Sources added: 0" in run(entry(TI="Drivers", DO="10.5555/rev/a1") + entry(TI="Drivers", UR=PAGE))


entries = st.builds(
    entry,
    st.sampled_from(["JOUR", "CHAP", "CASE"]),
    TI=st.sampled_from(["Drivers", "drivers.", "Drivers: a survey", "Porters", "Roads"]),
    T2=st.sampled_from(["", "Roads"]),
    UR=st.sampled_from(["", BOOK, PAGE, "https://doi.org/10.5555/b"]),
    DO=st.sampled_from(["", "10.5555/b", "10.5555/rev/a1"]),
    SV=st.sampled_from(["", "21-100"]),
)


@settings(max_examples=60)
@given(st.lists(entries, min_size=2, max_size=7))
def test_any_library_imports_and_adds_nothing_the_second_time(run, library):
    with transaction.atomic():
        run("".join(library))

        assert "Sources added: 0," in run("".join(library))
        transaction.set_rollback(True)


def test_a_crowd_at_one_address_is_told_apart(run):
    library = "".join(entry(TI=f"Chapter {number}", UR=BOOK) for number in range(50))

    assert "Sources added: 50," in run(library)
    assert run(library) == "Sources added: 0, already on file: 50.\n"
