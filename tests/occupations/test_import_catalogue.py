import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError

from occupations.catalogue.classifications import classifications_of
from occupations.catalogue.queries import releases
from occupations.figures.queries import figures_for
from occupations.models import Activity, Concept, ConceptLabel, Dataset, Entry, StatementActivity
from tests import factories
from tests.occupations.figure_files import PAY
from tests.occupations.releases import CLOCKS, CODE, KITES, LAMPS, page_of, run, write_csv, write_release, writes
from tests.occupations.world import CROSSWALK, ENGLISH, GERMAN, KITE, PROJECTIONS, write_world

pytestmark = pytest.mark.django_db


@pytest.fixture
def folder(tmp_path):
    return write_world(tmp_path / "data")


def codes(occupation):
    return [
        (each.scheme, each.edition, each.code, each.fit) for each in classifications_of([occupation.pk])[occupation.pk]
    ]


def outlook(code):
    return [figure.reading for figure in figures_for(code).outlook]


def test_it_loads_every_publishers_file_at_any_depth_and_then_has_nothing_to_do(folder):
    assert "Parts loaded: 9" in run("import_catalogue", folder, "--dry-run")
    assert not Entry.objects.exists()

    output = run("import_catalogue", folder)

    assert output.splitlines()[-1].startswith("Parts loaded: 9, rows changed: ")
    assert "microsoft-occupations: https://github.com/microsoft/working-with-ai" in output
    assert (Entry.objects.get(code=KITES).zone.number, StatementActivity.objects.count()) == (2, 3)
    assert set(ConceptLabel.objects.values_list("language", flat=True)) == {"en", "de", "fr"}
    assert Concept.objects.get(title="Officers").code == "0110"
    assert writes("import_catalogue", folder) == []
    assert "rows changed: 0" in run("import_catalogue", folder)


def test_a_projection_is_kept_apart_from_pay_and_from_the_studies(folder):
    run("import_catalogue", folder)

    assert outlook(KITES) == ["\N{MINUS SIGN}4.5%", "1,200", "Bachelor’s degree", "None", "Apprenticeship"]
    assert outlook(LAMPS)[:2] == ["0%", "Not published"]
    assert Dataset.objects.get(slug="bls-projections").date == "2024 to 2034"
    assert [len(figures_for(KITES).amounts), len(figures_for(KITES).positions), figures_for(KITES).unplaced] == [
        3,
        2,
        [],
    ]


def test_the_export_of_the_projections_says_the_same_as_the_workbook(tmp_path):
    headings = [
        *("Occupation Title", "Occupation Code", "Employment Percent Change, 2025-2035"),
        *("Occupational Openings, 2025-2035 Annual Average", "Typical Entry-Level Education"),
        *("Work Experience in a Related Occupation", "Typical on-the-job Training"),
    ]
    row = ["Kite makers  * Kitewright* Kiter", "51-9901", "-4.5", "1,001.20", "Bachelor's degree", "None", "None"]
    run("import_figures", write_csv(tmp_path / "export.csv", [headings, row]))

    first = figures_for(KITES).outlook[0]
    assert (first.subject_title, first.measure.dataset.date) == ("Kite makers", "2025 to 2035")
    assert outlook(KITES)[:2] == ["\N{MINUS SIGN}4.5%", "1,001,200"]


def test_it_takes_the_newest_of_each_and_names_what_it_passed_over(folder):
    write_release(folder / "old", version="29.0")
    write_release(folder / "zz ancient", version="9.0")
    write_csv(folder / "national_May2021_dl.csv", PAY)
    write_csv(folder / "state_M2026_dl.csv", [["AREA_TITLE", *PAY[0]], ["Ohio", *PAY[2]]])
    write_csv(folder / "shopping.csv", [["milk"], ["eggs"]])
    write_csv(folder / "renamed.csv", GERMAN)
    (folder / "broken.zip").write_bytes(b"PK\3\4")

    output = run("import_catalogue", folder)

    assert (releases(), Dataset.objects.get(slug="bls-oews").date) == (["30.3"], "May 2025")
    for words in ["data/old", "zz ancient", "May2021", "state_M2026", "shopping.csv", "which language", "is damaged"]:
        assert words in output
    assert output.endswith("passed over: 7.\n")


def test_it_does_not_go_back_to_an_older_release(folder, tmp_path):
    run("import_catalogue", folder)
    older = write_release(tmp_path / "older", version="29.0")
    write_csv(older / "national_M2023_dl.csv", PAY[:3])

    assert writes("import_catalogue", older) == []
    assert "30.3 is loaded, which is newer" in run("import_catalogue", older)


