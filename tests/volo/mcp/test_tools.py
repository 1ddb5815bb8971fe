import os
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from httpx2 import AsyncClient
from mcp import StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests import factories
from tests.volo.exports.parsing import ask, with_client
from volo.api.proposals.examples import ASSESSMENT
from volo.mcp.server import ANSWER_LIMIT

# Tools run in other threads or processes, which see only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)
COMMAND = [sys.executable, str(settings.CONTENT_DIR / "manage.py"), "mcp"]


@pytest.fixture
def environment():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    return {**os.environ, "DATABASE_URL": url, "VOLO_SITE_URL": "https://volo.example.org"}


@pytest.fixture
def port(varied, environment):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*COMMAND, "--http", f"127.0.0.1:{port}"], env=environment) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


async def look_up_a_job(client):
    tools = (await client.list_tools()).tools
    assert len(tools) == 8
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    found = (await client.call_tool("resolve_job_title", {"title": "ward sister"})).structured_content
    occupation = (await client.call_tool("get_occupation", {"slug": found["results"][0]["slug"]})).structured_content
    assert occupation["url"] == "https://volo.example.org/occupations/nurse/"
    assert occupation["tasks"][0]["judgement"]["under_review"] is True


def test_over_stdio(varied, environment):
    with_client(StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=environment), look_up_a_job)


def test_over_http_for_known_hosts_only(port):
    def status(**headers):
        http = HTTPConnection("127.0.0.1", port)
        http.request("POST", "/mcp", "{}", {"Content-Type": "application/json", **headers})
        return http.getresponse().status

    with_client(f"http://127.0.0.1:{port}/mcp", look_up_a_job)

    assert status(Host="elsewhere.example") == 421
    assert status(Origin="https://elsewhere.example") == 403
    assert status(Host="volo.example.org") == status()


async def propose(client):
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    schema = tools["propose_record"].input_schema["properties"]["record"]
    assert "measures" in schema["properties"]["citations"]["items"]["properties"]
    assert not any("publish" in name for name in tools)
    refused = await client.call_tool("propose_assessment", {"assessment": ASSESSMENT | {"titel": "Hygienist"}})
    assert '"titel": ["There is no such field."]' in refused.content[0].text
    result = await client.call_tool("propose_assessment", {"assessment": ASSESSMENT | {"onet_code": ""}})
    assert not result.is_error, result.content
    return result.structured_content


def test_a_token_comes_from_the_environment_over_stdio(token, environment):
    server = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=environment | {"VOLO_TOKEN": token.secret})
    assert with_client(server, propose)["status"] == "waiting"


def test_a_token_comes_with_each_request_over_http(token, port):
    http = AsyncClient(headers={"Authorization": f"Bearer {token.secret}"})
    receipt = with_client(streamable_http_client(f"http://127.0.0.1:{port}/mcp", http_client=http), propose)
    assert receipt["url"] == f"https://volo.example.org/api/v1/proposals/assessments/{receipt['id']}/"
    with_client(f"http://127.0.0.1:{port}/mcp", look_up_a_job)


def test_the_tools_tell_what_the_api_tells(client, varied, settings):
    settings.SITE_URL = "https://volo.example.org"

    def api(path):
        return client.get(f"/api/v1/{path}").json()

    assert ask("get_record", slug="robots").structured_content == api("records/robots/")
    assert ask("get_occupation", slug="nurse").structured_content == api("occupations/nurse/")
    assert ask("list_changes").structured_content["results"] == api("changes/")["results"]
    assert ask("describe_register").structured_content["coverage"] == api("coverage/")
    [found] = ask("find_evidence", q="scribes", stage=["deployment"], date_from="2024").structured_content["results"]
    assert found.items() <= api("records/scribes/").items()
    assert {"url", "stage", "not_shown", "assessment", "notices"} <= set(found)


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("find_evidence", {"stage": ["bogus"]}, "Choose from: capability"),
        ("find_evidence", {"page": 9}, "page contains no results"),
        ("get_occupation", {"slug": "nobody"}, "resolve_job_title"),
        ("get_record", {"slug": "a\0"}, "slug"),
        ("find_evidence", {"stag": "pilot"}, "no argument “stag”. It takes: q,"),
        ("propose_record", {"record": {}}, "needs a token"),
        ("list_queue", {}, "needs a token"),
    ],
)
def test_a_refusal_says_what_to_try(vocabulary, tool, arguments, advice):
    result = ask(tool, **arguments)

    assert result.is_error
    assert advice in result.content[0].text


def test_answers_are_bounded_and_say_when_they_were_cut():
    for _ in range(11):
        factories.published(applies="Long. " * 1600, not_shown="Long. " * 1600)

    result = ask("find_evidence")
    answer = result.structured_content

    assert len(result.content[0].text) <= ANSWER_LIMIT
    assert (answer["count"], len(answer["results"]), answer["next_page"]) == (11, 10, 2)
    assert answer["shortened"]
    assert "shortened" not in ask("find_evidence", page=2).structured_content


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)

    with pytest.raises(CommandError, match=r"pip install 'volo\[mcp\]'$"):
        call_command("mcp")


def test_http_needs_both_host_and_port():
    with pytest.raises(CommandError, match="--http must be HOST:PORT"):
        call_command("mcp", http=":8001")
