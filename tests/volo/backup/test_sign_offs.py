from django.core.management import call_command

from evidence import acts
from tests import factories


def test_a_restore_brings_back_sign_offs_but_none_that_was_withdrawn(register, client, tmp_path, capsys):
    editor, job = factories.person("Editor"), register.occupations.get()
    withdrawn, _ = (acts.sign_off(each, by=editor) for each in (register, job))
    call_command("backup", tmp_path / "backup.zip")
    # By somebody whom the backup does not know.
    acts.withdraw_sign_off(withdrawn, by=factories.person("Managing editor"))

    call_command("restore", tmp_path / "backup.zip", "--replace")

    assert "withdrawn sign-offs" in capsys.readouterr().out
    assert client.get("/api/v1/records/scans/").json()["reviewed"] is None
    assert client.get(f"/api/v1/occupations/{job.slug}/").json()["reviewed"]["by"]["name"] == editor.name
