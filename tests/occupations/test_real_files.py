"""The publishers' own files give their known figures."""

import pytest

from occupations.figures.queries import figures_for
from occupations.models import Occupation, Statement
from tests.occupations.releases import run, writes

FIGURE_FILES = {
    "bls-oews/national_M2025_dl.xlsx": "Rows: 830, matched: 818, matching nothing: 12",
    "openai-gpts-are-gpts/occ_level.csv": "Rows: 923, matched: 923",
    "openai-gpts-are-gpts/full_labelset.tsv": "Rows: 19,265, matched: 18,739, matching nothing: 526",
    "anthropic-economic-index/labor_market_impacts/job_exposure.csv": "Rows: 756, matched: 756",
    "anthropic-economic-index/labor_market_impacts/task_penetration.csv": "matching nothing: 559",
    "microsoft-working-with-ai/soc_ai_applicability_scores.csv": "Rows: 785, matched: 773, matching nothing: 12",
}


@pytest.mark.usefixtures("starter")
def test_an_upgrade_and_every_study(shared, client):
    data = shared / "data"
    ours = list(Occupation.objects.values())

    assert "statements added: 18,796" in run("import_onet", data / "onet-29.0-excel")
    upgrade = run("import_onet", data / "onet-30.3-text")

    assert "Occupations: 1,016, occupations added: 0" in upgrade
    assert "statements added: 21, statements retired: 21, statements reworded: 5" in upgrade
    assert "job titles: 57,543" in upgrade
    assert writes("import_onet", data / "onet-30.3-text") == []
    assert Statement.objects.current().filter(entry__code="15-1252.00").count() == 17
    assert list(Occupation.objects.assessed().values()) == ours

    for file, counts in FIGURE_FILES.items():
        assert counts in run("import_figures", data / file)
    developers = figures_for("15-1252.00")
    assert [figure.value for figure in developers.amounts[:2]] == [1_687_890, 135_980]
    assert [round(each.figure.value, 4) for each in developers.positions[:2]] == [0.4474, 0.8684]

    found = client.get("/search/", {"q": "dental hygienist"}, follow=True).text
    address = "/occupations/dental-hygienists/"
    assert address in found
    page = client.get(address).text
    assert "No editor has assessed this occupation" in page
    assert "/occupations/medical-assistant/" in client.get(address + "details/").text
