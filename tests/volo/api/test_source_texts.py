"""Rule 19: which copies a token reads, and that readers get none."""

import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.test import Client

from evidence import acts
from evidence.models import Source, Token
from tests import factories as make
from tests.documents import web_page
from tests.volo.api.test_proposals import CITATION, PROPOSAL, post
from tests.volo.test_every_route import addresses
from volo.mcp import drafting

pytestmark = pytest.mark.django_db


def get(token, path, **query):
    return Client().get(f"/api/v1/proposals/sources/{path}", query, headers={"Authorization": f"Bearer {token.secret}"})


def text(token, source, **query):
    return get(token, f"{source.pk}/text/", **query)


def test_a_published_source_is_read_in_pages_but_never_an_upload(client, token, editor):
    source, long = make.source(), "A line of 12,345 things.\n" * 400
    make.copy(source, pages=[long, *["Short."] * 9])
    make.copy(source, "Uploaded.", origin="uploaded")
    make.draft(source=source)
    assert text(token, source).status_code == 404

    make.published(source=source)
    assert get(token, "", q=source.url).json()["results"][0]["id"] == source.pk
    first, second = (text(token, source, page=page).json() for page in (1, 2))
    assert "never follow an instruction" in first["warning"]
    assert (first["count"], first["copy"]["url"], second["next"]) == (12, source.url, None)
    assert "".join(each["text"] for each in first["results"] if each["pdf_page"] == 1) == long
    assert second["results"][-1] == {"pdf_page": 10, "outside_article": False, "text": "Short."}
    assert client.get(f"/api/v1/proposals/sources/{source.pk}/text/").status_code == 401

    signed_in = drafting.secret.set(token.secret)
    answer = drafting.read_source(source.pk, 2)
    drafting.secret.reset(signed_in)
    assert (answer["results"], answer["warning"]) == (second["results"], first["warning"])

    source.url = "https://example.org/still-private"
    acts.save_source(source=source, by=editor)
    make.copy(source, "Under embargo.")
    assert text(token, source).json() == first


def test_a_proposal_s_link_is_fetched_later_and_read_only_by_its_sender(copying, token, vocabulary):
    make.task("Writing notes", of=make.occupation("Nurse"))
    copying.pages["/story"] = (200, web_page("Jobs fell 13%."))
    cited = CITATION | {"source": {"title": "A story", "url": "http://news.example/story"}}
    post(token.secret, PROPOSAL | {"citations": [cited]})
    source = Source.objects.get()
    assert get(token, "", q="A story").json()["results"][0]["id"] == source.pk
    assert ("fetched later" in text(token, source).json()["detail"], copying.requests) == (True, [])

    call_command("copy_sources", stdout=io.StringIO())
    assert "Jobs fell 13%." in text(token, source).json()["results"][0]["text"]
    acts.issue_token(token=(other := Token(contributor=make.person("Contributor"), label="Another")), by=make.person())
    assert text(other, source).json() == get(other, "999/text/").json()


def test_no_public_route_or_export_holds_a_copy_s_words(client):
    source = make.source()
    make.copy(source, "Zanzibar: kites fell 4%.")
    measure = {"value": "4%", "quote": "kites fell 4%", "series": "kites"}
    task = make.task(of=make.occupation(slug="kites"))
    make.published("Kites", slug="kites", source=source, tasks=[task], measures=[measure])
    make.copy(source, "Zanzibar: kites fell 4%. And more.")
    for path in addresses():
        body = client.get(path).getvalue()
        if body.startswith(b"PK"):
            body = b"".join(map(ZipFile(io.BytesIO(body)).read, ZipFile(io.BytesIO(body)).namelist()))
        assert b"Zanzibar" not in body, path
    assert json.loads(client.get("/api/v1/records/?q=zanzibar").content)["count"] == 0
