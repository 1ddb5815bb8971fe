"""What a restore refuses to discard unasked, and what it does not undo even when told to."""

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from evidence import acts
from evidence.importers.starter import load_vocabulary
from evidence.models import Report, Stage, Token
from occupations.models import BusinessFunction
from tests import factories


def reword_a_stage():
    stage = Stage.objects.get(slug="pilot")
    stage.name = "Trial"
    stage.save()


def start_anew():
    call_command("flush", interactive=False)
    load_vocabulary()


def issued(to=None):
    token = Token(contributor=to or factories.author(), label="An agent")
    acts.issue_token(token=token, by=factories.author())
    return token


def works(client, token):
    return client.get("/api/v1/proposals/", headers={"Authorization": f"Bearer {token.secret}"}).status_code == 200


def signs_in(client, username, password=factories.PASSWORD):
    return client.post(reverse("admin:login"), {"username": username, "password": password}).status_code == 302


@pytest.mark.parametrize(
    ("occupy", "named"),
    [
        (factories.source, "sources"),
        (factories.user, "users"),
        (factories.author, "contributors"),
        (reword_a_stage, "stages"),
        (lambda: BusinessFunction.objects.create(slug="legal", title="Legal"), "functions"),
    ],
)
def test_any_data_makes_a_register_not_empty(backup, occupy, named):
    start_anew()
    occupy()
    with pytest.raises(CommandError, match=rf"{named}.*--replace"):
        call_command("restore", backup)
    assert not User.objects.filter(username="ada").exists()


def test_access_that_was_taken_away_and_an_erased_email_stay_so(register, client, tmp_path, capsys):
    kept, revoked = issued(), issued()
    left, stayed = factories.person("Editor", username="left"), factories.person("Editor", username="stayed")
    theirs = issued(left)
    closed, still_open = (
        acts.receive_report(edition=register, text="Wrong.", contact=f"{name}@example.org", sender=name)
        for name in ("closed", "open")
    )
    call_command("backup", tmp_path / "backup.zip")
    acts.revoke_token(token=revoked, by=stayed)
    User.objects.filter(username="left").update(is_active=False)
    acts.close_report(report=closed, outcome="Mended.", by=factories.person())

    for _ in range(2):
        call_command("restore", tmp_path / "backup.zip", "--replace")

        assert [works(client, token) for token in (kept, revoked, theirs)] == [True, False, False]
        assert [signs_in(client, name) for name in ("left", "stayed")] == [False, True]
        assert dict(Report.objects.values_list("pk", "contact")) == {closed.pk: "", still_open.pk: "open@example.org"}
        assert "revoked tokens: 1." in capsys.readouterr().out


def test_an_account_keeps_its_present_password_email_rights_and_authenticator(register, client, tmp_path):
    demoted = factories.user(username="demoted", email="old@example.org")
    demoted.groups.set([Group.objects.get(name="Managing editor")])
    enrolled = factories.user("Editor")
    call_command("backup", tmp_path / "backup.zip")
    demoted.set_password("another long password")
    demoted.email, demoted.is_superuser = "", False
    demoted.save()
    demoted.groups.set([Group.objects.get(name="Staff")])
    TOTPDevice.objects.filter(user__username="ada").delete()
    key = TOTPDevice.objects.create(user=enrolled, name="phone").key

    call_command("restore", tmp_path / "backup.zip", "--replace")

    assert not signs_in(client, "demoted")
    assert signs_in(client, "demoted", "another long password")
    now = User.objects.filter(pk=demoted.pk).values_list("email", "is_superuser", "groups__name")
    assert list(now) == [("", False, "Staff")]
    assert list(TOTPDevice.objects.values_list("user", "key")) == [(enrolled.pk, key)]


def test_a_revocation_outlasts_the_restore_of_a_backup_from_before_the_token(backup, client, tmp_path):
    token, account = issued(), factories.user(username="left")
    call_command("backup", tmp_path / "later.zip")
    acts.revoke_token(token=token, by=factories.author())
    User.objects.filter(pk=account.pk).update(is_active=False)

    call_command("restore", backup, "--replace")
    call_command("restore", tmp_path / "later.zip", "--replace")

    assert Token.objects.get().revoked_at
    assert not works(client, token)
    assert not signs_in(client, "left")


def test_another_register_decides_nothing_for_accounts_of_the_same_name_and_id(backup):
    ada = User.objects.get(username="ada")
    start_anew()
    User.objects.create_user("ada", password="not hers", pk=ada.pk, is_active=False)

    call_command("restore", backup, "--replace")

    assert list(User.objects.filter(pk=ada.pk).values_list("password", "is_active")) == [(ada.password, True)]


def test_a_standby_takes_the_accounts_of_a_newer_backup(backup, client, tmp_path):
    ada = User.objects.get(username="ada")
    old_password, seen = ada.password, LogEntry.objects.get().pk
    ada.set_password("another long password")
    ada.save()
    LogEntry.objects.log_actions(ada.pk, [ada], CHANGE)
    call_command("backup", tmp_path / "newer.zip")
    # As the standby is: it has seen none of that.
    User.objects.filter(pk=ada.pk).update(password=old_password)
    LogEntry.objects.filter(pk__gt=seen).delete()
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE sqlite_sequence SET seq = %s WHERE name = 'django_admin_log'"
            if connection.vendor == "sqlite"
            else "SELECT setval('django_admin_log_id_seq', %s)",
            [seen],
        )

    call_command("restore", tmp_path / "newer.zip", "--replace")

    assert User.objects.get(pk=ada.pk).check_password("another long password")