def test_zips_are_read_as_they_were_downloaded(folder, tmp_path):
    run("import_catalogue", folder)
    for name in ("onet", "bls", "ESCO v1.2.1"):
        shutil.make_archive(tmp_path / "zips" / name, "zip", folder / name)

    assert "Parts loaded: 5, rows changed: 0" in run("import_catalogue", tmp_path / "zips")


def test_activities_keep_their_links_when_a_release_renumbers_and_renames_them(folder, tmp_path):
    run("import_catalogue", folder)
    tables = {
        "DWA Reference": [["DWA ID", "DWA Title"], ["4.a.2", "Cut fabrics."], ["4.a.1", "Clean work areas."]],
        "Tasks to DWAs": [[CODE, "Task ID", "DWA ID"], [KITES, 1, "4.a.2"], [KITES, 77, "4.a.1"]],
    }

    output = run("import_onet", write_release(tmp_path / "other", tables))

    assert "links to activities added: 0, links to activities removed: 2, links to activities left out: 1" in output
    assert "There is no Job Zones file" in output
    assert Activity.objects.get(statements__statement=1).title == "Cut fabrics."


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"crosswalk.csv": [*CROSSWALK, [LAMPS, KITE, "sortOf"]]}, "Row 8 of crosswalk.csv: “sortOf” is not a type"),
        ({"crosswalk.csv": [*CROSSWALK, [KITES, KITE, "closeMatch"]]}, "Row 8 .* on an earlier row too"),
        ({"crosswalk.csv": [*CROSSWALK, ["15-1132.00", KITE, "closeMatch"]]}, "older occupation codes"),
        ({"occupations_de.csv": [*GERMAN, ["javascript:x", 1, "Koch", ""]]}, "Row 4 .* is not the address"),
        ({"occupations_de.csv": [*GERMAN, [KITE, 1, "x" * 301, ""]]}, "Row 4 .* longer than 300"),
        ({"ESCO v1.2.1/occupations_en.csv": [*ENGLISH, [f"{KITE}2", 1, "a", "", "Jan-19"]]}, "not an ESCO code"),
        ({"bls/occupation.csv": [*PROJECTIONS, ["A", "11-2093", "Line item", 1, 1, "PhD", "None", "None"]]}, "“PhD”"),
    ],
)
def test_one_bad_file_keeps_out_all(tmp_path, files, message):
    with pytest.raises(CommandError, match=message):
        run("import_catalogue", write_world(tmp_path, files))
    assert not Entry.objects.exists()


def test_a_folder_with_nothing_to_load_says_where_to_get_it(tmp_path):
    with pytest.raises(CommandError, match="There is no folder"):
        run("import_catalogue", tmp_path / "absent")
    with pytest.raises(CommandError, match=r"(?s)No publisher’s file was found.*onetcenter\.org"):
        run("import_catalogue", tmp_path)


def test_with_no_folder_it_downloads_what_it_can_and_says_where_the_rest_is(folder, settings):
    shutil.make_archive(folder / "db_30_3_text", "zip", folder / "onet")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        names = ["db_30_3_text.zip", "oesm25nat.zip", "crosswalk.csv"]
        settings.CATALOGUE_URLS = [f"http://127.0.0.1:{server.server_port}/{name}" for name in names]
        try:
            output = run("import_catalogue")
        finally:
            server.shutdown()

    assert Entry.objects.count() == 4
    for words in [
        "oesm25nat.zip: it answered with the status 404",
        "bls-oews: https://www.bls.gov",
        "ISCO groups: https",
        "loaded: 2",
    ]:
        assert words in output


def test_codes_are_exact_only_where_every_step_is(folder, django_assert_num_queries):
    near = factories.occupation("Kite designer")
    near.codes.create(code=KITES, fit="nearest")
    with django_assert_num_queries(1):
        assert classifications_of() == {}

    run("import_catalogue", folder)

    assert codes(page_of(KITES)) == [
        ("isco", "08", "7319", "nearest"),
        ("esco", "1.2.1", "7319.1", "exact"),
        ("esco", "1.2.1", "7319.1.1", "nearest"),
    ]
    assert codes(page_of(CLOCKS)) == [("isco", "08", "1439", "exact")]
    assert {fit for *_, fit in codes(near)} == {"nearest"}
    with django_assert_num_queries(5):
        assert len(classifications_of()) == 5
