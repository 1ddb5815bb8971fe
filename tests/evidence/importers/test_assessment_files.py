import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from evidence.models import AssessmentDraft, Contributor
from occupations.models import Occupation
from tests import factories as make
from tests.evidence.assessments.drafts import assessed, hygienist

pytestmark = pytest.mark.django_db

BAKER = """title = "Café baker"
[[tasks]]
title = "Shaping loaves"
description = "By hand."
"""


def run(path, *options):
    out = StringIO()
    if "--as" not in options:
        options += ("--as", (User.objects.first() or make.user()).username)
    call_command("import_assessments", str(path), *options, stdout=out)
    return out.getvalue()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "hygienist.json").write_text(json.dumps(hygienist()))
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "baker.toml").write_text(BAKER, "utf-8")
    (tmp_path / "._baker.toml").write_bytes(b"\0\5\26\7")
    (tmp_path / "notes.txt").write_text("Not a draft.")
    return tmp_path


def test_a_folder_goes_onto_the_desk_once(folder):
    assert "“Shaping loaves” has no judgement." in run(folder, "--model", "A model", "--dry-run")
    assert not Contributor.objects.exists()

    assert "Drafts added: 2, already on file: 0." in run(folder, "--model", "A model")
    assert "Drafts added: 0, already on file: 2." in run(folder, "--model", "A model")

    drafts = AssessmentDraft.objects.waiting()
    assert [(each.latest.content["slug"], str(each.proposed_by)) for each in drafts] == [
        ("dental-hygienist", "A model (model)"),
        ("baker", "A model (model)"),
    ]
    assert not Occupation.objects.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "draft-2.toml").write_bytes(BAKER.replace("\n", "\r\n").encode(encoding))
    run(path, "--as", make.user().username)
    assert AssessmentDraft.objects.get().latest.content["slug"] == "café-baker"


@pytest.mark.parametrize(
    "text",
    [f"```toml\n{BAKER}```\n", BAKER.replace("\n", "\r"), BAKER.replace("é", "e\u0301")],
    ids=["chat", "cr", "nfd"],
)
def test_a_file_is_read_however_it_was_pasted(tmp_path, text):
    (path := tmp_path / "draft-2.toml").write_bytes(text.encode())

    assert ": Café baker (added)" in run(path, "--model", "A model", "--dry-run")


def test_what_the_live_page_already_says_is_no_error(folder):
    assessed()
    assert "Drafts added: 1, already on file: 1." in run(folder, "--model", "A model")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("z.json", '{"title": "Cook", "tasks": [{"titel": "x"}]}', "z.json, tasks.0.titel: There is no such field"),
        ("z.json", "[7]", "z.json, draft 1: An assessment draft is an object"),
        ("z.json", "[" * 100_000, "not valid JSON"),
        ("z.json", "", "z.json"),
        ("z.toml", "title = ", "not valid TOML"),
        ("z.toml", "title = 2024-01-01", "z.toml, title: Not a valid string"),
        ("z.toml", "a = " + "[" * 100_000, "not valid TOML"),
    ],
    ids=range(7),
)
def test_one_bad_file_is_named_and_nothing_is_imported(folder, name, text, said):
    (folder / name).write_text(text)
    with pytest.raises(CommandError, match=said):
        run(folder, "--model", "A model")
    assert not AssessmentDraft.objects.exists()
