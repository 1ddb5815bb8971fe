"""The suite runs on both databases, so the answers stated here are answers that the two share."""

from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from evidence import acts
from evidence.models import Edition
from occupations.models import Occupation, Task
from tests import factories
from tests.occupations.releases import reworded, run
from volo.filters.filtersets import RecordFilter
from volo.search import indexing
from volo.search.excerpts import excerpt, highlight
from volo.search.fulltext import matching
from volo.search.job_titles import catalogue_titles
from volo.search.models import EditionText, TaskText
from volo.search.query import parse
from volo.search.words import stems

pytestmark = pytest.mark.django_db

AWKWARD = {
    "Bronze in 16.9% of contests": ["16.9%", "16.9", "contest", '"in 16.9"'],
    "Up 16% to 9 sites, for $1,000": ["16", "1000", "1,000", "$1,000"],
    "o1-preview and GPT-4o were tried": ["o1-preview", "O1 preview", "gpt-4o", "AND", "trying"],
    "Nurses' notes": ['"nurse', "nursing", "nurse's", "NURSES’", "nurse*", "(nurse", "nurse:*", "what is the nurse"],
    "C++ generation": ["C++", "c++,", "generate"],
    "C# generals": ["C#", "general"],
    "Vitamin C, not near": ["C", "NOT", "NEAR(", "-vitamin", "^vitamin", "vitamin & !c", "vitamin\\"],
    "Café in Zürich": ["cafe", "ZURICH", "cafe\u0301", "ｃａｆｅ"],
    "Straße ﬁnance": ["strasse", "finance"],
    "Labour organisations' centres": ["labor", "organization", "center"],
    "Mail jo@press.test or see press.test/a_b": ["jo@press.test", "jo", "press.test/a_b", "b"],
    "软件工程师的工作": ["工程师", '"软件"'],
    "Водитель грузовика": ["ВОДИТЕЛЬ"],
    "दफ़्तर में काम": ["काम", "दफ़्तर"],
    "वेतन कम": ["कम"],
    "नर्सों की कमी": ["कमी", "नर्सों"],
    "Skies, dying news": ["sky", "die", "news"],
    "x" * 250: ["x" * 200],
}


def found(q, editions=None):
    return [edition.headline for edition in matching(Edition.objects.live() if editions is None else editions, q)]


def test_an_upgrade_indexes_again_what_an_older_release_split_differently(monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(catalogue_titles, "FORMAT", 0)
        older.setattr(indexing, "stems", list)
        factories.published("काम")
        indexing.rebuild()
    assert found("काम") == []

    indexing.install()

    assert found("काम") == ["काम"]


def test_awkward_words_find_their_record_and_no_other(client):
    source = factories.source(title="Report")
    for headline in AWKWARD:
        factories.published(headline, source=source)

    for headline, queries in AWKWARD.items():
        for q in queries:
            assert found(q) == [headline], q
    for q in ["16.91", "new", '"notes nurses"', "c++ vitamin", '"', '""', "*", "%", "'", "🙂", "title:cafe"]:
        assert found(q) == [], q
    for q in ["16.9%", "o1-preview", '"nurse', "AND", "C++"]:
        for path in ("/search/", "/records/"):
            assert "/records/" + Edition.objects.get(headline=found(q)[0]).slug in client.get(path, {"q": q}).text


@settings(max_examples=150)
@given(text=st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=20) | st.text("ab1.,+#'’ \\\"*:"))
def test_any_text_can_be_indexed_and_finds_itself(text):
    task = factories.task("Anything", description=text[:200])

    assert matching(Task.objects.filter(pk=task.pk), text[:200]).exists() == bool(stems(text[:200]))


def test_a_phrase_keeps_its_order_and_stays_out_of_the_headline():
    factories.published("Closed the call", applies="Centres moved.")
    factories.published("Elsewhere", applies="Two call centres closed.")

    assert found("“call centre”") == ["Elsewhere"]
    assert len(found("call centre")) == 2


def test_a_headline_outranks_a_passing_mention():
    factories.published("Robots stow parcels")
    factories.published("A depot opened", means="It has one robot.")
    for _ in range(3):
        factories.published()

    assert found("robot") == ["Robots stow parcels", "A depot opened"]


def test_sources_are_searched_as_they_were_published():
    source = factories.source(title="Quokka survey", publisher="Wombat Press")
    edition = factories.published(source=source, region="Tasmania")
    source.title = "Unreviewed"
    source.save()
    run("rebuild_search")

    assert found("quokka wombat tasmania") == [edition.headline]
    assert found("unreviewed") == []


