import pytest

from occupations.models import Degree
from tests.forms import select
from tests.occupations.releases import run
from volo.search.degrees import degrees_matching
from volo.search.fixtures import read_fixture

pytestmark = pytest.mark.django_db

FIRSTS = {
    "Mathematics, General": ["math", "Maths", "BSc (Hons) maths", "master’s degree in mathematics"],
    "Business Administration and Management, General": ["MBA", "M.B.A.", "mba"],
    "Information Technology": ["IT", "I.T.", "ICT"],
    "Finance, General": ["MBA in finance", "Ph.D. finance"],
    "Economics, General": ["econ"],
    "Computer Science": ["comp sci", "CS", "computing"],
    "Mechanical Engineering": ["mech eng", "BEng mechanical"],
    "Medicine": ["med", "MBBS"],
    "Education, General": ["MEd", "PGCE"],
    "Physical Therapy/Therapist": ["physiotherapy"],
    "Pediatric Nurse/Nursing": ["paediatric nursing"],
    "Art/Art Studies, General": ["art"],
}


def listed(client, q):
    return [link.text() for link in select(client.get("/degrees/", {"q": q}), "main ul.links a")]


def assert_firsts(client, firsts):
    expected = {q: [title] for title, queries in firsts.items() for q in queries}
    assert {q: listed(client, q)[:1] for q in expected} == expected


def test_a_degree_is_found_by_what_people_call_it(client):
    for number, title in enumerate([*FIRSTS, "Artificial Intelligence", "Italian Studies"]):
        Degree.objects.create(code=f"01.{number:04}", title=title, slug=f"field-{number}")

    assert_firsts(client, FIRSTS)
    assert [len(listed(client, q)) for q in ("art", "IT", "BSc", "zxqv", "?")] == [1, 1, 0, 0, 0]
    assert select(client.get("/search/?q=MBA"), "#sets a")[0].text().startswith("Business Administration")


def test_every_name_that_comes_with_volo_finds_a_real_field(shared):

    run("import_catalogue", shared / "data" / "nces-cip-soc")
    lists = read_fixture("degree_names.toml")

    assert {q: degrees_matching(q)[0].title for queries in FIRSTS.values() for q in queries} == {
        q: title for title, queries in FIRSTS.items() for q in queries
    }
    assert [name for name in (*lists["letters"], *lists["names"]) if not degrees_matching(name)] == []
