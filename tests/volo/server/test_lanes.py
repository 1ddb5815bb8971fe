"""Slow work is turned away before it can take the threads that readers need."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from types import SimpleNamespace

import pytest
import requests
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.db.backends.signals import connection_created
from django.test import RequestFactory

from common.db.freshness import current_token
from common.db.locking import register_lock
from evidence.models import Report
from tests import factories
from tests.servers import wait_until
from volo.server.lanes import THREADS_PER_WORKER, Lanes, SingleFile
from volo.server.shared_token import SharedToken


@pytest.fixture
def opened(transactional_db):
    """The connections that are made during the test."""
    found = []

    def note(connection, **signal):
        found.append(connection)

    connection.ensure_connection()
    connection_created.connect(note)
    yield found
    connection_created.disconnect(note)
    for database in found:
        database.close()


def in_a_new_thread(work):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


def get(site, address):
    """Leaves the body unread."""
    answer = SimpleNamespace()

    def start_response(status, headers):
        answer.status, answer.headers = int(status[:3]), dict(headers)

    answer.body = in_a_new_thread(lambda: site(RequestFactory().get(address).environ, start_response))
    return answer


def test_unread_downloads_turn_away_other_downloads_and_nothing_else(opened):
    factories.published()
    site = Lanes(WSGIHandler())
    unread = [get(site, address) for address in ("/records.csv", "/data/register.zip") * 2]
    assert {answer.status for answer in unread} == {200}

    refused = get(site, "/records.csv")
    assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
    assert get(site, "/records/").status == get(site, "/healthz").status == 200

    in_a_new_thread(unread[0].body.close)
    assert get(site, "/records.csv").status == 200


def test_cards_that_wait_to_be_drawn_hold_up_no_page_or_download(opened):
    factories.published(slug="ovens")
    site = Lanes(WSGIHandler())
    while site.cards.places.acquire(blocking=False):
        pass

    refused = get(site, "/cards/records/ovens/any.png")

    assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
    assert get(site, "/records/ovens/").status == get(site, "/overview/stages.csv").status == 200


def test_threads_that_come_and_go_leave_no_connections_behind(opened):
    site = Lanes(WSGIHandler())
    assert {get(site, "/method/").status for _ in range(6)} == {200}
    assert len(opened) == 1


def test_a_request_never_takes_a_token_that_was_asked_for_before_it_arrived(opened, monkeypatch):
    shared, asked, go_on = SharedToken(), Event(), Event()
    read = shared._read

    def slow_to_arrive():
        token = read()
        asked.set()
        assert go_on.wait(60)
        return token

    monkeypatch.setattr(shared, "_read", slow_to_arrive)
    with ThreadPoolExecutor(4) as pool:
        early = pool.submit(shared)
        assert asked.wait(60)
        factories.occupation()
        late = [pool.submit(shared) for _ in range(3)]
        wait_until(lambda: all(each.running() for each in late))
        go_on.set()
    assert {each.result() for each in late} == {current_token()} != {early.result()}


def test_a_server_starts_and_answers_while_an_import_holds_the_lock(database_url, serve):
    factories.published(slug="ovens")
    serve("--empty", DATABASE_URL=database_url).wait().stop()
    crowd = THREADS_PER_WORKER + 8

    with register_lock(), ThreadPoolExecutor(crowd) as pool:
        server = serve("--workers", "1", DATABASE_URL=database_url).wait()
        form = {"text": "The figure is wrong.", "csrfmiddlewaretoken": "a" * 32}
        send = {"url": f"{server.url}/records/ovens/report/", "cookies": {"csrftoken": "a" * 32}, "timeout": 25}
        reports = [pool.submit(requests.post, data=form, **send) for _ in range(crowd)]
        next(as_completed(reports))
        assert server.get("/records/ovens/").status_code == server.get("/healthz").status_code == 200
        assert {(each.result().status_code, each.result().headers["Retry-After"]) for each in reports} == {(503, "5")}
    assert not Report.objects.exists()
    assert "Traceback" not in server.log


def test_a_slow_page_does_not_keep_the_next_one_waiting():
    single_file = SingleFile()

    def next_page():
        with single_file.head_start():
            return "made"

    with ThreadPoolExecutor(1) as pool, single_file.head_start():
        assert pool.submit(next_page).result(60) == "made"