def test_unpublished_words_are_not_even_indexed(search):
    factories.draft("Marmoset draft")
    factories.submitted("Marmoset pending")
    live = factories.published("Live")
    acts.submit(record=factories.edit(live.record, means="Marmoset"), by=factories.author(), kind="update", note="Yes")

    for _ in range(2):
        assert search("marmoset") == {}
        assert found("marmoset", Edition.objects.all()) == []
        assert list(EditionText.objects.values_list("pk", flat=True)) == [live.pk]
        run("rebuild_search")


def test_search_follows_corrections_and_retractions_and_remembers_earlier_days(search):
    then = timezone.now() - timedelta(days=5)
    with time_machine.travel(then):
        record = factories.published("Otters").record
    factories.revised(record, headline="Badgers")
    assert (search("otter"), search("badger")) == ({}, {"records": ["Badgers"]})

    acts.retract(record=record, by=factories.author(), note="Wrong.")

    assert search("badger") == {}
    dated = {"as_of": then.date().isoformat()}
    assert [edition.headline for edition in RecordFilter({"q": "otter", **dated}).qs] == ["Otters"]
    assert not RecordFilter({"q": "badger", **dated}).qs


def test_search_combines_with_filters_and_their_counts(client):
    job = factories.occupation()
    tasks = [factories.task(of=job), factories.task()]
    factories.published("Robots tried", stage="pilot", tasks=tasks)
    factories.published("Robots kept", tasks=tasks)
    factories.published("Robots long ago", event_date="2001", tasks=tasks)
    factories.published("Drones kept", tasks=tasks)

    page = client.get("/records/", {"q": "robot", "stage": "deployment", "from": "2024", "occupation": job.slug})

    assert [line.edition.headline for line, *_ in page.context["rows"]] == ["Robots kept"]
    assert page.context["facets"].total == 1


def test_search_follows_wording_and_retirement(search):
    task = factories.task("Folding maps", of=factories.occupation("Navigator", summary="Plots courses."))
    assert search("plotting") == {"occupations": ["Navigator"]}

    task.title, task.occupation.summary = "Rolling charts", "Reads stars."
    task.save()
    task.occupation.save()
    assert search("map") == search("plotting") == {}
    assert search("chart") == {"tasks": ["Rolling charts"]}

    task.retired = True
    task.save()
    assert search("chart") == {}


def test_search_follows_imports_but_not_dry_runs(search, import_release):
    import_release()
    assert search("wick") == {"occupations": ["Lamplighters"]}

    upgrade = reworded("Task Statements", "Trim wicks.", "Polish mantles.")
    import_release(upgrade, "--dry-run")
    assert search("mantle") == {}
    import_release(upgrade)
    assert (search("wick"), search("mantle")) == ({}, {"occupations": ["Lamplighters"]})


def test_rebuilding_takes_in_rows_written_in_bulk():
    Occupation.objects.bulk_create([Occupation(title="Falconer", slug="falconer")])

    run("rebuild_search")

    assert matching(Occupation.objects.all(), "falconers").get().slug == "falconer"


@pytest.mark.django_db(transaction=True)
def test_a_flush_empties_the_index_and_leaves_it_working():
    factories.task("Before")

    call_command("flush", interactive=False)

    assert not TaskText.objects.exists()
    assert matching(Task.objects.filter(pk=factories.task("After").pk), "after").exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plan")
def test_the_index_is_searched_once_and_not_once_for_each_row():
    factories.stage()
    plan = RecordFilter({"q": "robot", "stage": "pilot", "from": "2024"}).qs.explain()

    assert "VIRTUAL TABLE" in plan.splitlines()[0]


def test_an_excerpt_is_the_stretch_with_most_of_the_words():
    filler = "filler " * 60
    passages = ["Only nurses.", f"Nurses {filler}and then nursing robots, {filler}"]

    text = excerpt(passages, parse("nurse robot"))

    assert "<mark>nursing</mark> <mark>robots</mark>," in text
    assert (text[0], text[-1], len(text.split())) == ("…", "…", 34)
    assert excerpt(["The opening.", "The rest."], parse("absent")) == "The opening."


def test_highlighting_leaves_text_as_text():
    assert highlight("<b>R&D</b> lt amp", parse("b amp")) == (
        "&lt;<mark>b</mark>&gt;R&amp;D&lt;/<mark>b</mark>&gt; lt <mark>amp</mark>"
    )


@pytest.mark.parametrize(
    ("word", "q"),
    [("Éclair", "eclairs"), ("ﬁling", "file"), ("(Nurses)", "nursing"), ("co_pilot", "pilot"), ("dying", "die")],
)
def test_an_excerpt_finds_a_word_however_it_begins(word, q):
    assert "<mark>" in excerpt(["Nothing here.", f"{'word ' * 100}{word}"], parse(q))
