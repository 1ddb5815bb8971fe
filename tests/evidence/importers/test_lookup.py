import pytest
from django.core.exceptions import ValidationError

from common.http import client
from evidence.importers.references import lookup
from evidence.importers.references.lookup import ServiceAwayError, look_up, names_a_work
from tests.stand_ins import babble, drip, hang, hang_up

PAPER = {
    "title": "Clerks &amp; <i>software</i>",
    "container-title": "Example Review",
    "publisher": "Example Press",
    "issued": {"date-parts": [[2024, 3]]},
}


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" 10.5555/REV/a1 ", "https://doi.org/10.5555/rev/a1"),
        ("doi: 10.5555/rev/a1.", "https://doi.org/10.5555/rev/a1"),
        ("dx.doi.org/10.5555%2Frev%2Fa1", "https://dx.doi.org/10.5555%2Frev%2Fa1"),
        ("https://press.example/article/10.5555/rev/a1/799?login=no", None),
        ("https://press.example/content/10.5555/rev/a1v2.full.pdf", None),
        ("https://press.example/article?id=10.5555/rev/a1&type=print", None),
    ],
)
def test_a_doi_or_a_link_that_holds_one_fills_in_a_source(outside, typed, url):
    outside.work("10.5555/rev/a1", **PAPER)

    source = look_up(typed)

    assert (source.title, source.publisher, source.published) == ("Clerks & software", "Example Review", "2024-03")
    assert (source.pk, source.identifier, source.url) == (None, "doi:10.5555/rev/a1", url or typed)


@pytest.mark.parametrize("typed", ["2410.07095", "arXiv:2410.07095v2", "https://arxiv.org/abs/2410.07095"])
def test_an_arxiv_id_is_looked_up_by_the_doi_that_arxiv_gives_it(outside, typed):
    outside.work("10.48550/arXiv.2410.07095", publisher="arXiv")

    source = look_up(typed)

    assert (source.identifier, source.url) == ("arXiv:2410.07095", "https://arxiv.org/abs/2410.07095")


@pytest.mark.parametrize("typed", ["", "Annual report", "https://news.example/story", "doi:", "10.5555/" + "a" * 2000])
def test_text_that_names_no_work_asks_nobody(outside, typed):
    assert not names_a_work(typed)
    with pytest.raises(ValidationError, match="holds no DOI"):
        look_up(typed)
    assert not outside.requests


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404,), "does not know"),
        ((204,), "no details"),
        ((406,), "no details"),
        ((200, b"\n<!doctype html><html>A landing page</html>"), "no details"),
        ((302, b"", "http://news.example/paywall"), "no details"),
    ],
)
def test_an_unknown_doi_is_not_the_services_fault(outside, answer, message):
    outside.pages = {"/doi/": answer, "/paywall": (403,)}

    with pytest.raises(ValidationError, match=message) as raised:
        look_up("10.5555/none")
    assert not isinstance(raised.value, ServiceAwayError)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((429,), "error 429"),
        ((503,), "error 503"),
        ((200, b"\xff\xfe"), "not a reference"),
        ((200, []), "not a reference"),
        ((200, {"title": {"odd": 1}}), "no usable title"),
        ((200, bytes(client.SIZE_LIMIT + 1)), "too long"),
        ((302, b"", "/doi/again"), "redirects without end"),
        ((302, b"", "ftp://news.example/"), "other than an http"),
        ((302, b"", "http://[broken"), "host name is not known"),
        ((302, b"", "http://news.example:port/"), "makes no sense"),
        (babble, "makes no sense"),
        (hang_up, "refused or broken"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_service_that_misbehaves_is_said_to_be_away(outside, answer, cause):
    outside.pages["/doi/"] = answer

    with pytest.raises(ServiceAwayError, match=cause):
        look_up("10.5555/a")


@pytest.mark.parametrize("answer", [hang, drip])
def test_a_slow_service_is_given_up_on(outside, monkeypatch, answer):
    monkeypatch.setattr(lookup, "TIME_LIMIT", 0.2)
    outside.pages["/doi/"] = answer

    with pytest.raises(ServiceAwayError, match="did not answer within"):
        look_up("10.5555/a")


def test_a_doi_cannot_lead_the_server_into_its_own_network(outside):
    outside.hosts["intranet.example"] = ["10.0.0.5"]
    outside.pages["/doi/"] = (302, b"", "http://intranet.example/")

    with pytest.raises(ServiceAwayError, match="private address"):
        look_up("10.5555/a")
    assert outside.dialled == ["127.0.0.1"]


def test_look_ups_can_be_turned_off(outside, settings):
    settings.DOI_URL = ""

    with pytest.raises(ServiceAwayError, match="turned off"):
        look_up("10.5555/a")
