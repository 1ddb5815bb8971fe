import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from common.child_process import UnreadableError
from evidence import acts
from evidence.models import Lead
from tests import factories as make
from tests.evidence.inbox.feeds import arrive, item, rss, watched
from tests.forms import Form, words
from tests.occupations.releases import run, write_csv

PLACES = ["Leeds", "Turin", "Lagos", "Quito", "Osaka", "Perth"]


@pytest.fixture
def rank(vocabulary, tmp_path):
    def ranked(*rows):
        run("import_leads", write_csv(tmp_path / "leads.csv", [("title", "decision"), *rows]))
        return list(Lead.objects.filter(status="open"))

    return ranked


def test_it_learns_from_the_registers_sources_and_then_from_decisions(rank):
    for place in PLACES[:3]:
        make.published(f"Warehouse robots changed picking in {place}")
    waiting = [("Warehouse robots arrive at a depot", ""), ("Harvest drones over the orchard", "")]
    waiting += [(f"Bond yields rise at the {place} auction", "") for place in PLACES]

    waiting += [("Größe", "")]

    first, *others = rank(*waiting)
    assert first.title == "Warehouse robots arrive at a depot"
    assert first.why.startswith("Like the register’s sources: ")
    assert "robots" in first.why or "warehouse" in first.why
    assert [lead.title for lead in others if round(lead.score, 3) > 0.5] == []

    decided = [(f"Harvest drones fly in {place}, part {n}", "keep") for place in PLACES for n in range(10, 13)]
    decided += [(f"Warehouse robots sold in {place}, lot {n}", "dismiss") for place in PLACES for n in range(10, 13)]
    leads = rank(*decided)
    assert (len(leads), leads[0].title) == (len(waiting), "Harvest drones over the orchard")
    assert leads[0].why.startswith("Like leads that were kept or the register’s sources: ")
    assert leads[-1].why == ""


def test_a_few_leads_do_not_sink_for_being_alike(rank):
    for place in PLACES[:3]:
        make.published(f"Warehouse robots changed picking in {place}")
    alike = [f"Early evidence on employment and warehouse robots, {place}" for place in PLACES[3:]]

    leads = rank(*((title, "") for title in (*alike, "Bond yields rise")))
    assert [bool(lead.why) for lead in leads] == [True, True, True, False]


def test_a_job_with_no_record_comes_before_one_that_has_several(rank):
    covered, bare = make.occupation("Glazier"), make.occupation("Locksmith")
    for job in covered, bare:
        make.task(of=job)
    for place in PLACES[:3]:
        make.published(f"Software changed the work in {place}", occupations=[covered])

    leads = rank(("Software changed the work of locksmiths", ""), ("Software changed the work of glaziers", ""))
    assert [list(lead.occupations.all()) for lead in leads] == [[bare], [covered]]
    assert "No record on Locksmith yet" in leads[0].why
    assert "No record" not in leads[1].why


def test_with_nothing_to_learn_from_the_newest_is_first_and_a_known_source_last(rank):
    make.source(url="https://example.org/known", title="Known")
    arrive("Older"), arrive("Newer"), arrive("Known", "https://example.org/known")
    assert [lead.title for lead in rank(("Newest", ""))] == ["Newest", "Newer", "Older", "Known"]


def test_the_first_few_decisions_move_their_likes(rank):
    make.published("Warehouse robots changed picking")
    waiting = [(f"{what} in {place}", "") for what in ("Harvest drones fly", "Bond yields rise") for place in PLACES]
    for decided in ("Bond yields rise again", "dismiss"), ("Harvest drones fly again", "keep"):
        leads = rank(*waiting, decided)
        assert {lead.title[:7] for lead in leads[: len(PLACES)]} == {"Harvest"}, decided


def test_read_now_ranks_and_explains_with_no_timer(outside, vocabulary, editor_client, real_child_process):
    for place in PLACES[:3]:
        make.published(f"Warehouse robots changed picking in {place}")
    watched(outside, rss(item("Warehouse robots arrive"), *(item(f"Bond yields rise in {each}") for each in PLACES)))
    Form(editor_client, "/admin/evidence/watch/", ".object-tools form").press()
    first = words(editor_client.get("/admin/evidence/lead/"), ".lead:first-child")
    assert first.startswith("Warehouse robots arrive Why Like the register’s sources: ")


def test_read_now_keeps_its_leads_if_ranking_fails(outside, editor_client, monkeypatch):
    def fail(ids):
        raise UnreadableError("it took too long")

    monkeypatch.setattr("evidence.inbox.ranking.rank_in_child", fail)
    watched(outside, rss(item("Warehouse robots arrive")))
    assert "leads added: 1" in words(Form(editor_client, "/admin/evidence/watch/", ".object-tools form").press())


def test_an_upload_is_ranked_once_it_is_confirmed(editor_client, django_capture_on_commit_callbacks):
    make.source(url="https://example.org/known", title="Known")
    file, address = (
        SimpleUploadedFile("leads.csv", b"title,url\nNew,\nKnown,example.org/known"),
        "/admin/evidence/lead/import/",
    )
    with django_capture_on_commit_callbacks(execute=True) as after_preview:
        preview = editor_client.post(address, {"file": file})
    with django_capture_on_commit_callbacks(execute=True):
        editor_client.post(address, {"previewed": preview.context["form"].cleaned_data["previewed"], "_confirm": "1"})
    assert (after_preview, [lead.title for lead in Lead.objects.all()]) == ([], ["New", "Known"])


def test_a_stranger_can_neither_bury_the_inbox_nor_hide_a_new_version(rank, client):
    paper = "https://arxiv.org/abs/2410.07095"
    make.published("Warehouse robots changed picking", source=make.source(url=f"{paper}v1"))
    best = rank(("Warehouse robots arrive", ""), *((f"Bond yields rise in {place}", "") for place in PLACES))[0]
    for link in "https://example.org/buy-now", f"{paper}v99":
        client.post("/suggest/", {"url": link})
    assert (Lead.objects.filter(from_stranger=True).count(), Lead.objects.first()) == (2, best)
    assert rank(("Bond yields fall", ""))[0] == best

    assert not arrive("Agents", f"{paper}v1").is_new_version
    revised = arrive("Agents", f"{paper}v2")
    assert (revised.version, rank(("Bond yields fall", ""))[0]) == (2, revised)


def test_a_lead_says_that_its_record_was_retracted(vocabulary, editor, editor_client):
    arrive("Known", "https://example.org/known")
    edition = make.published(source=make.source(url="https://example.org/known", title="Known"))
    recorded = "/admin/evidence/lead/?status=recorded"
    assert words(editor_client.get(recorded), ".on-file") == "Its record"
    acts.retract(record=edition.record, by=editor, note="Wrong.")
    assert words(editor_client.get(recorded), ".on-file") == "Its record, since retracted"


def test_a_web_worker_loads_no_heavy_library():
    heavy = {"sklearn", "numpy", "trafilatura", "pypdfium2", "feedparser", "PIL"}
    code = f"import django, sys; django.setup(); import volo.urls; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
