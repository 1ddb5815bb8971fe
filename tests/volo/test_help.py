"""`volo help`. No test here may use the database."""

import sys

import pytest
from django.core.management import get_commands, load_command_class

from tests.servers import free_port, volo
from volo import cli

OUR_APPS = ("volo", "evidence", "occupations", "accounts", "common")


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["volo", *arguments])
        cli.main()
        return capsys.readouterr().out

    return run


def is_ours(name, app):
    """Not one that only guards or refuses a library's command."""
    if app.partition(".")[0] not in OUR_APPS:
        return False
    ancestors = type(load_command_class(app, name)).__mro__[1:]
    return not any(".management.commands." in each.__module__ for each in ancestors)


@pytest.mark.parametrize("arguments", [[], ["help"], ["--help"], ["-h"]])
def test_it_lists_our_commands_and_the_account_ones_a_line_each(run, arguments):
    lines = run(*arguments).splitlines()

    listed = [line.split(maxsplit=1) for line in lines if line.startswith("  ")]
    ours = [name for name, app in get_commands().items() if is_ours(name, app)]
    assert sorted(name for name, summary in listed) == sorted([*ours, "changepassword", "createsuperuser"])
    assert max(map(len, lines)) <= 100
    assert "volo help --all" in lines[-1]


@pytest.mark.parametrize("option", ["--all", "--commands"])
def test_the_rest_are_listed_on_request(run, option):
    assert set(run("help", option).split()) >= {*get_commands(), "migrate", "clean_old_history", "serve"}


@pytest.mark.parametrize(("command", "option"), [("restore", "--replace"), ("migrate", "--plan")])
def test_a_command_gives_its_options_whether_or_not_it_is_listed(run, command, option):
    assert option in run("help", command)


def test_it_answers_while_the_database_is_away(tmp_path):
    result = volo("help", VOLO_HOME=tmp_path, DATABASE_URL=f"postgres://volo@127.0.0.1:{free_port()}/volo")

    assert (result.returncode, result.stderr) == (0, "")
    assert "  import_records  " in result.stdout
