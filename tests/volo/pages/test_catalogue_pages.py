import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import factories
from tests.contents import built_once
from tests.occupations.figure_files import ALL, PAY
from tests.occupations.releases import CLOCKS, KITES, LAMPS, STUNT_KITES, TABLES, page_of, reworded


@pytest.fixture
@built_once
def figures(import_release, import_figures):
    import_release()
    for rows in ALL:
        import_figures(rows, name="national_M2025_dl.csv")


@pytest.fixture
def read(client):
    def _read(occupation):
        """Its page, and then its second page."""
        pages = (client.get(occupation.get_absolute_url() + each).text for each in ("", "details/"))
        return " ".join(word for page in pages for word in BeautifulSoup(page, "html.parser").main.text.split())

    return _read


def assert_in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.partition(part)[2]


def test_an_unassessed_page_says_so_and_then_what_others_have_published(figures, read):
    factories.published(occupations=[page_of(LAMPS)])

    text = read(page_of(KITES))

    assert_in_order(
        text,
        *("No editor has assessed this occupation", "does not mean that the job is safe"),
        *("Cut sails from cloth.", "people said: no", "GPT-4 said: with more software", "Claude: yes"),
        *("12,340", "$44,720", "$21.50", "Bureau of Labor Statistics, May 2025; public domain"),
        *("not evidence of change", "The estimates disagree"),
        *("Higher than 66% of 3 occupations", "Higher than 75% of 4 occupations"),
        "The lowest score among 4 occupations. Level with 1 other.",
        *("Evidence on related jobs", "Lamplighters 1 record", "nothing on file: Stunt Kite Makers"),
        *("O*NET 30.3 Database", "CC BY 4.0"),
    )
    assert text.count("What studies estimate") == 1
    assert "Broader group" not in text


def test_only_published_records_make_a_related_occupation_one_with_evidence(catalogue, read):
    factories.draft(occupations=[page_of(LAMPS)])
    factories.submitted(occupations=[page_of(STUNT_KITES)])
    assert "No related occupation has evidence on file" in read(page_of(KITES))


def test_a_withheld_figure_is_not_shown_as_zero_or_given_a_position(figures, read):
    text = read(page_of(LAMPS))

    assert_in_order(text, "Jobs in the US Not published", "At least $115", "as people rated it GPTs are GPTs, 2024 Not")
    assert "The estimates disagree" not in text


@pytest.mark.parametrize(
    ("code", "group"), [(STUNT_KITES, "Kite Makers (SOC 51-9901)"), (CLOCKS, "Tower Managers (SOC 11-2090)")]
)
def test_a_figure_for_a_broader_code_says_so(figures, read, code, group):
    assert_in_order(read(page_of(code)), "Employment and pay", f"For all of {group}, not this", "Jobs in the US")


def test_an_assessed_page_has_the_figures_below_the_evidence(figures, read):
    task = factories.task("Making the kite", of=page_of(KITES))
    factories.published("A robot sews sails", tasks=[task])

    text = read(task.occupation)

    assert_in_order(text, "A robot sews sails", "None of it counts as evidence", "12,340", "O*NET 30.3 Database")
    assert "No editor has assessed" not in text


def test_a_nearest_code_and_its_entry_link_to_each_other(figures, read, client):
    ours = factories.task(of=factories.occupation("Kite designer")).occupation
    ours.codes.create(code=KITES, fit="nearest")
    factories.published(occupations=[ours])

    assert_in_order(read(ours), f"about the nearest: Kite Makers ({KITES})", "12,340")
    assert 'href="/occupations/kite-makers/"' in client.get(ours.get_absolute_url() + "details/").text
    assert "Kite designer 1 record" in read(page_of(KITES))


def test_figures_show_on_an_editors_occupation_before_any_catalogue(import_figures, read):
    ours = factories.task().occupation
    ours.codes.create(code=KITES, fit="exact")
    assert "What others have published" not in read(ours)

    import_figures(PAY)

    assert "12,340" in read(ours)
    assert "USDOL" not in read(ours)


def test_a_dropped_entry_says_so(catalogue, import_release, read):
    import_release({"Occupation Data": TABLES["Occupation Data"][:-1]})
    assert f"no longer lists {CLOCKS}" in read(page_of(CLOCKS))


def test_imported_text_stays_text(import_release, read):
    import_release(reworded("Task Statements", "Trim wicks.", "Trim <b>wicks</b> & co."))
    assert "Trim <b>wicks</b> & co." in read(page_of(LAMPS))


def test_more_statements_cost_no_more_queries(figures, import_release, client, django_assert_max_num_queries):
    with CaptureQueriesContext(connection) as few:
        client.get("/occupations/kite-makers/details/")
    allowed = len(few)
    more = [[KITES, number, f"Do job {number}.", "Core"] for number in range(10, 60)]
    import_release({"Task Statements": TABLES["Task Statements"] + more})

    with django_assert_max_num_queries(allowed):
        assert "45 more tasks" in client.get("/occupations/kite-makers/details/").text
