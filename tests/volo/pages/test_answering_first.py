"""What a worker meets before opening anything."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from evidence import acts
from occupations.figures.queries import Figures, Position
from occupations.models import Figure, Measure
from occupations.models.task import cover_statements
from tests import factories as make
from tests.occupations.figure_files import ALL
from tests.occupations.releases import KITES, LAMPS, STUNT_KITES, page_of, run, write_csv
from tests.occupations.world import write_world
from tests.volo.pages.reader import headlines, link, read, words
from volo.pages.estimates import Estimates

PAGE = "/occupations/clerk/"
DETAILS = PAGE + "details/"


@pytest.fixture
def filing():
    return make.task("Filing", of=make.occupation("Clerk", summary="Keeps the files."))


@pytest.fixture
def world(tmp_path):
    run("import_catalogue", write_world(tmp_path / "world"))


def unfolded(address):
    """The words that show while everything is shut."""
    main = read(address).main
    for inside in main.select("details > :not(summary)"):
        inside.extract()
    return words(main)


def test_the_answer_comes_first_then_the_tasks_and_the_check_and_the_rest_is_folded(filing):
    make.judgement(filing, reason="A long reason.")
    make.published("A headline", tasks=[filing], to_check="A record’s check.", countries=["IE"])
    assert "What you can check A record’s check." in unfolded(PAGE)

    acts.write_answer(occupation=filing.occupation, text="It is going.", to_check="Count folders.", by=make.author())
    shown = unfolded(PAGE)

    assert re.search(
        "It is going.*Platform inference”: our own reasoning.*from Ireland.*Automating.*Filing.*Count folders", shown
    )
    assert [each for each in ("A long reason", "A headline", "A record’s check") if each in shown] == ["A headline"]
    assert read(PAGE).select_one("details #task-filing")
    assert "Keeps the files." in words(read(DETAILS).select_one("#statements"))


def test_the_page_names_its_countries_and_tells_a_reader_of_theirs(filing):
    make.published("Both", tasks=[filing], countries=["US", "GB"])
    make.published("American", tasks=[filing], countries=["US"]), make.published(tasks=[filing])
    make.submitted(tasks=[filing], countries=["DE"]), make.published(scope="all", countries=["DE"])

    assert "The records on file come from the US and the UK. 1 record names no country." in unfolded(PAGE)
    assert not read(PAGE).select("#your-country")
    assert "Germany: none of this job’s evidence is known to come from there." in unfolded(PAGE + "?country=de")
    page = read(PAGE + "?country=GB")
    assert headlines(link(page.select_one("#your-country"), "1 record of 3")) == ["Both"]
    assert page.select_one("#country [selected]")["value"] == "GB"


def test_many_countries_are_counted_and_then_named(filing):
    make.published(tasks=[filing], countries=["AT", "BE", "DE", "FR", "IE"])

    assert "from Austria, Belgium, Germany and 2 other countries." in unfolded(PAGE)
    assert "The other countries: France, Ireland." in words(read(PAGE))


@pytest.mark.parametrize(("query", "named"), [("XX", "“XX”"), ("GB&country=US", "not both"), ("%00", "country:")])
def test_a_country_that_is_not_one_is_named(filing, query, named):
    assert named in words(read(f"{PAGE}?country={query}", 400))


def test_a_task_shows_the_statements_that_it_covers_and_the_page_its_codes(world):
    cover_statements({make.task("Cutting", of=page_of(KITES)): [1]})

    page = read(page_of(KITES).get_absolute_url())

    assert [words(each) for each in page.select("#task-cutting .covers li")] == ["Cut sails from cloth."]
    codes = words(read(link(page, "ISCO and ESCO codes")).select_one("#classifications"))
    assert re.search("ISCO-08 7319 Handicraft workers Nearest fit.*ESCO 7319.1 kite artisan Exact fit", codes)
    assert "ESCO classification of the European Commission" in codes


def test_an_unassessed_page_opens_with_sentences_and_no_score(world, tmp_path):
    for rows in ALL:
        run("import_figures", write_csv(tmp_path / "national_M2025_dl.csv", rows))
    make.published("Everybody", scope="all")

    shown = unfolded(page_of(KITES).get_absolute_url())

    assert re.search("studies disagree.*more of this job than of most.*Borrowed.*Everybody.*Ask us to assess", shown)
    assert not re.search(r"\b0\.\d", shown)


def test_similar_work_is_labelled_as_borrowed_and_counts_for_nothing(tmp_path):
    statements = [["O*NET-SOC Code", "Task ID", "Task", "Task Type"]]
    statements += [[KITES, 1, "Cut sails from cloth.", "Core"], [STUNT_KITES, 2, "Cut sails from cloth.", "Core"]]
    links = [["O*NET-SOC Code", "Task ID", "DWA Element ID"], [KITES, 1, "4.a.1"], [STUNT_KITES, 2, "4.a.1"]]
    run("import_catalogue", write_world(tmp_path, tables={"Task Statements": statements, "Tasks to DWAs": links}))
    cutting = make.task("Cutting sails", of=page_of(KITES), description="Cutting sails from cloth.")
    cover_statements({cutting: [1]})
    make.judgement(cutting)

    page = read(page_of(STUNT_KITES).get_absolute_url())

    assert words(page.select_one("#similar li")) == (
        "Borrowed Kite Makers Cutting sails Automating ≈ Platform inference Work in common: Cut fabrics."
    )
    assert "We have judged none of its tasks" in words(page.select_one(".summary"))
    assert not read(page_of(LAMPS).get_absolute_url()).select("#similar")


def placed(study, column, lower, level=1, value=0.5):
    return Position(Figure(measure=Measure(dataset_id=study, column=column), value=value), lower, level, total=100)


@pytest.mark.parametrize(
    ("rated", "seen", "headline", "sentence"),
    [
        (80, (90,), "2 studies agree that AI touches this work more than most.", "tasks more than for those"),
        (10, (0, 55, 0), "2 studies agree that AI touches this work less than most.", "hardly seen to use"),
        (50, (45,), "2 studies agree that AI touches this work about as much", "about as much"),
        (70, (55,), "2 studies roughly agree", "about as much"),
        (90, (10,), "2 studies disagree", "tasks less than for those"),
    ],
)
def test_the_sentences_say_whether_the_studies_agree(rated, seen, headline, sentence):
    positions = [placed(1, "human_rating_beta", rated), placed(2, "observed_exposure", *seen)]

    estimates = Estimates(Figures([], positions, [], set()))

    assert estimates.headline().startswith(headline)
    assert sentence in estimates.sentences()[1]


def test_two_raters_in_one_study_are_not_agreement():
    estimates = Estimates(Figures([], [placed(1, "human_rating_beta", 80), placed(1, "dv_rating_beta", 85)], [], set()))

    assert estimates.headline().startswith("One study")
    assert estimates.sentences() == ["AI could speed up more of this job than of most, as rated by people and GPT-4."]


def test_the_map_does_not_say_never_searched_of_a_task_that_lists_a_record(filing):
    make.published(tasks={filing: "untested"})
    assert [words(cell) for cell in read(DETAILS).select(".map tbody td")] == ["Related records only: none tests it"]


def test_a_record_asked_for_before_it_was_published_says_so():
    address, yesterday = make.published().get_absolute_url(), timezone.localdate() - timedelta(days=1)

    page = read(f"{address}?as_of={yesterday}", 404)

    assert "had not been published by then" in words(page)
    assert link(page, "as it is today") == address
    assert "mistyped" in words(read(f"/records/{make.submitted().slug}/?as_of={yesterday}", 404))


def test_a_future_date_gets_a_message_that_suits_the_page(filing):
    for address in (PAGE, make.published().get_absolute_url()):
        page = read(f"{address}?as_of=2999", 400)
        assert "2999 is in the future, and we can only look back" in words(page.main)
        assert not re.search("filter|list|Check the year", words(page.main))
        assert link(page, "as it is today") == address


def test_the_method_gives_the_share_of_jobs_that_is_assessed(tmp_path):
    assert "No employment figures are loaded" in words(read("/method/").select_one("#coverage"))
    run("import_catalogue", write_world(tmp_path))
    make.task(of=page_of(KITES))

    coverage = words(read("/method/").select_one("#coverage"))

    assert re.match(r"How much is covered 1 occupation has been assessed. That is \d+% of US jobs: 12,340 of", coverage)
