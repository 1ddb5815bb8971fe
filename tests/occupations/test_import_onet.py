import shutil

import openpyxl
import pytest
from django.core.management import CommandError

from occupations.catalogue.queries import releases
from occupations.models import Entry, EntryTitle, Occupation, RelatedEntry, Statement
from tests import factories
from tests.occupations.releases import (
    CLOCKS,
    CODE,
    KITES,
    LAMPS,
    STUNT_KITES,
    TABLES,
    page_of,
    reworded,
    run,
    write_csv,
    write_release,
    writes,
)

pytestmark = pytest.mark.django_db


def test_it_loads_entries_statements_titles_and_relations(import_release):
    output = import_release()

    kites = page_of(KITES)
    assert (kites.title, kites.slug, kites.group, kites.onet_code.code) == ("Kite Makers", "kite-makers", "51", KITES)
    assert list(kites.slugs.values_list("slug", flat=True)) == ["kite-makers"]
    assert list(Statement.objects.filter(id__in=[2, 4]).values_list("text", "kind")) == [
        ('Tie the "bridle" lines.', "core"),
        ("Trim wicks.", ""),
    ]
    assert set(EntryTitle.objects.values_list("title", "short_title", "reported")) == {
        ("Kitewright", "", False),
        ("Gas Lamp Attendant (GLA)", "GLA", False),
        ("Kite Builder", "", True),
    }
    assert [each.other.code for each in RelatedEntry.objects.all()] == [STUNT_KITES, LAMPS]
    assert "Occupations: 4, occupations added: 4" in output.splitlines()[-1]
    assert not Occupation.objects.assessed().exists()


def test_a_second_run_writes_nothing(tmp_path):
    folder = write_release(tmp_path)
    assert writes("import_onet", folder)
    assert writes("import_onet", folder) == []


def test_a_dry_run_counts_and_keeps_nothing(tmp_path):
    assert "statements added: 5" in run("import_onet", write_release(tmp_path), "--dry-run")
    assert not Occupation.objects.exists()


@pytest.mark.parametrize("form", ["zip", "outer folder", "csv", "excel", "old names"])
def test_every_form_of_a_release_says_the_same(catalogue, tmp_path, form):
    location = folder = write_release(tmp_path / "download" / "db_30_3_text", version=None)
    if form == "zip":
        (folder / "._Occupation Data.txt").write_bytes(b"\0\5\26\7")
        location = shutil.make_archive(tmp_path / "onet", "zip", folder.parent)
    elif form == "outer folder":
        location = folder.parent
    elif form == "old names":
        titles = reworded("Job Titles", "Job Title", "Alternate Title")["Job Titles"]
        write_release(folder, {"Job Titles": None, "Alternate Titles": titles})
    else:
        for name, rows in TABLES.items():
            (folder / f"{name}.txt").unlink()
            if form == "csv":
                write_csv(folder / f"{name.lower().replace(' ', '_')}.csv", [row[::-1] for row in rows])
                continue
            workbook = openpyxl.Workbook()
            for row in rows:
                workbook.active.append([None if cell == "n/a" else cell for cell in row])
            workbook.save(folder / f"{name}.xlsx")

    assert "There is no" not in run("import_onet", location, "--dry-run")
    assert writes("import_onet", location) == []


def test_an_absent_file_changes_nothing_and_keeps_its_credit(catalogue, import_release):
    output = import_release(dict.fromkeys(list(TABLES)[1:]), version="31.0")

    assert "There is no Task Statements file" in output
    assert (Statement.objects.current().count(), EntryTitle.objects.count(), RelatedEntry.objects.count()) == (5, 3, 2)
    assert releases() == ["30.3", "31.0"]


def test_a_release_that_names_no_version_loads(import_release):
    import_release(version=None)
    assert (Entry.objects.count(), releases()) == (4, [""])


def test_an_upgrade_touches_no_editors_wording_link_or_judgement(catalogue, import_release):
    task = factories.task("Making the kite", of=page_of(KITES))
    task.statements.set([1, 2])
    judgement = factories.judgement(task)
    header, _cut, _tie, *rest = TABLES["Task Statements"]
    upgrade = [header, [KITES, 2, "Tie bridles.", "Core"], [KITES, 9, "Fly each kite.", "Core"], *rest]

    output = import_release({"Task Statements": upgrade}, version="31.0")

    assert "statements added: 1, statements retired: 1, statements reworded: 1" in output
    assert {(each.id, each.retired) for each in task.statements.all()} == {(1, True), (2, False)}
    assert (page_of(KITES).tasks.get().title, task.judgements.get()) == ("Making the kite", judgement)
    assert "statements added: 1, statements retired: 1" in import_release()
    assert not Statement.objects.get(id=1).retired


