import json

import bibtexparser
import pytest
import rispy
from django.template.loader import render_to_string

from evidence import acts, public
from evidence.models import Record
from tests import factories as make
from tests.volo.pages.reader import headlines, link, part, read, words

PARTS = [
    "Event date / reported",
    "Evidence stage",
    "Tasks this bears on",
    "Where this applies",
    "What this means",
    "What it does not yet show",
    "What you can check",
    "Does it change the assessment?",
    "Source",
]


def test_mle_bench_shows_every_part_and_answers_no(starter):
    page = read("/records/mle-bench-2024/")

    header = page.select_one("main header")
    assert words(header).startswith("Capability Cognitive automation 9 October 2024 The best AI system")
    assert link(header, "Machine learning engineer") == "/occupations/machine-learning-engineer/"
    assert [words(heading) for heading in page.select(".record > section > h2")] == PARTS
    assert "A demo, benchmark or paper." in part(page, "Evidence stage")
    building, deciding = map(words, page.select(".bearings > li"))
    assert building.startswith("Building and tuning the model Choosing an approach")
    assert "Automating ≈ Platform inference" in building
    assert building.endswith("Points to automation")
    assert "Still human-led ≈ Platform inference" in deciding
    assert deciding.endswith("Does not test this task")
    assert part(page, "Does it change the assessment?") == (
        "No. Capability evidence cannot move a judgement on its own, and the 2 linked judgements stand."
    )
    for fact in ("OpenAI", "arXiv:2410.07095", "(model)", "paper itself was not opened", "No co-signature is needed"):
        assert fact in part(page, "Source")
    assert "model-written" in words(read("/method/"))
    assert "No person has reviewed it" in words(read("/method/"))


def test_a_record_that_moved_a_judgement_answers_yes():
    task = make.task("Typing letters")
    edition = make.published(tasks=[task])
    make.judgement(task, cites=[edition], reason="It is routine now.")

    answer = part(read(edition.get_absolute_url()), "Does it change the assessment?")

    assert answer.startswith("Yes.")
    assert "“Typing letters”" in answer


def test_a_secondary_record_names_its_cosigner_as_a_person():
    edition = make.published(tier="secondary")

    source = part(read(edition.get_absolute_url()), "Source")

    assert "Secondary." in source
    assert f"by {edition.cosigned_by.name} (person)" in source
    assert "No co-signature" not in source


def test_doubtful_sources_are_marked():
    record = make.draft(source=(source := make.source(title_reconstructed=True)))
    record.citations.create(source=make.source(), tier="secondary")
    acts.publish(edition=(edition := acts.submit(record=record, by=make.author())), by=make.author())
    acts.retract_source(source=source, by=make.author(), note="The journal withdrew it.")

    page = read(edition.get_absolute_url())

    first, second = map(words, page.select(".source"))
    assert "Title reconstructed" in first
    assert "marked retracted" in first
    assert "Not verified" not in first
    assert "Not verified" in second
    assert "The journal withdrew it." in words(page.select_one(".banner"))


def test_each_edition_keeps_its_own_text_and_tasks():
    job = make.occupation()
    kept, dropped, added = (make.task(title, of=job) for title in ("Kept", "Dropped", "Added"))
    first = make.published("Bronze in 16.9%", tasks=[kept, dropped], slug="bronze")
    first.record.bearings.filter(task=dropped).update(task=added)
    make.revised(first.record, headline="Bronze in 19.6%", note="Two digits were swapped.")

    old, new = read("/records/bronze/editions/1/"), read("/records/bronze/")

    assert (words(old.h1), words(new.h1)) == ("Bronze in 16.9%", "Bronze in 19.6%")
    assert [words(task) for task in old.select(".bearings h3")] == ["Kept", "Dropped"]
    assert [words(task) for task in new.select(".bearings h3")] == ["Kept", "Added"]
    assert link(old.select_one(".banner"), "Read the latest") == "/records/bronze/"
    assert "Two digits were swapped." in words(new.select_one(".banner"))
    comparison = read(link(new, "See what changed")).select_one(".comparison")
    assert "16.9" in words(comparison.select_one("del"))
    assert "19.6" in words(comparison.select_one("ins"))


def test_a_retracted_record_keeps_every_address_and_leaves_the_lists():
    task = make.task()
    record = make.published("It happened", slug="claim", tasks=[task]).record
    make.judgement(task, cites=[make.revised(record, kind="typo", headline="It happened.")])
    acts.retract(record=record, by=make.author(), note="It did not happen.")

    for address in ("/records/claim/", "/records/claim/editions/1/", "/records/claim/editions/2/"):
        page = read(address)
        assert "This record was retracted It did not happen." in words(page.select_one(".banner"))
        assert words(page.title).startswith("Retracted:")
        assert part(page, "Does it change the assessment?").startswith("No. This record was retracted")
        assert "[Retracted]" in part(page, "Cite this edition")
    assert headlines("/records/") == []

    make.revised(record, note="It did after all.")
    assert "retracted" not in words(read("/records/claim/").select_one(".banner"))
    assert "This edition was retracted" in words(read("/records/claim/editions/2/").select_one(".banner"))


