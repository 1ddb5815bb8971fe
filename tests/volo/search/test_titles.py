import pytest
from hypothesis import given
from hypothesis import strategies as st

from occupations.catalogue.entry_pages import save_codes
from occupations.models import Entry, JobTitle, OccupationCode
from tests import factories
from tests.occupations.releases import CLOCKS, CODE, KITES, LAMPS, TABLES, page_of, reworded, run
from volo.search.job_titles.catalogue_titles import everyday_titles
from volo.search.job_titles.loading import current_lexicon
from volo.search.job_titles.resolving import assessed_near, resolve, suggest

pytestmark = pytest.mark.django_db


def answer(text):
    found = resolve(text)
    return found.match, [occupation.title for occupation in found.occupations]


def editorial(title, code, fit):
    occupation = factories.task(of=factories.occupation(title)).occupation
    save_codes([OccupationCode(occupation=occupation, code=code, fit=fit)])
    return occupation


def test_titles_are_found_as_people_type_them(import_release):
    import_release()

    for text in ["Lamplighters", " LAMPLIGHTER ", "lamp-lighter", "gas lamp attendants", "GLA", "G.L.A.", "GLAs"]:
        assert answer(text) == ("exact", ["Lamplighters"]), text
    for text in ["senior lamplighter", "Sr. lamplighter II", "I’m a lamplighter", "lamplihgter", "lamp attendant"]:
        assert answer(text) == ("approximate", ["Lamplighters"]), text
    assert answer("clock tower mgr") == ("approximate", ["Clock Tower Managers"])
    for text in ["", "?", "xqzzv", "banana", "street", "the", "purple elephant taming manager", "99-9999"]:
        assert answer(text) == ("none", []), text


def test_codes_are_found_however_they_are_written(import_release):
    import_release()
    factories.occupation("Coder").codes.create(scheme="isco", edition="08", code="2512", fit="nearest")

    for text in ["37-9902.00", "37-9902", "37–9902", "379902", "37-9902.0"]:
        assert answer(text) == ("exact", ["Lamplighters"]), text
    assert answer("51-9901") == ("exact", ["Kite Makers", "Stunt Kite Makers"])
    assert answer("51-9901.01") == ("exact", ["Stunt Kite Makers"])
    assert answer("2512") == ("approximate", ["Coder"])


def test_a_title_with_several_meanings_offers_each_with_the_firmest_first(import_release):
    listed = [[code, "Rigger", "n/a"] for code in (KITES, LAMPS, CLOCKS)]
    import_release(
        {
            "Job Titles": TABLES["Job Titles"] + listed,
            "Sample of Reported Titles": [[CODE, "Reported Job Title"], [LAMPS, "Rigger"]],
        }
    )
    page_of(CLOCKS).job_titles.create(title="rigger")

    assert answer("rigger") == ("exact", ["Clock Tower Managers", "Lamplighters", "Kite Makers"])


def test_an_exact_code_takes_the_titles_and_a_nearest_one_is_only_offered(import_release):
    import_release()
    assert answer("kitewright") == ("exact", ["Kite Makers"])

    editorial("Kite artisan", KITES, "exact")
    near = editorial("Lighting designer", LAMPS, "nearest")

    assert answer("kitewright") == ("exact", ["Kite artisan"])
    assert answer("GLA") == answer(LAMPS) == ("exact", ["Lamplighters"])
    assert assessed_near(resolve("GLA").occupations) == [near]


def test_an_editors_title_comes_before_the_catalogues_own_name(import_release):
    import_release()
    page_of(CLOCKS).job_titles.create(title="Kite maker")

    assert answer("kite maker") == ("exact", ["Clock Tower Managers", "Kite Makers"])
    assert suggest("kite maker")[0][1].title == "Clock Tower Managers"


