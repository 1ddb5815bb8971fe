"""Find my job with ESCO loaded, with slips, and with no catalogue at all."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from occupations.models import EntryTitle
from tests import factories
from tests.occupations.releases import CLOCKS, KITES, LAMPS, TABLES, page_of
from tests.occupations.world import GERMAN
from volo.search import indexing
from volo.search.job_titles import index_table, loading
from volo.search.job_titles.names import genders_of
from volo.search.job_titles.resolving import resolve, suggest

pytestmark = pytest.mark.django_db


def answer(text):
    found = resolve(text)
    return found.match, [occupation.title for occupation in found.occupations]


def with_titles(*rows):
    return {"Job Titles": TABLES["Job Titles"] + [[code, title, "n/a"] for code, title in rows]}


@pytest.mark.parametrize(
    ("label", "titles"),
    [
        ("soudeur/soudeuse", ["soudeur", "soudeuse"]),
        ("Krankenpfleger/Krankenschwester", ["Krankenpfleger", "Krankenschwester"]),
        ("Import-/Exportleiter/Import-/Exportleiterin", ["Import-/Exportleiter", "Import-/Exportleiterin"]),
        ("Dozent/in für Kunst", ["Dozent für Kunst", "Dozentin für Kunst"]),
        ("Maler*in", ["Maler", "Malerin"]),
        ("MalerIn", ["Maler", "Malerin"]),
        ("employé(e)", ["employé", "employée"]),
        ("Import-/Exportleiter", ["Import-/Exportleiter"]),
        ("import/export manager", ["import/export manager"]),
    ],
)
def test_a_label_gives_a_title_for_each_gender(label, titles):
    assert genders_of(label) == titles


def test_titles_are_found_in_each_language_and_either_gender(import_world):
    import_world()

    for text in [
        *("lantern keeper", "Laternenanzünder", "laternenanzunderin", "Laternenanzuenderin", "Lampenputzerin"),
        *("Lampenputzer*in", "Laternenanzünder/Laternenanzünderin", "allumeuse de reverberes", "agent d'éclairage"),
    ]:
        assert answer(text) == ("exact", ["Lamplighters"]), text
    for text in ["Laternenanzündrein", "Gaslaternenanzünderin", "allumeuse réverbères"]:
        assert answer(text) == ("approximate", ["Lamplighters"]), text
    assert answer("Drachenbauerin") == ("exact", ["Kite Makers"])
    assert [title for title, _ in suggest("segeln")] == ["Segelnäher"]


def test_a_title_that_the_crosswalk_lacks_borrows_from_above_and_is_only_approximate(import_world):
    import_world()

    assert answer("paper glider folder") == ("approximate", ["Kite Makers"])
    assert answer("belfry warden") == ("approximate", ["Clock Tower Managers"])


def test_isco_and_esco_codes_are_found(import_world):
    import_world()

    for text in ["7319", "ISCO 7319", "isco-08 7319"]:
        assert answer(text) == ("approximate", ["Kite Makers", "Stunt Kite Makers"]), text
    assert answer("1439") == ("exact", ["Clock Tower Managers"])
    assert answer("9629.4") == ("exact", ["Lamplighters"])
    assert list(resolve("1439").found_as.values()) == ["ISCO 1439: Tower managers"]
    assert answer("0110") == answer("4444") == ("none", [])


def test_a_language_loaded_later_counts_at_once(import_world):
    import_world({"occupations_de.csv": None})
    assert answer("Drachenbauer")[0] == "none"

    import_world({"occupations_de.csv": GERMAN})
    assert answer("Drachenbauer")[0] == "exact"


def test_a_slip_is_weighed_by_the_whole_title_that_it_makes(import_release):
    layers = [(KITES, f"{thing} Layer") for thing in ("Sail", "Silk", "Paper")]
    fitters = [(KITES, f"{thing} Fitter") for thing in ("Sail", "Spar", "Tail")]
    import_release(with_titles(*layers, *fitters, (CLOCKS, "Lawyer"), (LAMPS, "Fire Fighter"), (LAMPS, "Wick Driver")))

    assert answer("lawer") == ("approximate", ["Clock Tower Managers"])
    for text in ["fire figter", "senior fire figter", "ifre fighter", "fier figter"]:
        assert answer(text) == ("approximate", ["Lamplighters"]), text


def test_any_one_slip_in_an_occupations_name_still_finds_it(import_release):
    import_release()
    name = "clock tower manager"

    @given(st.integers(0, len(name) - 1), st.sampled_from(["", *"aeksz"]), st.integers(0, 1))
    def check(at, letter, dropped):
        assert answer(name[:at] + letter + name[at + dropped :])[1][:1] == ["Clock Tower Managers"]

    check()


def test_of_two_as_good_the_assessed_or_the_larger_comes_first(import_world):
    pay = [["OCC_CODE", "TOT_EMP", "H_MEDIAN", "A_MEDIAN"], ["37-9902", 900_000, 1, 1], ["11-2093", 500, 1, 1]]
    riggers = with_titles((LAMPS, "Rigger"), (CLOCKS, "Rigger"))
    import_world({"bls/national_M2025_dl.csv": None}, riggers)
    assert answer("rigger")[1] == ["Clock Tower Managers", "Lamplighters"]

    task = factories.task(of=page_of(LAMPS))
    assert answer("rigger")[1] == ["Lamplighters", "Clock Tower Managers"]

    task.retired = True
    task.save()
    assert answer("rigger")[1][0] == "Clock Tower Managers"
    import_world({"bls/national_M2025_dl.csv": pay}, riggers)
    assert answer("rigger")[1][0] == "Lamplighters"


def test_with_no_catalogue_nothing_far_fetched_is_offered():
    for title in ["Security analyst", "Banker", "Graphic designer or illustrator", "Registered nurse"]:
        factories.occupation(title).job_titles.create(title=title.split()[-1])

    for text in ["financial analyst", "baker", "veterinary nurse", "interior designer"]:
        assert answer(text) == ("none", []), text
    assert answer("graphic designer") == ("exact", ["Graphic designer or illustrator"])
    assert answer("senior securty analyst") == ("approximate", ["Security analyst"])
    assert resolve("financial analyst").only_loaded == 4


def test_a_new_worker_reads_none_of_the_catalogues_titles(import_world):
    import_world()
    loading._catalogue.cache_clear()
    loading._with_editors_titles.cache_clear()

    with CaptureQueriesContext(connection) as queries:
        assert answer("kitewright")[0] == answer("Drachenbauer")[0] == "exact"

    read = " ".join(query["sql"] for query in queries)
    assert not any(table in read for table in ("entrytitle", "statement", "conceptlabel"))


def test_an_upgrade_files_the_titles_and_a_rebuild_takes_in_rows_written_by_hand(import_release):
    import_release()
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {index_table.TABLE}")
    indexing.install()
    assert answer("kitewright")[0] == "exact"

    EntryTitle.objects.filter(title="Kitewright").update(title="Sailsmith")
    indexing.rebuild()
    assert (answer("kitewright")[0], answer("sailsmith")[0]) == ("none", "exact")
