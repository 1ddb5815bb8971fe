"""Each release builds a register, and today's code must give every value that it gave.

It needs the git history and takes a few minutes, so it runs only when named: `make upgrade-check`.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.servers import volo
from tests.volo.exports.parsing import bundle_tables, csv_rows
from volo.backup.archive import BACKUP
from volo.exports.bundle.package import BUNDLE

RELEASES = ["e0393ac", "8b9d690"]
CHECKOUT = Path(__file__).parents[3]
HOST = {"Host": "localhost"}
# The releases left this off a record whose judgement was flagged.
NOW_SAID = " That judgement is now under review."
LISTS = ("records", "occupations", "changes", "stages", "technologies")

# Run by the released code, on top of its starter register.
EDITORIAL_WORK = """
from evidence import acts
from evidence.models import Record, Token
from occupations.models import Occupation, Task
from tests import factories

editor = factories.person("Editor", username="ada")
task = factories.task("Writing notes", of=factories.occupation("Ward nurse"))
first = factories.published("Scribes write 16.9% of notes", slug="scribes", tasks=[task], event_date="2024-03")
factories.judgement(task, cites=[first], by=editor)
factories.revised(first.record, headline="Scribes write 19.6% of notes", slug="scribes-corrected")
acts.add_notice(record=first.record, by=editor, note="A reader has queried this.")
gone = factories.published("Robots do the rounds", slug="robots", tasks=[task], tier="secondary")
acts.retract(record=gone.record, by=editor, note="It never happened.")
records = Record.objects.in_bulk(field_name="slug")
factories.edit(records["mle-bench-2024"], by=editor, means="An editor’s own reading.")
ours = acts.submit(record=records["mle-bench-2024"], by=editor, kind="update", note="Ours.")
acts.publish(edition=ours, by=editor)
factories.edit(records["denmark-no-pay-effect-2025"], by=editor, means="An editor’s own draft.")
records["dsbench-2024"].delete()
acts.cosign(edition=(signed := records["klarna-assistant-2024"].editions.get()), by=editor)
acts.publish(edition=signed, by=editor)
own = Task.objects.get(slug="build-and-tune-the-model")
factories.judgement(own, own.judgements.get().direction, by=editor, reason="An editor’s own reason.")
if hasattr(acts, "write_answer"):
    acts.write_answer(occupation=Occupation.objects.get(slug="paralegal"), text="An editor’s own answer.", by=editor)
token = Token(contributor=factories.author(), label="Research agent")
acts.issue_token(token=token, by=editor)
print(token.secret)
"""
PROPOSAL = {
    "headline": "A hospital drafts notes by machine",
    "stage": "deployment",
    "technology": "cognitive-automation",
    "event_date": "2024-03",
    "occupations": ["ward-nurse"],
    **dict.fromkeys(["applies", "means", "not_shown", "check"], "Some words."),
    "citations": [{"source": {"title": "A report", "url": "https://example.org/r"}, "tier": "primary", "read": "All"}],
}
# Run by today's code.
CARRY_ON = """
from django.db import IntegrityError
from common.db.freshness import current_token
from evidence import acts
from evidence.models import Contributor, Edition, Proposal

record, editor, token = Proposal.objects.get().record, Contributor.objects.get(name="ada"), current_token()
record.save()
print("a draft is private:", current_token() == token)
acts.publish(edition=record.editions.get(), by=editor)
try:
    Edition.objects.update(headline="Rewritten")
except IntegrityError as refusal:
    print(refusal)
