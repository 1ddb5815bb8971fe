"""What assistants' own programs expect of an MCP server."""

import json
import subprocess
from http.client import HTTPConnection

import pytest
from jsonschema import Draft202012Validator
from mcp import StdioServerParameters

from tests.volo.exports.parsing import ask, with_client
from tests.volo.mcp.test_tools import COMMAND, environment, port, propose  # noqa: F401
from volo.api.proposals.examples import ASSESSMENT
from volo.mcp.server import build

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_wrong_token_gets_401_and_a_reader_needs_none(token, port):  # noqa: F811
    def answer(**headers):
        http = HTTPConnection("127.0.0.1", port)
        kinds = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        http.request("POST", "/mcp", json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}), kinds | headers)
        response = http.getresponse()
        return response.status, response.getheader("WWW-Authenticate")

    assert answer(Authorization="Bearer volo_wrong") == (401, 'Bearer error="invalid_token"')
    assert answer() == answer(Authorization=f"Bearer {token.secret}") == (200, None)


def test_the_printed_entry_works_as_pasted(token, environment, tmp_path):  # noqa: F811
    shell = environment | {"VOLO_TOKEN": token.secret, "VOLO_SECRET_KEY": "k" * 50}
    del shell["DJANGO_SETTINGS_MODULE"]
    printed = subprocess.run([*COMMAND, "--print-config"], env=shell, capture_output=True, check=True).stdout
    entry = json.loads(printed)["mcpServers"]["volo"]

    assert (entry["env"]["VOLO_HOME"], entry["env"].get("VOLO_SECRET_KEY")) == (environment["VOLO_HOME"], None)
    server = StdioServerParameters(**entry | {"env": entry["env"] | {"PATH": ""}}, cwd=tmp_path)
    assert with_client(server, propose)["status"] == "waiting"


def test_the_server_and_its_tools_describe_themselves(token):
    server = build(token.secret)
    tools = {tool.name: tool for tool in with_client(server, lambda client: client.list_tools()).tools}

    assert server.version
    assert all(tool.title and tool.title == tool.annotations.title for tool in tools.values())
    harmless = {name for name, tool in tools.items() if tool.annotations.destructive_hint is False}
    assert tools.keys() - harmless == {"revise_proposal", "withdraw_proposal"}
    assert all(tool.annotations.idempotent_hint for tool in tools.values())
    for tool in tools.values():
        Draft202012Validator.check_schema(tool.input_schema)
        assert '"nullable"' not in json.dumps(tool.input_schema)
    assert '{"type": "null"}' in json.dumps(tools["propose_record"].input_schema)
    Draft202012Validator(tools["propose_assessment"].input_schema).validate({"assessment": ASSESSMENT})


def test_an_argument_that_is_null_or_blank_is_left_out(varied):
    expected = ask("find_evidence", q="scribes").structured_content

    assert expected["count"] == 1
    for unset in None, "":
        blanks = dict.fromkeys(["page", "within", "stage", "country", "date_from"], unset)
        assert ask("find_evidence", q="scribes", **blanks).structured_content == expected
    assert ask("get_record", slug="").is_error