def test_titles_count_at_once_however_they_were_written(import_release):
    import_release()
    assert answer("leerie")[0] == "none"

    JobTitle.objects.bulk_create([JobTitle(occupation=page_of(LAMPS), title="Leerie")])
    assert answer("leerie") == ("exact", ["Lamplighters"])
    JobTitle.objects.all().delete()
    assert answer("leerie")[0] == "none"

    page = page_of(LAMPS)
    page.title = "Glimmerman"
    page.save()
    assert answer("glimmermen") == answer("lamplighter") == ("exact", ["Glimmerman"])

    import_release(reworded("Job Titles", "Kitewright", "Sailsmith"))
    assert (answer("kitewright")[0], answer("sailsmith")[0]) == ("none", "exact")


def test_only_the_titles_that_changed_are_read_again(import_release, django_assert_num_queries):
    import_release()
    before = current_lexicon()

    factories.published(tasks=[factories.task(of=page_of(LAMPS))])
    import_release()
    assert current_lexicon() is before

    page_of(LAMPS).job_titles.create(title="Leerie")
    with django_assert_num_queries(3):
        assert current_lexicon().mentions is before.mentions


def test_suggestions_finish_the_last_word_and_name_each_occupation_once(import_release):
    import_release()

    def suggested(text):
        return [(title, occupation.title) for title, occupation in suggest(text)]

    assert suggested("kit") == [("Kite Makers", "Kite Makers"), ("Stunt Kite Makers", "Stunt Kite Makers")]
    assert suggested("lamp att") == [("Gas Lamp Attendant", "Lamplighters")]
    assert suggested("kitewrihgt") == [("Kitewright", "Kite Makers")]
    assert suggested("37-9902") == [(LAMPS, "Lamplighters")]
    assert suggested("zz") == suggested("") == []


def test_any_text_gets_an_answer(import_release):
    import_release()
    pieces = st.sampled_from(["kite", "Senior ", "of", " ", ", Except ", "(", "ii", "51-9901", "٣٣-٣٣٣٣", "maker"])

    @given(st.text() | st.lists(pieces).map("".join))
    def check(text):
        found = resolve(text)
        assert bool(found.occupations) == (found.match != "none")
        assert len(suggest(text)) <= 8

    check()


def test_the_real_catalogue(shared, starter, client):
    run("import_onet", shared / "data" / "onet-30.3-text")

    for text, match, title in [
        ("barista", "exact", "Baristas"),
        ("RN", "exact", "Registered nurse"),
        ("senior copywriter", "approximate", "Writer or copywriter"),
        ("dental hygenist", "approximate", "Dental Hygienists"),
        ("15-1252", "exact", "Software developer"),
        ("lorry driver", "exact", "Truck driver"),
        ("shop assistant", "exact", "Retail salesperson"),
        ("teacher", "exact", "Teacher"),
        ("graphic designer", "exact", "Graphic designer or illustrator"),
    ]:
        assert (answer(text)[0], answer(text)[1][0]) == (match, title), text
    assert set(everyday_titles()) <= set(Entry.objects.values_list("code", flat=True))

    first = client.get("/search/", {"q": "bookkeeper"}).context["job"].occupations[0]
    assert first.onet_code.code == "43-3031.00"
    assert "Task by task" in client.get(first.get_absolute_url()).text


def test_the_starter_alone_answers_everyday_titles_and_stretches_to_no_others(starter, client):
    pages = {
        "nurse": "registered-nurse",
        "cleaner": "janitor",
        "waiter": "waiter",
        "electrician": "electrician",
        "receptionist": "receptionist",
        "bookkeeper": "bookkeeping-clerk",
        "security guard": "security-guard",
        "care worker": "home-care-aide",
        "primary school teacher": "primary-school-teacher",
        "graphic designer": "graphic-designer-or-illustrator",
    }
    assert {text: resolve(text).occupations[0].slug for text in pages} == pages
    assert [text for text in ("dental hygienist", "plumber", "airline pilot", "baker") if answer(text)[1]] == []
    assert "Only 101 occupations are on this site so far" in client.get("/search/?q=plumber").text
