import re
from base64 import b32decode
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django_otp.oath import totp

from accounts.models import User
from tests import factories as make
from tests.forms import Form, words
from tests.servers import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


@pytest.fixture
def ann():
    return make.user("Editor", username="ann", email="ann@example.org")


def sign_in(password=make.PASSWORD, code="", **client_options):
    form = Form(Client(**client_options), "/admin/login/?next=/admin/")
    return form.fill(username="ann", password=password, code=code).press()


def is_in(page):
    return words(page, "#content h1") == "The desk"


def code_for(key):
    return f"{totp(key):06}"


def enrol(client):
    form = Form(client, "/admin/authenticator/")
    key = b32decode(words(form.response, "code"))
    assert is_in(form.fill(code=code_for(key)).press())
    return key


def test_five_failures_start_a_cool_off_that_ends(ann, clock):
    for _ in range(5):
        page = sign_in("wrong")
    assert (page.status_code, "15 minutes" in words(page)) == (429, True)
    assert sign_in().status_code == 429
    assert is_in(sign_in(REMOTE_ADDR="192.0.2.7"))

    clock.shift(timedelta(minutes=16))
    assert is_in(sign_in())


def test_once_enrolled_a_password_is_not_enough_and_a_code_works_once(ann, clock):
    elsewhere = make.signed_in(ann)
    key = enrol(make.signed_in(ann))
    clock.shift(60)

    assert not is_in(elsewhere.get("/admin/", follow=True))
    assert "Enter your authenticator’s code" in words(sign_in())
    assert is_in(sign_in(code=code_for(key)))
    assert "wrong or already used" in words(sign_in(code=code_for(key)))


def test_wrong_codes_count_towards_the_cool_off(ann, clock):
    enrol(make.signed_in(ann))
    assert [sign_in(code="x").status_code for _ in range(5)] == [200, 200, 200, 200, 429]


def test_a_wrong_code_neither_enrols_nor_removes(ann, clock):
    client = make.signed_in(ann)
    assert "wrong or already used" in words(Form(client, "/admin/authenticator/").fill(code="1").press())
    assert is_in(sign_in())
    clock.shift(60)
    key = enrol(client)
    Form(client, "/admin/authenticator/").fill(code="1").press()
    assert not is_in(sign_in())

    clock.shift(60)
    Form(client, "/admin/authenticator/").fill(code=code_for(key)).press()
    assert is_in(sign_in())


def test_where_it_is_required_nothing_opens_before_enrolling(ann, settings):
    settings.REQUIRE_TOTP = True
    client = make.signed_in(ann)
    for url in ("/admin/", "/admin/evidence/record/", "/admin/evidence/record/export/", "/admin/autocomplete/"):
        assert client.get(url).url == "/admin/authenticator/"
    enrol(client)
    assert client.get("/admin/evidence/record/").status_code == 200


def test_a_managing_editor_lets_a_locked_out_editor_back_in(ann):
    enrol(make.signed_in(ann))
    for _ in range(5):
        sign_in("wrong")
    manager = make.signed_in(make.user("Managing editor"))
    for action in ("unlock", "remove_authenticator"):
        Form(manager, "/admin/accounts/user/").fill(action=action, _selected_action=ann.pk).press("index", "0")
    assert is_in(sign_in())


def test_a_managing_editor_adds_an_account_but_cannot_reach_every_right():
    manager, owner = make.user("Managing editor"), make.user()
    client = make.signed_in(manager)
    form = Form(client, "/admin/accounts/user/add/").fill(password1=make.PASSWORD, password2=make.PASSWORD)
    form.fill(username="ann", groups=manager.groups.get().pk, is_superuser="on").press()
    Form(client, f"/admin/accounts/user/{manager.pk}/change/").fill(is_superuser="on").press()

    assert is_in(sign_in())
    assert User.objects.get(is_superuser=True) == owner
    assert client.get(f"/admin/accounts/user/{owner.pk}/password/").status_code == 403


def test_a_password_is_reset_by_one_mail(ann, settings, client, mailoutbox):
    settings.MAIL_CONFIGURED = True
    assert "Forgotten your password?" in words(client.get("/admin/login/"))
    for _ in range(2):
        Form(client, "/admin/password-reset/").fill(email="ANN@example.org").press()
    [mail] = mailoutbox

    link = re.search(r"/admin/password-reset/\S+", mail.body)[0]
    form = Form(client, client.get(link, follow=True))
    form.fill(new_password1="a whole new phrase", new_password2="a whole new phrase").press()

    assert is_in(sign_in("a whole new phrase"))


def test_without_mail_there_is_no_reset(client):
    assert "Forgotten" not in words(client.get("/admin/login/"))
    assert client.get("/admin/password-reset/").status_code == 404


def test_a_stale_enrolment_tab_does_not_remove_the_authenticator(ann, clock):
    client = make.signed_in(ann)
    stale = Form(client, "/admin/authenticator/")
    key = enrol(client)
    clock.shift(60)

    assert "already on" in words(stale.fill(code=code_for(key)).press())
    assert not is_in(sign_in())


def test_a_reset_mail_that_failed_does_not_block_the_retry(ann, settings, client, mailoutbox):
    settings.MAIL_CONFIGURED, working = True, settings.EMAIL_BACKEND
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    for settings.EMAIL_BACKEND in ("django.core.mail.backends.smtp.EmailBackend", working):
        Form(client, "/admin/password-reset/").fill(email="ann@example.org").press()
    assert len(mailoutbox) == 1


def test_changepassword_ends_a_cool_off(ann, monkeypatch):
    for _ in range(5):
        sign_in("wrong")
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a whole new phrase")
    call_command("changepassword", ann.username)
    assert is_in(sign_in("a whole new phrase"))
