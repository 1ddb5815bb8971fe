"""Titles that nobody has listed: with a qualifier, in the other spelling, or spelt as they sound."""

import pytest

from tests import factories
from tests.contents import built_once
from tests.occupations.releases import CLOCKS, KITES, LAMPS, TABLES
from volo.search.excerpts import highlight
from volo.search.job_titles.resolving import resolve
from volo.search.query import parse
from volo.search.spelling import PIECES
from volo.search.words import singular, stem

pytestmark = pytest.mark.django_db

JOBS = {
    "Registered nurse": ["Nurse", "Practice nurse", "Travel nurse"],
    "Writer or copywriter": [],
    "Customer service representative": ["Call centre agent"],
    "Office supervisor": ["Call centre supervisor"],
    "Pharmacist": [],
    "Photographer": [],
    "Physician": ["Doctor"],
    "Surgeon": [],
    "Teller": [],
    "Cashier": ["Supermarket cashier"],
    "Therapist": ["Counsellor", "Psychological wellbeing practitioner"],
    "Teacher": ["School teacher", "School cook", "School nurse", "School clerk"],
    "Primary school teacher": ["Primary teacher"],
    "Data scientist": ["Data science analyst", "Product data scientist", "Applied data scientist"],
}


@pytest.fixture
@built_once
def jobs(db):
    for name, titles in JOBS.items():
        job = factories.occupation(name)
        for title in titles:
            job.job_titles.create(title=title)


def firsts(texts):
    found = {text: resolve(text) for text in texts}
    return {text: (each.match, *(job.title for job in each.occupations[:1])) for text, each in found.items()}


def assert_approximately(expected):
    assert firsts(expected) == {text: ("approximate", title) for text, title in expected.items()}


def assert_not_found(*texts):
    assert firsts(texts) == dict.fromkeys(texts, ("none",))


def test_a_qualifier_is_passed_over_unless_it_makes_another_job_or_a_thing(jobs):
    assert_approximately(
        {
            **dict.fromkeys(["ICU nurse", "theatre nurse", "paediatric nurses", "ICU nurce"], "Registered nurse"),
            "marketing copywriter": "Writer or copywriter",
            "primary geography teacher": "Primary school teacher",
            "locum hospital surgeon": "Surgeon",
        }
    )
    assert_not_found("tree surgeon", "fortune teller", "dental practice nurse", "spin doctor", "nurse shark")


def test_a_worker_in_a_place_is_offered_the_jobs_there_but_not_the_boss(jobs):
    for text in ("call centre worker", "call center operator"):
        assert [job.title for job in resolve(text).occupations] == ["Customer service representative"]
    assert_approximately({"supermarket staff": "Cashier"})
    assert_not_found("travel worker", "worker bee")


def test_a_word_that_is_part_of_the_work_is_not_dropped(jobs):
    assert_not_found("data entry", "entry level data entry", "school principal")
    assert_approximately({"entry-level part-time cashier": "Cashier", "principal pharmacist": "Pharmacist"})

    factories.occupation("Data entry keyer")

    assert_approximately(dict.fromkeys(["data entry", "part time data entry", "data entry clerk"], "Data entry keyer"))


def test_a_job_is_found_by_its_sound_but_a_real_word_is_not_taken_for_one(jobs):
    assert_approximately(
        {
            "farmacist": "Pharmacist",
            "wedding fotografer": "Photographer",
            "fizishun": "Physician",
            "kashier": "Cashier",
            "sycologist": "Therapist",
            "councellor": "Therapist",
        }
    )
    assert_not_found("physicist", "psychiatrist", "tailor", "culture", "dysc")


def test_the_catalogues_titles_are_found_by_sound_and_in_either_spelling(import_release):
    listed = [(KITES, "Psychologist"), (LAMPS, "Mycologist"), (CLOCKS, "Pediatric Jeweler"), (LAMPS, "Tyre Moulder")]
    import_release({"Job Titles": TABLES["Job Titles"] + [[code, title, "n/a"] for code, title in listed]})

    assert firsts(["sycologist", "nycologist", "paediatric jeweller", "tire molder"]) == {
        "sycologist": ("approximate", "Kite Makers"),
        "nycologist": ("approximate", "Lamplighters"),
        "paediatric jeweller": ("exact", "Clock Tower Managers"),
        "tire molder": ("exact", "Lamplighters"),
    }


def test_two_spellings_are_one_word_and_two_words_stay_two():
    for pair in [
        *("anaesthetist anesthetist", "orthopaedic orthopedic", "counsellors counselors", "modelling modeling"),
        *("programme program", "cataloguer cataloger", "licenced licensed", "draughtsmen draftsmen"),
        *("jewellery jewelry", "centred centered", "enrolment enrollment", "adviser advisor"),
    ]:
        british, american = pair.split()
        assert (stem(british), singular(british)) == (stem(american), singular(american))
    assert stem("programmer") != stem("programme")
    assert [piece for piece, filed in PIECES.items() if "<mark>" not in highlight(piece, parse(filed))] == []
