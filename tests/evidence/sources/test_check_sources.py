import io
from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from common import http
from evidence import acts
from evidence.models import ArchiveCopy, Source, SourceAlert
from tests import factories
from tests.stand_ins import PUBLIC, babble, drip, hang, hang_up

STORY = "http://news.example/story"
RETRACTION = {"DOI": "10.5555/notice", "type": "retraction", "updated": {"date-parts": [[2025, 2, 3]]}}
pytestmark = pytest.mark.usefixtures("db", "outside")


def check(*options, days_on=0):
    with time_machine.travel(timezone.now() + timedelta(days=days_on)):
        call_command("check_sources", *options, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def cited(url=STORY, **fields):
    source = factories.source(url=url, **fields)
    factories.published(source=source)
    return source


def desk():
    return sorted(SourceAlert.objects.open().values_list("kind", flat=True))


@pytest.mark.parametrize("status", [404, 410])
def test_a_link_that_is_gone_is_on_the_desk_once_with_its_archive_copy(outside, status):
    outside.pages = {"/story": (301, b"", "/moved"), "/moved": (status,)}
    outside.copies[STORY] = "20240503101500"
    cited()
    factories.source(url="http://news.example/uncited")

    assert "Dry run, nothing written. Links checked: 1, DOIs checked: 0, dead links found: 1" in check("--dry-run")
    assert not SourceAlert.objects.exists()
    assert f"({STORY})" in check()
    before = list(SourceAlert.objects.values())
    assert "dead links found: 0" in check()

    assert list(SourceAlert.objects.values()) == before
    [alert] = before
    assert (alert["kind"], str(alert["dated"])) == ("dead", "2024-05-03")
    assert alert["link"] == f"https://web.archive.org/web/20240503101500/{STORY}"
    assert not ArchiveCopy.objects.exists()


@pytest.mark.parametrize("answer", [(200,), (401,), (403,), (429,), (503,), (302, b"", "/story"), babble])
def test_a_site_that_turns_programs_away_is_never_dead(outside, answer):
    outside.pages["/story"] = answer
    cited()

    printed = check() + check(days_on=30)

    assert desk() == []
    assert ("could not be checked" in printed) == (answer != (200,))


@pytest.mark.parametrize("answer", [hang_up, (500,), "unknown host", "refused"])
def test_a_silent_link_is_dead_only_if_it_stays_silent(outside, answer):
    outside.pages["/story"] = answer
    cited({"unknown host": "http://gone.example/", "refused": "http://news.example:81/"}.get(answer, STORY))

    check()
    check()
    assert desk() == []

    check(days_on=7)
    assert desk() == ["dead"]


@pytest.mark.parametrize("answer", [hang, drip, (504,), (524,)])
def test_a_slow_site_is_never_dead(outside, monkeypatch, answer):
    monkeypatch.setattr(http, "Client", partial(http.Client, time_limit=0.3))
    outside.pages["/story"] = answer
    cited()

    printed = check() + check(days_on=7)

    assert f"{STORY} could not be checked" in printed
    assert not SourceAlert.objects.exists()


@pytest.mark.parametrize(("status", "raised"), [(500, []), (502, []), (521, ["dead"])])
def test_a_faulty_robots_txt_kills_no_link_unless_the_whole_site_is_down(outside, status, raised):
    outside.pages = {"/robots.txt": (status,), "/story": (200,)}
    cited()

    check()
    check(days_on=7)

    assert desk() == raised


def test_an_answer_in_between_starts_the_count_again(outside):
    cited()
    for days_on, answer in enumerate([hang_up, (403,), hang_up]):
        outside.pages["/story"] = answer
        check(days_on=days_on * 7)

    assert desk() == []


def test_a_machine_that_is_cut_off_finds_nothing_dead(outside):
    cited()
    outside.hosts.clear()

    assert "Is this machine online?" in check() + check(days_on=7)
    assert not SourceAlert.objects.exists()


def test_a_link_that_comes_back_or_is_mended_leaves_the_desk(outside, editor):
    cited()
    factories.draft(source=(mended := factories.source(url="http://news.example/typo")))
    check()
    assert desk() == ["dead", "dead"]

    outside.pages["/story"], mended.url = (200,), f"{STORY}/2"
    acts.save_source(source=mended, by=editor)
    check()

    assert desk() == []


def test_the_link_that_readers_see_is_checked_though_the_source_has_moved_on(outside, editor):
    source = factories.source(url="http://news.example/old")
    factories.published(source=source)
    outside.pages["/story"], source.url = (200,), STORY
    acts.save_source(source=source, by=editor)

    check()

    assert SourceAlert.objects.open().get().subject == "http://news.example/old"


def test_a_copy_is_offered_once_and_joins_the_link_if_it_dies(outside, editor):
    outside.pages["/story"], outside.copies[STORY] = (200,), "20240503101500"
    cited()
    check()
    assert desk() == ["archive"]
    assert f"/wayback/wayback/available?url={STORY}&timestamp={timezone.localdate():%Y%m%d}" in outside.requests

    outside.pages["/story"] = (404,)
    check()
    alert = SourceAlert.objects.open().get()
    assert (alert.kind, alert.offers_a_copy) == ("dead", True)

    acts.dismiss_alert(alert=alert, by=editor)
    check()
    assert desk() == []


def closest(**fields):
    found = {"available": True, "status": "200", "url": f"http://web.archive.org/web/20240503101500/{STORY}"}
    return (200, {"archived_snapshots": {"closest": found | fields}})


def test_a_copy_of_an_error_page_is_no_copy(outside):
    outside.pages = {"/story": (200,), "/wayback/": closest(status="404")}
    cited()

    assert "unchecked" not in check()
    assert desk() == []


@pytest.mark.parametrize(
    "answer",
    [
        *[(500,), (200, b"<html>"), (200, b"null"), (200, [1]), (200, {"message": "busy"}), babble, hang_up],
        closest(url="javascript:alert(1)"),
        closest(url="https://elsewhere.example/web/20240503101500/x"),
        closest(url="http://web.archive.org/web/20241399101500/x"),
    ],
)
def test_services_that_answer_nonsense_are_named_and_raise_nothing(outside, answer):
    outside.pages = {"/story": (200,), "/wayback": answer, "/crossref": answer}
    cited(identifier="10.5555/a")

    printed = check()

    assert "The Wayback Machine left 1 unchecked" in printed
    assert "Crossref left 1 unchecked" in printed
    assert desk() == []


def test_a_service_that_asks_to_be_left_alone_is(outside):
    outside.pages["/crossref"] = (429,)
    for number in range(3):
        cited("", identifier=f"10.5555/{number}")

    assert "Crossref left 3 unchecked: it answered with the status 429." in check()
    assert len(outside.requests) == 1


def test_a_retraction_is_reported_and_only_an_editor_marks_it(outside, editor):
    outside.work("10.5555/a", **{"updated-by": [{"type": "correction"}, RETRACTION]})
    outside.work("10.5555/corrected", **{"updated-by": [{"type": "correction"}]})
    outside.work("10.5555/notice", **{"update-to": [RETRACTION]})
    source, *_ = [cited("", identifier=f"10.5555/{name}") for name in ("a", "corrected", "notice", "elsewhere")]

    assert "DOIs checked: 4, dead links found: 0, archive copies found: 0, retractions found: 1" in check()
    assert "retractions found: 0" in check()

    alert = SourceAlert.objects.open().get()
    assert (alert.source, alert.link, str(alert.dated)) == (source, "https://doi.org/10.5555/notice", "2025-02-03")
    assert not Source.objects.exclude(retracted_at=None).exists()
    acts.retract_source(source=source, by=editor, note="The journal retracted it.")
    assert desk() == []


PRIVATE = ["127.0.0.2", "10.0.0.5", "192.168.0.9", "169.254.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"]
PRIVATE += ["::1", "fd00::1", "fe80::1", "::ffff:10.0.0.5", "64:ff9b::a00:5"]


@pytest.mark.parametrize("addresses", [*([each] for each in PRIVATE), [PUBLIC, "10.0.0.5"]], ids=" ".join)
def test_a_private_address_is_refused_at_first_and_at_a_redirect(outside, addresses):
    outside.hosts["inner.example"] = addresses
    outside.pages["/story"] = (302, b"", "http://inner.example/")

    for url in "http://inner.example/", STORY:
        with pytest.raises(http.OutOfBoundsError, match="it leads to a private address"):
            http.Client().get(url)
    assert set(outside.dialled) == {PUBLIC}


def test_a_private_link_is_told_to_nobody_unless_the_operator_allows_it(outside, settings):
    outside.hosts["inner.example"] = ["10.0.0.5"]
    cited("http://inner.example/memo")

    assert "could not be checked: it leads to a private address" in check()
    assert outside.requests == []

    settings.ALLOW_PRIVATE_LINKS = True
    check()
    assert "/memo" in outside.requests


def test_nothing_is_asked_while_the_register_is_locked(outside, monkeypatch):
    cited(identifier="10.5555/a")
    ours, depths = connection.atomic_blocks, []
    monkeypatch.setattr(http.transport, "resolve", lambda *name: depths.append(len(ours)) or outside.resolve(*name))

    check()

    assert depths == [len(ours)] * len(outside.requests) != []