def test_a_notice_stands_over_its_edition_and_travels_with_the_headline():
    record = make.published(slug="claim").record
    acts.add_notice(record=record, by=make.author(), note="The figure is disputed.")
    assert "The figure is disputed." in words(read("/records/claim/").select_one(".banner"))
    assert "Carries a notice" in words(read("/records/").select_one("#records"))

    make.revised(record, kind="update", means="Settled.")
    page = read("/records/claim/")
    assert not page.select(".banner")
    assert "The figure is disputed." in part(page, "Editions and changes")


@pytest.mark.parametrize(
    ("relation", "mark"),
    [("updates", "Later updated"), ("reverses", "Later reversed"), ("contradicts", "Later contradicted")],
)
def test_a_link_between_records_shows_once_both_are_published(relation, mark):
    earlier = make.submitted("Robots hired", slug="hired")
    make.published("Robots let go", slug="let-go", follows=earlier.record, relation=relation)
    assert "Robots hired" not in str(read("/records/let-go/"))

    acts.publish(edition=earlier, by=make.author())
    make.submitted("Unreviewed sequel", follows=earlier.record, relation=relation)

    assert link(read("/records/let-go/"), "Robots hired") == "/records/hired/"
    page = read("/records/hired/")
    assert f"A later record {relation} this one: Robots let go" in words(page)
    assert "Unreviewed" not in str(page)
    assert mark in words(read("/records/").select_one("#records"))


def test_old_addresses_redirect_in_one_hop(client):
    record = make.published(slug="a").record
    for slug in ("b", "a", "机器人"):
        latest = make.revised(record, kind="typo", slug=slug)

    for slug in ("a", "b"):
        response = client.get(f"/records/{slug}/")
        assert (response.status_code, response["Location"]) == (301, latest.get_absolute_url())
        assert "no-cache" in response["Cache-Control"]
    read(latest.get_absolute_url())
    read("/records/b/editions/2/")
    assert client.get("/records/机器人/editions/2/")["Location"] == "/records/b/editions/2/"


@pytest.mark.parametrize(
    "tail",
    ["draft/", "pending/", "pending/editions/1/", "live/editions/0/", "live/editions/2/", "live/editions/1/comparison/",
     "live/editions/2/citation.bib", f"live/editions/{'9' * 30}/"],
)  # fmt: skip
def test_what_was_never_published_is_not_found(tail):
    make.draft(slug="draft"), make.submitted(slug="pending")
    acts.submit(record=make.edit(make.published(slug="live").record, means="New."), by=make.author(), **_AN_UPDATE)

    assert "There is no page" in words(read(f"/records/{tail}", 404).h1)


_AN_UPDATE = {"kind": "update", "note": "More is known."}
AWKWARD = 'R&D <C> "up" 50%\x0b{for} $5 </script>\\'


def test_an_awkward_headline_stays_text():
    page = read(make.published(AWKWARD).get_absolute_url())

    cleaned = " ".join(AWKWARD.split())
    assert page.h1.get_text() == page.select_one("[property='og:title']")["content"] == cleaned
    assert json.loads(page.select_one("script").string)["headline"] == cleaned


def test_citations_are_pinned_to_the_edition_and_parse(client, settings):
    settings.SITE_URL, settings.SITE_NAME = "https://register.example", "Work & Machines"
    make.revised(make.published(slug="claim").record, headline=AWKWARD + "{")
    page, pinned = read("/records/claim/"), "https://register.example/records/claim/editions/2/"

    [entry] = bibtexparser.parse_string(client.get(link(page, "BibTeX")).text).entries
    [reference] = rispy.loads(client.get(link(page, "RIS")).text)

    assert words(page.select_one(".citation")).endswith(pinned)
    assert (entry["url"], entry["author"]) == (pinned, r"{Work \& Machines}")
    assert entry["title"].startswith(r"{R\&D <C>")
    assert (reference["urls"], reference["title"]) == ([pinned], " ".join(AWKWARD.split()) + "{")


def test_the_article_carries_its_corrections():
    make.revised(make.published(slug="claim").record, means="Less.", note="We overstated it.")

    page = read("/records/claim/editions/2/")
    article = json.loads(page.select_one("script[type='application/ld+json']").string)

    assert (article["@type"], article["version"]) == ("Article", 2)
    assert [correction["text"] for correction in article["correction"]] == ["We overstated it."]
    assert page.select_one("link[rel=canonical]")["href"] == "http://testserver/records/claim/"


def test_a_bare_draft_and_a_submission_can_be_previewed():
    bare = acts.create_draft(record=Record(headline="Only a headline"), by=make.author())

    for version in (bare, make.submitted(tier="secondary")):
        html = render_to_string("records/record.html", {"record": public.read_versions([version])[0]})
        assert all(heading in html for heading in PARTS)
        assert "This text is not published" in html
        assert "It needs a co-signature" in html
        assert "None" not in html
