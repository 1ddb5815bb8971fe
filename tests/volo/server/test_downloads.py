"""A download that has not yet begun is whole, or it is refused."""

import errno

import pytest
from django.db import OperationalError
from django.test import Client

from tests import factories
from volo.exports import downloads
from volo.exports.bundle import store

pytestmark = pytest.mark.django_db


def test_a_spreadsheet_says_how_long_it_is(client):
    factories.published("Ovens")
    response = client.get("/records.csv")
    body = response.getvalue()
    assert b"Ovens" in body
    assert int(response["Content-Length"]) == len(body)


@pytest.mark.parametrize("error", [OperationalError("connection lost"), OSError(errno.ENOSPC, "No space left")])
def test_a_failure_after_the_first_rows_is_a_503(monkeypatch, error):
    def cut_short(*arguments, **options):
        yield "slug,headline\r\n"
        raise error

    monkeypatch.setattr(downloads, "csv_lines", cut_short)
    response = Client(raise_request_exception=False).get("/records.csv")
    assert (response.status_code, response["Retry-After"]) == (503, "5")


def test_a_full_disk_refuses_the_bundle_until_there_is_room(client, monkeypatch):
    def fill_the_disk(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    factories.published()
    client.raise_request_exception = False
    with monkeypatch.context() as full:
        full.setattr(store, "save_bundle", fill_the_disk)
        response = client.get("/data/register.zip")
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert client.get("/data/register.zip").getvalue().startswith(b"PK")
