import re
import socket

import pytest

from accounts.models import User
from evidence.importers.starter.files import read_folder
from evidence.models import Record, Stage
from occupations.models import Occupation
from tests import factories
from tests.occupations.releases import CODE, page_of, run, write_csv
from tests.servers import sign_in, volo, wait_until
from volo.server import setup


def test_nodes_that_start_together_set_up_once(new_database_url, serve):
    nodes = [serve(DATABASE_URL=new_database_url) for _ in range(2)]
    for node in nodes:
        assert node.wait().get("/records/mle-bench-2024/").ok
    logs = "".join(node.log for node in nodes)
    (password,) = re.findall(r"Password: (\S+)", logs)
    assert sign_in(nodes[0], "admin", password).get(f"{nodes[1].url}/admin/").url.endswith("/admin/")
    assert "Traceback" not in logs


def test_a_command_can_come_first_and_an_empty_register_stays_empty(serve, tmp_path):
    (tmp_path / "library.bib").write_text("@article{a, title={Ovens that load themselves}}")
    result = volo("import_sources", tmp_path / "library.bib", VOLO_HOME=tmp_path / "home")
    assert result.returncode == 0, result.stderr

    first = serve("--empty").wait()
    (password,) = re.findall(r"Password: (\S+)", first.log)
    first.stop()
    assert first.process.returncode == 0

    second = serve().wait()
    assert "Password" not in second.log
    assert "Deployment" in second.get("/method/").text
    assert second.get("/records/mle-bench-2024/").status_code == 404
    assert "Ovens that load" in sign_in(second, "admin", password).get(f"{second.url}/admin/evidence/source/").text


def test_workers_do_not_outlive_a_killed_server(database_url, serve):
    server = serve("--empty", DATABASE_URL=database_url).wait()
    server.process.kill()

    def port_is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    wait_until(port_is_free)


def test_a_first_run_that_fails_leaves_nothing_and_is_tried_again(db, monkeypatch):
    def half_a_starter():
        factories.published()
        raise KeyboardInterrupt

    monkeypatch.setattr(setup, "load_starter", half_a_starter)
    with pytest.raises(KeyboardInterrupt):
        setup.first_run(starter=True)
    assert not any(model.objects.exists() for model in (Record, Occupation, Stage, User))
    assert setup.first_run(starter=False)


def test_work_and_accounts_that_came_first_are_left_as_they_are(db):
    factories.published()
    factories.user()
    assert setup.first_run(starter=True) is None
    assert (Record.objects.count(), User.objects.count()) == (1, 1)


def test_a_catalogue_that_came_first_is_taken_over_by_the_starter(db, tmp_path, monkeypatch):
    folders = {"occupations": {"electrician": read_folder("occupations")["electrician"]}, "records": {}, "notes": {}}
    monkeypatch.setattr("evidence.importers.starter.read_folder", folders.get)
    monkeypatch.setattr("evidence.importers.starter.read_functions", dict)
    write_csv(
        tmp_path / "occupation_data.csv", [[CODE, "Title", "Description"], ["47-2111.00", "Wirers", "They wire."]]
    )
    run("import_onet", tmp_path)
    setup.first_run(starter=True)
    assert (page_of("47-2111.00").slug, Occupation.objects.count()) == ("electrician", 1)
