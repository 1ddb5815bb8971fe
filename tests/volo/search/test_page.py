import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from evidence import acts
from tests import factories
from tests.occupations.releases import LAMPS

pytestmark = pytest.mark.django_db

PATHS = ["/search/", "/search/tasks/", "/search/occupations/", "/search/suggestions/"]


def test_it_says_how_sure_the_match_is(client, import_release):
    import_release()

    exact = client.get("/search/?q=kitewright")
    for words in ["exact match", "Not yet assessed", 'href="/occupations/kite-makers/"', "O*NET 30.3 Database"]:
        assertContains(exact, words)
    assertContains(client.get("/search/?q=kitewrihgt"), "approximate match")
    assertContains(client.get("/search/?q=51-9901"), "can mean several jobs")
    assertContains(client.get("/search/?q=xqzzv"), "Job not found")
    assertNotContains(client.get("/search/?q=+"), "Job not found")


def test_it_says_how_many_meanings_it_left_out(client):
    for _ in range(12):
        factories.occupation().job_titles.create(title="Operative")

    assertContains(client.get("/search/?q=operative"), "2 more occupations use this title")


def test_it_points_to_an_assessed_occupation_nearby(client, import_release):
    import_release()
    factories.task(of=factories.occupation("Lighting designer")).occupation.codes.create(code=LAMPS, fit="nearest")

    page = client.get("/search/?q=lamplighter")

    assertContains(page, "not the same job")
    assertContains(page, 'href="/occupations/lighting-designer/"')


def test_hits_are_highlighted_and_keep_their_cautions(client):
    task = factories.task("Stowing parcels")
    factories.judgement(task)
    edition = factories.published("Robots stow <C> & more", means="They stowed a lot.")
    acts.add_notice(record=edition.record, by=factories.author(), note="In doubt.")

    page = client.get("/search/", {"q": "stow <C>"}), client.get("/search/?q=stow")

    assertNotContains(page[0], "<C>")
    for words in [
        "Robots <mark>stow</mark> &lt;C&gt; &amp; more",
        "They <mark>stowed</mark> a lot.",
        "Carries a notice",
        "<mark>Stowing</mark> parcels",
        "≈ Platform inference",
    ]:
        assertContains(page[1], words)


def test_every_hit_can_be_reached(client, search):
    for number in range(21):
        factories.task(f"Sorting {number}", of=factories.occupation(summary="Sorts things."))

    assert [len(titles) for titles in search("sort").values()] == [5, 5]
    for path in ("/search/tasks/", "/search/occupations/"):
        assertContains(client.get("/search/?q=sort"), f'href="{path}?q=sort"')
        assertContains(client.get(path, {"q": "sort"}), "21 found")
        assertContains(client.get(path, {"q": "sort", "page": 2}), "<h3>", count=1)


def test_more_hits_take_no_more_queries(client):
    def queries():
        factories.published("Sorting", tasks=[factories.task("Sorting", of=factories.occupation(summary="Sorts."))])
        client.get("/search/?q=sort")
        with CaptureQueriesContext(connection) as run:
            client.get("/search/?q=sort")
        return len(run)

    assert queries() == queries() == queries()


@pytest.mark.parametrize("path", PATHS)
def test_a_bad_query_is_refused_with_the_reason(client, path):
    assert client.get(path, {"q": "a " * 100}).status_code == 200
    assert client.get(path).status_code == 200
    assertContains(client.get(path, {"q": "a" * 201}), "at most 200 characters", status_code=400)
    assertContains(client.get(path, {"q": "a\0"}), "Null characters", status_code=400)
    assert client.post(path).status_code == 405


def test_an_editors_title_is_suggested_at_once(client):
    driver = factories.task(of=factories.occupation("Truck driver")).occupation
    assert client.get("/search/suggestions/?q=lor").json() == {"suggestions": []}

    driver.job_titles.create(title="Lorry driver")

    response = client.get("/search/suggestions/?q=lor")
    assert response.json()["suggestions"] == [
        {"title": "Lorry driver", "occupation": "Truck driver", "status": "Assessed", "url": driver.get_absolute_url()}
    ]
    assert not response.cookies


def test_the_page_says_which_title_matched_and_gives_the_credit(client, import_world):
    import_world()

    page = client.get("/search/", {"q": "drachenbauerin"})

    assertContains(page, '<span lang="de">Drachenbauerin</span>')
    assertContains(page, "uses the ESCO classification")
    assertNotContains(client.get("/search/", {"q": "kitewright"}), "ESCO")
    assertNotContains(client.get("/search/", {"q": "belfry warden"}), "Nothing is called exactly")


def test_it_says_how_few_occupations_are_loaded_until_the_catalogue_is(client, import_release):
    for title in ["Security analyst", "Banker", "Nurse"]:
        factories.occupation(title)
    for q in ["financial analyst", "senior banker"]:
        assertContains(client.get("/search/", {"q": q}), "Only 3 occupations")

    import_release()
    assertNotContains(client.get("/search/", {"q": "xqzzv"}), "Only ")
