"""A command that brings in drafts knows whose they are."""

import json

import pytest
from django.core.management import CommandError

from evidence.models import AssessmentDraft, Contributor, Record
from tests import factories as make
from tests.evidence.assessments.drafts import hygienist
from tests.files import run_import

FILES = {"import_records": "headline\nRobots arrive\n", "import_assessments": json.dumps(hygienist())}


@pytest.fixture(params=FILES)
def run(request, vocabulary, tmp_path):
    return lambda *options: run_import(request.param, tmp_path / "drafts.txt", FILES[request.param], *options)


def writers():
    return [*Record.objects.values_list("writers__user"), *AssessmentDraft.objects.values_list("proposed_by__user")]


def test_the_only_active_account_is_the_writer(run):
    make.user(is_active=False)
    account = make.user("Contributor")
    run()
    assert writers() == [(account.pk,)]


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
@pytest.mark.parametrize(
    ("roles", "said"), [([], "createsuperuser"), (["Editor", "Staff"], "--as USERNAME"), (["Staff"], "may add")]
)
def test_otherwise_it_refuses(run, roles, said, options):
    for role in roles:
        make.user(role)
    with pytest.raises(CommandError, match=said):
        run(*options)
    assert not writers()
    assert not Contributor.objects.exists()


def test_one_of_several_can_be_named(run):
    _, account = make.user(), make.user()
    run("--as", account.username)
    assert writers() == [(account.pk,)]


def test_whoever_brings_in_a_models_drafts_is_a_writer_too(vocabulary, tmp_path):
    _, ann = make.user(), make.person(first_name="Ann")
    arguments = "import_assessments", tmp_path / "drafts.json", FILES["import_assessments"], "--model", "A model"
    with pytest.raises(CommandError, match="--as USERNAME"):
        run_import(*arguments)
    run_import(*arguments, "--as", ann.user.username)
    assert [str(each) for each in AssessmentDraft.objects.get().writers] == ["A model (model)", "Ann (person)"]
