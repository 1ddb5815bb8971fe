"""Reading searches of arXiv and OpenAlex."""

import json

import pytest

from evidence.inbox.searches import arxiv_query
from evidence.models import Lead, Watch
from tests.evidence.inbox.feeds import arxiv_search, asked, watch
from tests.occupations.releases import run

pytestmark = pytest.mark.django_db
KEY = "a-secret-key"


def papers(month, count):
    return [(f"24{month:02}.{number:05}v1", f"2024-{month:02}-15") for number in range(count)]


def test_plain_words_become_arxivs_syntax():
    assert arxiv_query('"language model" (jobs OR ti:wages) AND NOT cat:cs.CV') == (
        'all:"language model" AND ( all:jobs OR ti:wages ) ANDNOT cat:cs.CV'
    )
    assert arxiv_query("ti:(jobs OR wages)") == "ti:(jobs OR wages)"


def test_arxiv_is_paged_at_its_pace_back_to_the_last_read_and_an_empty_page_loses_nothing(outside):
    outside.pages["/arxiv/api"] = arxiv_search(old := [*papers(3, 1), *papers(1, 4)], empty_at=[2])
    watch("robots", kind="arxiv")
    assert "failed: 0, leads added: 5" in run("fetch_leads")
    assert [round(wait) for wait in outside.waits] == [3, 3, 3]
    assert "Watches read: 0" in run("fetch_leads", "--due")

    outside.pages["/arxiv/api"] = arxiv_search([])
    assert "failed: 0, leads added: 0" in run("fetch_leads")
    outside.pages["/arxiv/api"] = arxiv_search([*papers(6, 1), *papers(5, 3), *old], empty_at=[2, 2])
    assert "failed: it gave an empty page" in run("fetch_leads")
    assert Lead.objects.count() == 7
    outside.requests.clear()
    assert "failed: 0, leads added: 2" in run("fetch_leads")
    assert len(outside.requests) == 3
    assert Lead.objects.first().published == "2024-06-15"


def test_a_search_that_is_too_wide_says_so(outside, monkeypatch):
    monkeypatch.setattr("evidence.inbox.searches.PAGE_LIMIT", 2)
    outside.pages["/arxiv/api"] = arxiv_search(papers(3, 9))
    watch("the", kind="arxiv", bookmark={"newest": "2024-01-01"})
    assert "so narrow the search" in run("fetch_leads")


def test_openalex_is_paged_and_its_key_is_never_shown(outside, settings, caplog):
    work = {
        "doi": "https://doi.org/10.1234/ABC",
        "title": "Robots and <i>wages</i>",
        "publication_date": "2024-03-15",
        "primary_location": {"landing_page_url": "https://press.example/1", "source": {"display_name": "Work"}},
        "authorships": [{"author": {"display_name": "Ada Lovelace"}}, {"author": None}],
        "abstract_inverted_index": {"fell": [1, 4], "Wages": [0], "and": [2], "jobs": [3]},
    }
    bare = {"id": "https://openalex.org/W2", "title": "Bare", "doi": None, "primary_location": None, "authorships": 1}
    pages = {"*": ([work], "two"), "two": ([bare, None], "three"), "three": ([], None)}

    def answer(request):
        if asked(request).get("api_key") != KEY:
            return request.reply(401)
        results, cursor = pages[asked(request)["cursor"]]
        return request.reply(200, {"meta": {"count": 2, "next_cursor": cursor}, "results": results})

    outside.pages["/openalex/works"] = answer
    settings.OPENALEX_URL, settings.OPENALEX_KEY = f"{outside.url}/openalex", KEY
    printed = run("add_watch", f"https://api.openalex.org/works?search=robots+wages&api_key={KEY}")
    printed += run("fetch_leads") + run("fetch_leads")
    assert list(Lead.objects.order_by("pk").values_list(*Lead.DETAILS)) == [
        (
            *("Robots and wages", "https://press.example/1", "doi:10.1234/abc", ["Ada Lovelace"]),
            *("Work", "2024-03-15", "Wages fell and jobs fell"),
        ),
        ("Bare", "https://openalex.org/W2", "", [], "", "", ""),
    ]
    assert "from_publication_date:2024-02-14" in outside.requests[-1]

    settings.OPENALEX_KEY = f"{KEY}-mistyped"
    printed += run("fetch_leads")
    assert "“OpenAlex: robots wages” failed: it refused the key in VOLO_OPENALEX_KEY." in printed
    outside.pages["/openalex/works"] = (200, b"<html>")
    assert "its answer makes no sense" in run("fetch_leads")
    assert KEY not in printed + caplog.text + str(Watch.objects.values().get())


def test_real_replies_of_arxiv(outside, shared):
    replies = {path.name[:13]: json.loads(path.read_text()) for path in (shared / "data/arxiv-replies").iterdir()}

    def read(*names, status=None):
        def answer(request):
            reply = replies[names[min(int(asked(request)["start"]) // 10, len(names) - 1)]]
            request.reply(status or reply["status_code"], reply["body"].encode())

        outside.pages["/arxiv/api"] = answer
        return run("fetch_leads")

    watch("testing", kind="arxiv")
    assert "failed: 0, leads added: 0" in read("id_0000.0000_")
    assert "did not understand the search" in read("id_abc_s0_m10")
    assert "arXiv answered with an error" in read("id_abc_s0_m10", status=200)
    assert "leads added: 20" in read("q_testing_s0_", "q_testing_s10", "id_0000.0000_")
    assert "failed: 0, leads added: 1" in read("id_1605.08386")
    lead = Lead.objects.get(identifier="arXiv:1605.08386")
    assert (lead.published, len(lead.authors), lead.version, len(lead.abstract) > 400) == ("2016-05-26", 2, 1, True)