def test_new_wording_reaches_a_page_that_no_editor_has_reworded(catalogue, import_release):
    page_of(KITES).save()

    output = import_release(reworded("Occupation Data", "Kite Makers", "Kite Builders"))

    kites = page_of(KITES)
    assert "occupations reworded: 1" in output
    assert (kites.title, kites.slug, kites.history.last().title) == ("Kite Builders", "kite-makers", "Kite Makers")


def test_an_editors_wording_stays_even_after_a_release_happens_to_match_it(catalogue, import_release):
    kites = page_of(KITES)
    kites.title = "Kite Builders"
    kites.save()

    for title in ("Kite Builders", "Kite Assemblers"):
        import_release(reworded("Occupation Data", "Kite Makers", title))

    assert page_of(KITES).title == "Kite Builders"


def test_a_dropped_occupation_keeps_its_page_and_its_rows_are_listed(catalogue, import_release):
    output = import_release({"Occupation Data": [row for row in TABLES["Occupation Data"] if row[0] != LAMPS]})

    assert Entry.objects.get(retired=True).occupation.slug == "lamplighters"
    assert f"{LAMPS} is not in Occupation Data. Rows of Task Statements left out for it: 2." in output
    assert "rows left out: 4" in output


def test_an_exact_code_takes_the_entry_and_a_nearest_one_stays_apart(import_release):
    exact, nearest = factories.occupation("Kite Makers", summary="Ours."), factories.occupation("Lamplighters")
    exact.codes.create(code=KITES, fit="exact")
    nearest.codes.create(code=LAMPS, fit="nearest")

    import_release()
    import_release(reworded("Occupation Data", "Kite Makers", "Kite Builders"))

    assert (page_of(KITES), page_of(KITES).title, page_of(KITES).summary) == (exact, "Kite Makers", "Ours.")
    assert (page_of(LAMPS).slug, nearest.slug, Occupation.objects.count()) == ("lamplighters-2", "lamplighters", 5)


def test_it_never_takes_an_address_that_an_occupation_once_had(import_release):
    renamed = factories.occupation("Kite makers")
    renamed.slug = "kitewright"
    renamed.save()
    import_release()
    assert page_of(KITES).slug == "kite-makers-2"


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (reworded("Occupation Data", CLOCKS, "Nov-11"), "Row 5 of Occupation Data.txt: “Nov-11” .* Excel"),
        (reworded("Occupation Data", CLOCKS, KITES), f"Row 5 .*{KITES} is on an earlier row"),
        (reworded("Occupation Data", "Lamplighters", ""), "Row 4 .*“Title” is empty"),
        (reworded("Occupation Data", "Lamplighters", "x" * 201), "Row 4 .*longer than 200"),
        (reworded("Task Statements", 4, "9" * 30), "Row 5 of Task Statements.txt: .* not a task ID"),
        (reworded("Task Statements", "Supplemental", "Extra"), "Row 4 .*“Extra” is neither"),
        (reworded("Task Statements", "Task ID", "Number"), "lacks “Task ID”"),
        (reworded("Related Occupations", 2, "-1"), "Row 2 .*index"),
        ({"Task Statements": TABLES["Task Statements"][:1]}, "a header and no rows"),
        ({"Occupation Data": None}, "has no Occupation Data file"),
        ({"Alternate Titles": [[CODE, "Alternate Title"]]}, "has Job Titles twice"),
    ],
)
def test_a_bad_release_is_refused_whole(import_release, tables, message):
    with pytest.raises(CommandError, match=message):
        import_release(tables)
    assert not Occupation.objects.exists()


def test_a_release_with_the_codes_of_2010_is_refused(import_release):
    with pytest.raises(CommandError, match="older occupation codes"):
        import_release(version="24.3")


def test_older_codes_are_refused_even_where_no_release_is_named(catalogue, import_release):
    older = {"Occupation Data": [[CODE, "Title", "Description"], ["15-1131.00", "Programmers", "Write programs."]]}

    with pytest.raises(CommandError, match=r"older occupation codes.*15-1131\.00"):
        import_release(older, version=None)
    assert not Entry.objects.filter(retired=True).exists()
