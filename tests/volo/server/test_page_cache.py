import gzip
from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace

import pytest
import time_machine
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import path
from django.utils import timezone

import volo.urls
from evidence import acts
from evidence.models import Stage
from occupations.models import Occupation
from tests import factories
from volo.server.page_cache import PageCache


def written_to_meanwhile(request):
    factories.occupation()
    return HttpResponse()


def with_cookie(request):
    response = HttpResponse()
    response.set_cookie("visitor", "1")
    return response


renderings = count()
urlpatterns = [
    path("count/", lambda request: HttpResponse(str(next(renderings)))),
    path("today/", lambda request: HttpResponse(str(timezone.localdate()))),
    path("filler/", lambda request: HttpResponse("x" * int(request.GET["size"]))),
    path("racing/", written_to_meanwhile),
    path("personal/user/", lambda request: HttpResponse(str(request.user))),
    path("personal/cookie/", with_cookie),
    path("personal/language/", lambda request: HttpResponse(headers={"Vary": "Accept-Language"})),
    *volo.urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def cache(db):
    # As the test client does, keep the connection that holds the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    # A fixed hour, because the cache starts afresh with each one.
    with time_machine.travel(timezone.now().replace(minute=0)):
        yield PageCache(WSGIHandler(), max_bytes=2**21)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def get(cache, address, **headers):
    answer = SimpleNamespace()

    def start_response(status, sent):
        answer.status, answer.headers = int(status[:3]), dict(sent)

    answer.body = b"".join(cache(RequestFactory().get(address, headers=headers).environ, start_response))
    return answer


@pytest.mark.parametrize(
    "address",
    [
        *("/", "/occupations/", "/occupations/baker/", "/records/?stage=deployment", "/records/ovens/"),
        *("/search/?q=baker", "/method/", "/changes/", "/data/", "/records.atom", "/api/v1/records/"),
    ],
)
def test_a_public_page_comes_back_whole_without_being_rendered(cache, address, django_assert_num_queries):
    factories.published(slug="ovens", tasks=[factories.task(of=factories.occupation("Baker"))])
    first = get(cache, address)
    with django_assert_num_queries(0):
        assert get(cache, address) == first
    assert first.status == 200
    assert {"Content-Security-Policy", "X-Frame-Options", "X-Content-Type-Options", "ETag"} <= set(first.headers)
    assert "Set-Cookie" not in first.headers


def test_a_retraction_reaches_a_reader_who_sends_the_old_etag(cache):
    edition = factories.published(slug="ovens", tasks=[factories.task(of=factories.occupation("Baker"))])
    addresses = ("/records/ovens/", "/occupations/baker/", "/records/", "/records.atom", "/api/v1/records/")
    etags = {address: get(cache, address).headers["ETag"] for address in addresses}

    def statuses():
        return {get(cache, address, if_none_match=etag).status for address, etag in etags.items()}

    assert statuses() == statuses() == {304}
    acts.retract(record=edition.record, by=factories.author(), note="The source withdrew it.")
    assert statuses() == {200}


def test_a_date_never_proves_a_copy_current(cache):
    factories.published()
    assert get(cache, "/records.atom", if_modified_since="Fri, 01 Jan 2100 00:00:00 GMT").status == 200


CHANGES = {
    "correction": lambda edition, task: factories.revised(edition.record, means="Marker."),
    "notice": lambda edition, task: acts.add_notice(record=edition.record, by=factories.author(), note="Marker."),
    "judgement": lambda edition, task: factories.judgement(task, reason="Marker.", cites=[edition]),
    "stage wording": lambda edition, task: Stage.objects.update(definition="Marker."),
    "occupation wording": lambda edition, task: Occupation.objects.update(title="Marker."),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_the_very_next_request_shows_a_change(cache, change):
    task = factories.task()
    edition = factories.published(slug="ovens", tasks=[task])
    assert b"Marker." not in get(cache, "/records/ovens/").body
    change(edition, task)
    assert b"Marker." in get(cache, "/records/ovens/").body


def test_a_restore_is_seen_at_once(cache, transactional_db, tmp_path):
    edition = factories.published("As backed up", slug="ovens")
    call_command("backup", tmp_path / "backup")
    factories.revised(edition.record, headline="As corrected")
    assert b"As corrected" in get(cache, "/records/ovens/").body
    call_command("restore", tmp_path / "backup", "--replace")
    assert b"As corrected" not in get(cache, "/records/ovens/").body


def test_a_page_does_not_outlive_its_day(cache):
    with time_machine.travel(datetime(2030, 1, 1, 23, 59, 59, tzinfo=UTC), tick=False) as clock:
        assert get(cache, "/today/").body == b"2030-01-01"
        clock.shift(1)
        assert get(cache, "/today/").body == b"2030-01-02"


@pytest.mark.parametrize(
    "address", ["/personal/user/", "/personal/cookie/", "/personal/language/", "/admin/login/", "/healthz", "/racing/"]
)
def test_it_keeps_nothing_personal_or_half_changed(cache, address):
    assert get(cache, address).status == 200
    assert not cache.pages


def test_a_request_with_credentials_is_private(cache):
    assert get(cache, "/today/", authorization="Bearer secret").headers["Cache-Control"] == "private, no-cache"
    assert not cache.pages


def test_a_kept_page_is_not_served_to_another_host(cache):
    assert get(cache, "/method/").status == 200
    assert get(cache, "/method/", host="elsewhere.example").status == 400


def test_each_reader_gets_an_encoding_that_they_asked_for(cache):
    packed = get(cache, "/method/", accept_encoding="gzip, br")
    assert gzip.decompress(packed.body) == get(cache, "/method/").body


def test_it_stays_within_its_size_and_keeps_what_is_used(cache):
    popular = get(cache, "/count/")
    for size in range(100_000, 100_040):
        assert get(cache, "/count/") == popular
        get(cache, f"/filler/?size={size}")
    get(cache, "/filler/?size=1000000")
    assert 2**20 < sum(len(page.body) for page in cache.pages.values()) <= 2**21
    assert max(len(page.body) for page in cache.pages.values()) == 100_039


def test_a_size_of_nothing_turns_it_off(cache):
    cache = PageCache(cache.site, max_bytes=0)
    assert get(cache, "/count/").body != get(cache, "/count/").body
