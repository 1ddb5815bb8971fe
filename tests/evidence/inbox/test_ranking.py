import subprocess
import sys

import pytest

from evidence.models import Lead
from tests import factories as make
from tests.evidence.inbox.feeds import arrive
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

    first = rank(*waiting)[0]
    assert first.title == "Warehouse robots arrive at a depot"
    assert "robots" in first.why or "warehouse" in first.why

    decided = [(f"Harvest drones fly in {place}, part {n}", "keep") for place in PLACES for n in range(10, 13)]
    decided += [(f"Warehouse robots sold in {place}, lot {n}", "dismiss") for place in PLACES for n in range(10, 13)]
    leads = rank(*decided)
    assert (len(leads), leads[0].title) == (len(waiting), "Harvest drones over the orchard")
    assert leads[-1].why == ""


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


def test_a_web_worker_loads_no_heavy_library():
    heavy = {"sklearn", "numpy", "trafilatura", "pypdfium2", "feedparser", "PIL"}
    code = f"import django, sys; django.setup(); import volo.urls; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
