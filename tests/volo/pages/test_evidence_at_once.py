"""The occupation and record pages show their evidence before anything is opened."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.utils.dateformat import format as format_date

from evidence import acts
from evidence.models import Move
from occupations.models import BusinessFunction, Degree, Figure, Measure
from tests import factories as make
from tests.occupations.releases import KITES, LAMPS, page_of, run
from tests.occupations.world import write_world
from tests.volo.pages.reader import link, read, words

PAGE = "/occupations/clerk/"


def on(day):
    return time_machine.travel(datetime(2025, 3, day, 12, tzinfo=UTC))


def unfolded(address):
    main = read(address).main
    for fold in main.select("details"):
        fold.extract()
    return main


def answer(job, **fields):
    acts.write_answer(occupation=job, text="It is going.", to_check="Count.", by=make.author(), **fields)


def test_the_answer_and_each_evidenced_task_lead_to_their_records_unfolded():
    filing = make.task("Filing", of=make.occupation("Clerk"))
    paper = make.source(authors=["Ada Okoro", "Li Wei"], published="2022")
    trial = make.published(
        "<b>Robots</b> file", slug="trial", tasks=[filing], design="randomised", source=paper, countries=["US"]
    )
    claim = make.published(tasks=[filing], event_date="2025", interested_party="Acme sells it.")
    make.judgement(filing, cites=[claim, trial])
    answer(filing.occupation)
    named = unfolded(PAGE).select_one(".drawn-on")
    assert words(named).startswith("Draws on:")
    assert {each["href"] for each in named.select("a")} == {"/records/trial/", claim.get_absolute_url()}

    answer(filing.occupation, draws_on=[trial.record])
    acts.add_notice(record=trial.record, by=make.author(), note="Queried.")
    notice = f"Carries a notice {format_date(trial.changes.get().at, 'j F Y')}: Queried."
    page = unfolded(PAGE)

    assert words(page.select_one(".drawn-on")) == (f"Draws on: Ada Okoro et al., 2022: <b>Robots</b> file {notice}")
    assert words(page.select_one(".ways .plain li")) == (
        f"Filing <b>Robots</b> file Deployment, 2024, US {notice} "
        "Two sources, one a randomised trial, one with an interested party, the newest from 2025."
    )
    assert link(page, "Robots") == "/records/trial/"

    for each in (trial, claim):
        acts.retract(record=each.record, by=make.author(), note="Wrong.")
    assert words(unfolded(PAGE).select_one(".ways .plain li")) == (
        "Filing Under review No record that it cites still stands."
    )


def test_a_job_with_records_links_to_some_even_if_nothing_rests_on_them():
    job = make.occupation("Clerk")
    first, *_, last = (make.published(occupations=[job], event_date=f"202{n}") for n in range(4))
    dated = unfolded(f"{PAGE}?as_of={last.published_at:%Y-%m-%d}").select_one(".drawn-on")
    assert dated.a["href"] == last.permalink

    later = make.published(scope="all", event_date="2025", follows=last.record, relation="contradicts")
    make.judgement(make.task(of=job))
    answer(job, draws_on=[])
    named = unfolded(PAGE).select_one(".drawn-on")

    assert (words(named).startswith("On file:"), first.headline in words(named)) == (True, False)
    assert named.a["href"] == last.get_absolute_url()
    assert link(named, "A record of 2025 contradicts it") == later.get_absolute_url()
    assert link(named, "All 4 records") == "/records/?occupation=clerk"


def test_there_are_at_most_four_folds_and_every_old_anchor_leads_on(tmp_path):
    run("import_catalogue", write_world(tmp_path))
    job = page_of(KITES)
    tasks = [make.task(of=job) for _ in range(5)]
    make.judgement(tasks[0]), make.judgement(tasks[0], cites=[make.published(tasks=tasks[:1])])
    make.published(occupations=[job]), [make.published(scope="all") for _ in range(3)]
    make.task("Telex", of=job, retired=True)
    BusinessFunction.objects.create(title="Kites", slug="kites").occupations.add(job)
    Degree.objects.create(code="01.0100", title="Kites", slug="kites").links.create(soc_code=KITES[:7])
    shared = "statements figures classifications"

    for occupation, stayed, moved in [
        (
            job,
            f"tasks check moves follow as-of country task-{tasks[0].slug}",
            f"{shared} map timeline whole-job checks borrowed retired degrees functions task-telex",
        ),
        (page_of(LAMPS), "ask borrowed moves", f"{shared} related"),
    ]:
        address = occupation.get_absolute_url()
        page, second = read(address), read(address + "details/")
        assert len(page.select("details")) <= 4
        assert [name for name in stayed.split() if not page.find(id=name)] == []
        for name in moved.split():
            assert page.find(id=name).a["href"] == f"{address}details/#{name}"
            assert words(second.find(id=name))
        for each in (page, second):
            ids = [element["id"] for element in each.select("[id]")]
            assert len(ids) == len(set(ids))
        for anchor in page.select("a[href^='#'], a[href*='/details/#']"):
            path, name = anchor["href"].split("#")
            assert (second if path else page).find(id=name)


def test_the_page_is_cited_as_it_stood_on_a_day(client):
    with on(1):
        task = make.task(of=make.occupation("Clerk"))
        make.judgement(task, reason="The first view.")
        cite = read(PAGE).select_one("#cite")
    with on(2):
        make.judgement(task, "new", reason="The second view.")
        task.occupation.title, task.occupation.slug = "Filer", "filer"
        task.occupation.save()
        pinned = client.get(link(cite, "Permanent link"), follow=True).text
        bibtex, ris = (client.get(link(cite, name)).text for name in ("BibTeX", "RIS"))
        finished, running = (read(f"/occupations/filer/?as_of={day}") for day in ("2025-03-01", "2025"))
        assert client.get(f"{PAGE}details/?as_of=2025")["Location"] == "/occupations/filer/details/?as_of=2025"
        assert client.get(f"{PAGE}citation.bib?as_of=2024").status_code == 404

    address = "http://testserver/occupations/clerk/?as_of=2025-03-01"
    assert words(cite.p) == f"VOLO (2025). “Clerk, task by task”. As it stood on 1 March 2025. {address}"
    assert ("The first view." in pinned, "The second view." in pinned) == (True, False)
    assert "title = {{Clerk, task by task}}" in bibtex
    assert "UR  - http://testserver/occupations/filer/?as_of=2025-03-01" in ris
    assert "not over" in words(cite)
    assert "not over" not in words(finished.select_one("#cite"))
    assert link(running, "Permanent link") == "/occupations/filer/?as_of=2025-03-02"


def test_a_poor_related_job_is_left_out_and_an_editors_move_never_is(tmp_path):
    run("import_catalogue", write_world(tmp_path))
    kites, lamps = page_of(KITES), page_of(LAMPS)

    def shown():
        return [words(each) for each in read(kites.get_absolute_url()).select("#moves :is(h2, h3)")]

    def give(column, **values):
        subject = {"measure": Measure.objects.get(column=column), "subject": LAMPS[:7]}
        Figure.objects.update_or_create(**subject, defaults={"value": None, "label": ""} | values)

    for column, poor, fair in [
        ("Employment change, percent", {"value": -0.1}, {"value": 0}),
        ("A_MEDIAN", {"value": 40_000}, {"value": 40_500}),
        ("TOT_EMP", {"value": 100}, {"value": 200}),
        ("Typical education needed for entry", {"label": "Doctoral or professional degree"}, {"label": "None"}),
    ]:
        give(column, **poor)
        assert shown() == [], column
        give(column, **fair)
        assert shown() == ["Related jobs", "Lamplighters"], column

    def judge(job, *directions):
        for direction in directions:
            make.judgement(make.task(of=job), direction)

    judge(lamps, "automating", "new", "new")
    assert shown() == []
    judge(kites, "automating")
    assert shown() == ["Related jobs", "Lamplighters"]
    judge(lamps, "automating")
    assert shown() == []
    acts.save_move(move=Move(occupation=kites, to=lamps, cost="A year.", to_try="Light one."), by=make.author())
    assert shown() == ["If you are thinking of a move", "Lamplighters"]


@pytest.mark.parametrize(
    ("authors", "named"), [([], "Acme"), (["A. Okoro", "L. Wei", "B. Shah"], "A. Okoro et al., Acme")]
)
def test_a_record_names_its_source_drafter_and_reviewer_under_its_headline(authors, named):
    source = make.source(title="On <i>filing</i>", publisher="Acme", authors=authors, url="https://example.org/f")
    edition = make.published(source=source)

    page = read(edition.get_absolute_url())

    byline = page.h1.find_next_sibling()
    assert words(byline) == (
        f"Source: On <i>filing</i> ({named}). This record: Drafted by Test model (model). No person has reviewed it."
    )
    assert link(byline, "filing") == "https://example.org/f"
    assert "In short" not in words(page)

    editor = make.person("Editor")
    acts.sign_off(edition, by=editor)
    assert f"Reviewed by {editor.name}" in words(read(edition.get_absolute_url()).select_one(".byline"))