"""
TAKE_THE_STARTER = "from tests.volo.server.taking_the_starter import take_it_all; take_it_all()"


@pytest.fixture
def released(release, tmp_path):
    """The command that runs the released code."""
    subprocess.run(["git", "archive", "--output", tmp_path / "code.tar", release], cwd=CHECKOUT, check=True)
    subprocess.run(["tar", "-xf", tmp_path / "code.tar", "-C", tmp_path], check=True)
    return [sys.executable, str(tmp_path / "manage.py")]


def succeed(*arguments, **settings):
    result = volo(*arguments, **settings)
    assert result.returncode == 0, result.stderr
    return result.stdout


def answers(server, secret):
    """All that a program can read, by address."""

    def get(path):
        response = server.get(path.removeprefix("http://localhost"), headers=HOST)
        assert response.ok, (path, response.status_code)
        return response

    def every_page(path):
        while path:
            page = get(path).json()
            yield from page["results"]
            path = page["next"]

    found = {name: list(every_page(f"/api/v1/{name}/")) for name in LISTS}
    details = ["", "coverage/", "resolve/?title=Ward+nurse", "records/robots/", "records/scribes/editions/1/"]
    details += [f"{name}/{each['slug']}/" for name in ("records", "occupations") for each in found[name]]
    details += [f"occupations/{each['slug']}/background/" for each in found["occupations"]]
    found |= {path: get(f"/api/v1/{path}").json() for path in details}
    found |= {"csv": csv_rows(get("/records.csv").content), "bundle": bundle_tables(get("/data/register.zip").content)}
    for row in found["csv"]:
        row |= {name: json.loads(row[name] or "[]") for name in ("measures", "more_sources") if name in row}
    for rows in found["bundle"].values():
        rows.sort(key=lambda row: list(row.values())[:2])  # By their keys, since no order is promised.
    return found | {"receipt": propose(server, secret).json()}


def propose(server, secret):
    headers = {**HOST, "Authorization": f"Bearer {secret}"}
    response = requests.post(f"{server.url}/api/v1/proposals/", json=PROPOSAL, headers=headers, timeout=60)
    assert response.ok, response.text
    return response


def losses(old, new, where=""):
    """Where the new answer lacks a value of the old. It may have more fields, columns and tables."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from losses(value, new[key], f"{where}/{key}") if key in new else [f"{where}/{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where}/{number}")
    elif old != new and f"{old}{NOW_SAID}" != new:
        yield f"{where} was {old!r:.200} and is {new!r:.200}"


def test_the_comparison_sees_a_lost_field_row_or_value():
    old = {"gone": 1, "rows": [1, 2], "value": [{"date": "2024"}], "same": {"a": None}}
    new = {"rows": [1], "value": [{"date": "2024-01"}], "same": {"a": None, "added": 1}}
    assert [loss.split()[0] for loss in losses(old, new)] == ["/gone", "/rows", "/value/0/date"]


@pytest.mark.parametrize("release", RELEASES)
def test_what_a_release_stored_opens_whole(release, released, serve, new_database_url, database_url, tmp_path):
    home, backup, bundle, sheet = (tmp_path / name for name in ("home", "backup.zip", "bundle.zip", "records.csv"))
    in_place, elsewhere = ({"VOLO_HOME": home, "DATABASE_URL": url} for url in (new_database_url, database_url))
    server = serve(manage=released, **in_place).wait()
    secret = succeed("shell", "-v0", "-c", EDITORIAL_WORK, manage=released, **in_place).strip()
    assert propose(server, secret).status_code == 201
    old = answers(server, secret)
    assert {"correction", "retraction"} <= {change["kind"] for change in old["changes"]}
    bundle.write_bytes(server.get("/data/register.zip").content)
    sheet.write_bytes(server.get("/records.csv").content)
    server.stop()
    succeed("backup", backup, manage=released, **in_place)
    succeed("restore", backup, **elsewhere)
    # Its spreadsheet is read as the very records that are on file, and its files are known for what they are.
    read = succeed("import_records", sheet, "--as", "ada", **elsewhere)
    assert f"Drafts added: 0, already on file: {len(old['csv'])}," in read, read
    assert BUNDLE.fits(bundle)
    assert BACKUP.fits(backup)

    for settings in (in_place, elsewhere):
        server = serve(**settings).wait()
        if settings is in_place:
            assert "For an editor to do in the admin" in succeed("load_starter", **settings)
        lost = list(losses(old, answers(server, secret)))
        assert not lost, "\n".join(lost[:50])
        assert server.get("/records/scribes/").url.endswith("/scribes-corrected/")
        said = succeed("shell", "-v0", "-c", CARRY_ON, **settings)
        assert "a draft is private: True" in said
        assert "This is frozen" in said
        assert PROPOSAL["headline"] in server.get("/records/?occupation=ward-nurse").text
        server.stop()
    print(succeed("shell", "-v0", "-c", TAKE_THE_STARTER, **in_place))
