"""Business functions and degrees."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from evidence import acts
from occupations.models import BusinessFunction, Degree, DegreeLink
from tests import factories as make
from tests.forms import Form, soup, words
from tests.volo.exports.parsing import body, csv_rows

pytestmark = pytest.mark.django_db
CROSSWALK = """CIP2020Code,CIP2020Title,SOC2018Code,SOC2018Title
1.01,Kite Making/Kite Maker.,51-9901,Kite makers
01.0200,Kite Making Science.,51-9901,Kite makers
01.0200,Kite Making Science.,37-9902,Lamplighters
01.0300,Daydreaming.,99-9999,NO MATCH
99.9999,NO MATCH,11-9903,Clock keepers
"""


def load(folder, text=CROSSWALK):
    if text:
        (folder / "crosswalk.csv").write_text(text)
    call_command("import_catalogue", str(folder), stdout=(said := StringIO()))
    return said.getvalue()


@pytest.fixture
def maker(db):
    occupation = make.occupation("Kite maker")
    occupation.codes.create(code="51-9901.00", fit="exact")
    make.judgement(make.task(of=occupation))
    acts.write_answer(occupation=occupation, text="Cutting is automated.", by=make.author())
    return occupation


def test_an_editor_curates_a_function_and_it_filters_records(editor_client, client, maker):
    inside, other = make.published("Inside", occupations=[maker]), make.occupation("Lamplighter")
    make.published("Borrowed", scope="all")
    form = Form(editor_client, "/admin/occupations/businessfunction/add/")
    form.fill(title="Kites", slug="kites", occupations=[maker.pk, other.pk]).press()

    page = words(client.get("/functions/kites/"))
    assert all(text in page for text in ("Cutting is automated.", "Not yet assessed", "Lamplighter", "Inside"))
    assert "Borrowed" not in page
    assert "Kites" in words(client.get("/functions/"))
    assert "/functions/kites/" in client.get(f"{maker.get_absolute_url()}details/").text
    assert "/functions/kites/" in client.get("/search/?q=kites").text
    assert [row["slug"] for row in csv_rows(body(client.get("/records.csv?function=kites")))] == [inside.slug]
    assert "1 record" in words(client.get("/records/?function=kites"))
    assert editor_client.get("/admin/evidence/record/?function=kites").context["cl"].result_count == 1
    assert client.get("/api/v1/records/?function=bogus").status_code == 400
    held = client.get("/api/v1/functions/kites/").json()
    assert [each["answer"] for each in held["occupations"]] == ["Cutting is automated.", None]
    assert [each["slug"] for each in held["latest_records"]] == [inside.slug]


def test_an_answer_that_has_given_way_is_not_shown(client, maker):
    BusinessFunction.objects.create(title="Kites", slug="kites").occupations.add(maker)
    make.judgement(maker.tasks.get(), "new")
    page = words(client.get("/functions/kites/"))
    assert ("Cutting is automated." in page, "1 is new" in page) == (False, True)


def test_degrees_load_once_and_lead_to_exact_fits(tmp_path, client, maker):
    make.occupation("Glider maker").codes.create(code="51-9901.00", fit="nearest")
    assert "Degrees added: 2, links added: 3" in load(tmp_path)
    assert "rows changed: 0" in load(tmp_path)

    offered = [link["href"] for link in soup(client.get("/search/?q=kite+making")).select("#sets a")]
    assert offered == ["/degrees/kite-making-kite-maker/", "/degrees/kite-making-science/"]
    page = words(client.get(offered[0]))
    assert ("CIP 01.0100" in page, "Cutting is automated." in page, "Glider" in page) == (True, True, False)
    assert offered[1] in client.get(f"{maker.get_absolute_url()}details/").text
    assert "2 fields" in words(client.get("/degrees/?occupation=kite-maker"))
    assert "0 fields" in words(client.get("/degrees/?occupation=glider-maker"))
    assert "1 field" in words(client.get("/degrees/?q=science"))
    assert client.get(f"/api/v1{offered[0]}").json()["occupations"][0]["slug"] == maker.slug


def test_a_bad_code_is_refused_by_its_row(tmp_path):
    with pytest.raises(CommandError, match=r"Row 2: .*Excel"):
        load(tmp_path, CROSSWALK.replace("51-9901", "Nov-11", 1))
    assert not Degree.objects.exists()


@pytest.mark.parametrize("path", ["/functions/kites/", "/degrees/kite-making-science/"])
def test_its_queries_do_not_grow(tmp_path, client, maker, path, django_assert_max_num_queries):
    load(tmp_path)
    function = BusinessFunction.objects.create(title="Kites", slug="kites")
    for number in range(1, 9):
        task = make.task()
        task.occupation.codes.create(code=f"51-9901.0{number}", fit="exact")
        make.judgement(task, cites=[make.published(tasks=[task])])
        function.occupations.add(task.occupation)
    client.get(path)
    with django_assert_max_num_queries(26):
        assert client.get(path).status_code == 200


def test_the_real_crosswalk(shared, client):
    load(shared / "data" / "nces-cip-soc", text="")
    assert (Degree.objects.count(), DegreeLink.objects.count()) == (1948, 5723)
    for q, title in ("computer science", "Computer Science"), ("nursing", "Registered Nursing/Registered Nurse"):
        assert soup(client.get("/search/", {"q": q})).select_one("#sets a").text == title


def test_the_starter_has_functions_of_assessed_jobs(starter):
    assert BusinessFunction.objects.count() == 11
    assert all(
        each.occupations.count() == each.occupations.assessed().count() > 1 for each in BusinessFunction.objects.all()
    )


def test_an_all_other_code_leads_to_none_of_the_jobs_filed_under_it(tmp_path, client):
    load(tmp_path, "CIP2020Code,CIP2020Title,SOC2018Code\n01.0100,Kiting.,11-9199\n01.0100,Kiting.,51-9901\n")
    for title, code in ("Other managers", "11-9199.00"), ("Moat digger", "11-9199.11"), ("Box kiter", "51-9901.01"):
        make.occupation(title).codes.create(code=code, fit="exact")

    held = client.get("/api/v1/degrees/kiting/").json()["occupations"]

    assert [each["title"] for each in held] == ["Box kiter", "Other managers"]
    assert "Kiting" not in words(client.get("/occupations/moat-digger/details/"))
