import pytest
from django.test import Client

from common.db.freshness import current_token
from evidence.acts import requests
from evidence.models import OccupationRequest
from tests import factories as make
from tests.forms import soup

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _nobody_has_asked():
    requests.asked.clear()


def ask(occupation, address="192.0.2.1", **headers):
    client = Client(enforce_csrf_checks=True, REMOTE_ADDR=address)
    return client.post(f"{occupation.get_absolute_url()}request/", headers=headers)


def counted():
    return sum(OccupationRequest.objects.values_list("count", flat=True))


def test_a_reader_asks_with_one_button_and_only_a_count_is_kept(client, editor_client):
    job = make.occupation("Thatcher")
    page, token = client.get(job.get_absolute_url()), current_token()
    assert soup(page).select_one("form[method=post]")["action"] == "/occupations/thatcher/request/"

    answers = [ask(job), ask(job), ask(job, "192.0.2.2")]

    assert all("Your request is counted" in each.text and not each.cookies for each in answers)
    assert list(OccupationRequest.objects.values()[0]) == ["id", "occupation_id", "hour", "count"]
    assert (counted(), current_token(), bool(page.cookies)) == (2, token, False)
    assert soup(editor_client.get("/admin/")).select(".candidates tbody td")[2].text == "2"


def test_one_reader_or_a_crowd_is_limited():
    jobs = [make.occupation() for _ in range(6)]
    assert [ask(job).status_code for job in jobs] == [200] * 5 + [429]
    assert [ask(jobs[5], f"198.51.100.{n}").status_code for n in range(21)] == [200] * 20 + [429]
    assert counted() == 25


def test_a_link_another_site_or_an_assessed_job_counts_nothing(client):
    job = make.occupation()
    assert client.get(f"{job.get_absolute_url()}request/").url == job.get_absolute_url()
    assert ask(job, **{"Sec-Fetch-Site": "cross-site"}).status_code == 302
    assert ask(make.task().occupation).status_code == 302
    assert client.post("/occupations/none/request/").status_code == 404
    assert counted() == 0
