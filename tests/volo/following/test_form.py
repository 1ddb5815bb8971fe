"""Asking, confirming and leaving."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from occupations.catalogue.entry_pages import save_codes
from occupations.models import OccupationCode
from tests import factories as make
from tests.mail_server import path_in, text_of
from tests.occupations.releases import KITES, page_of, run
from tests.servers import wait_until
from tests.volo.following.readers import ask, confirmation_links, digests, follow, later, tables_holding
from tests.volo.pages.reader import read, words
from volo.server.logs import DiscreetFormatter
from volo.website.following import acts
from volo.website.models import Follow, Follower, FollowRequest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("mail", "address"), [(False, "https://register.example"), (True, "")])
def test_it_is_offered_only_with_mail_and_the_sites_address(client, settings, mail, address):
    settings.MAIL_CONFIGURED, settings.SITE_URL = mail, address
    make.published(tasks=[make.task(of=make.occupation("Nurse"))])

    assert (client.get("/follow/").status_code, ask("ada@example.org").status_code) == (404, 404)
    assert [path for path in ("/", "/week/", "/occupations/nurse/") if "/follow/" in client.get(path).text] == []
    assert "Following is off" in run("send_digests")


def test_only_a_post_follows_or_leaves_and_leaving_erases_the_address(smtp, settings):
    settings.ALLOWED_HOSTS = ["*"]
    make.occupation("Nurse"), make.occupation("Clerk")
    scanner = Client(enforce_csrf_checks=True)
    assert read("/follow/?occupation=nurse").select_one("option[selected]")["value"] == "nurse"
    assert scanner.post("/follow/", {"email": "ada@example.org"}).status_code == 403

    for _double_click in range(2):
        ask(" Ada Byron <Ada@Example.ORG> ", "nurse", HTTP_HOST="elsewhere.example")
    [link] = confirmation_links(smtp)
    assert (words(read(link).h1), scanner.head(link).status_code) == ("Follow Nurse?", 200)
    assert not Follower.objects.exists()
    for _double_click in range(2):
        assert "You are following Nurse" in scanner.post(link, follow=True).text
    assert (Follow.objects.count(), tables_holding("ada@example")) == (1, ["website_follower"])

    ask("ada@example.org", "clerk")
    run("send_digests")
    [message] = smtp.taken()
    waiting, leave = path_in(message, "confirm"), path_in(message, "unsubscribe")
    assert (words(read(leave).h1), Follower.objects.count()) == ("Unsubscribe", 1)
    for _again in range(2):
        response = scanner.post(leave, {"List-Unsubscribe": "One-Click"})
        assert (response.status_code, "You are unsubscribed" in response.text) == (200, True)
    assert tables_holding("ada@example") == []
    assert set(FollowRequest.objects.values_list("mailbox", flat=True)) == {""}
    assert [scanner.post(each).status_code for each in (link, waiting)] == [404, 404]
    assert not Follower.objects.exists()


def test_one_job_can_be_dropped_under_a_new_slug_and_the_last_unsubscribes(client, smtp):
    nurse, _ = make.occupation("Nurse"), make.occupation("Clerk")
    leave = follow("ada@example.org", "nurse", "clerk", "")
    nurse.slug = "ward-nurse"
    nurse.save()

    assert [each["value"] for each in read(leave).select("[name=stop]")] == ["", "clerk", "ward-nurse"]
    for job in ("", "\0", "ward-nurse", "ward-nurse"):
        client.post(leave, {"stop": job})
    assert words(read(leave).select_one(".followed")) == "Clerk"
    client.post(leave, {"stop": "clerk"})
    assert tables_holding("ada@example") == []


def test_a_follow_passes_to_the_occupation_that_takes_over_a_stand_in(smtp, catalogue):
    stand_in = page_of(KITES)
    follow("ada@example.org", stand_in.slug)
    job = make.occupation("Kitewright")
    save_codes([OccupationCode(occupation=job, code=KITES, fit="exact")])
    assert page_of(KITES) == job
    make.published("Robots sew kites", occupations=[job])

    assert "Robots sew kites" in digests(smtp)["ada@example.org"]


def test_the_answer_is_the_same_for_a_follower_a_stranger_and_a_full_mailbox(smtp):
    follow("ada@example.org")
    spellings = ["vic.tim@gmail.com", "VICTIM@gmail.com", "victim+1@googlemail.com", "v.ictim+2@GMAIL.com"]
    ask("warm@example.org")
    answers = []
    for address in ("ada@example.org", "stranger@example.org", *spellings):
        with CaptureQueriesContext(connection) as queries:
            response = ask(address)
        assert not any('"website_follower"' in each["sql"] for each in queries)
        answers.append((response.status_code, response["Location"], len(queries)))

    assert (len(set(answers)), answers[0][0], smtp.received) == (1, 302, [])
    run("send_digests")
    assert sorted(str(each["To"]) for each in smtp.taken() if "mail.com" in each["To"]) == sorted(spellings[:3])


def test_senders_are_limited_singly_and_together(smtp, monkeypatch):
    codes = [ask(f"reader{n}@example.org", REMOTE_ADDR=f"2001:db8::{n}").status_code for n in range(11)]
    assert codes == [302] * 10 + [429]
    monkeypatch.setattr(acts, "REQUESTS_AN_HOUR_IN_ALL", 11)
    assert [ask(f"other{n}@example.org").status_code for n in range(2)] == [302, 429]
    with later(days=0.05):
        assert ask("other@example.org").status_code == 302


def test_bad_input_is_refused_by_name_and_kept(smtp):
    bad = ["", "ada", "a@b.org, c@d.org", "a@b.org\nBcc: c@d.org", '"ada"@example.org', "a%b.org@c.org", "a@localhost"]
    bad += ["a@[192.0.2.1]", "=?utf-8?q?ada?=@example.org", "é@example.org", "a" * 300 + "@b.org", "a@b..org"]
    for address in bad:
        response = ask(address)
        assert (response.status_code, list(response.context["form"].errors)) == (200, ["email"]), address
    assert list(ask("ada@example.org", "nurse\0").context["form"].errors) == ["occupation"]
    response = ask("ada@example.org", "no-such-job")
    assert ("not in the register" in response.text, 'value="ada@example.org"' in response.text) == (True, True)
    assert not FollowRequest.objects.exists()
    ask("o'hara@Bücher.example")
    assert FollowRequest.objects.get().email == "o'hara@xn--bcher-kva.example"


def test_an_unconfirmed_address_expires_and_its_link_is_not_logged(client, smtp, caplog):
    ask("ada@example.org")
    [link] = confirmation_links(smtp)
    caplog.handler.setFormatter(DiscreetFormatter())
    with later(days=7.1):
        assert client.post(link).status_code == 404
        assert "unconfirmed addresses erased: 1" in run("send_digests")
    assert tables_holding("ada@example") == []
    assert "/follow/confirm/[hidden]/" in caplog.text


def test_no_account_can_be_given_sight_of_addresses():
    assert not Permission.objects.filter(codename__contains="follow").exists()
    assert not any(admin.site.is_registered(model) for model in (Follower, Follow, FollowRequest))


def test_a_confirmation_goes_at_once_and_the_reader_does_not_wait_for_it(transactional_db, smtp, caplog):
    smtp.at_data["ada@example.org"] = "stall"
    assert ask("ada@example.org").status_code == 302
    assert smtp.stalled.wait(60)
    # The mail server has still not answered, and the register is not locked.
    make.published()
    smtp.may_go_on.set()
    [message] = smtp.taken()
    assert (message["From"], "https://register.example/follow/" in text_of(message)) == (
        "VOLO <desk@register.example>",
        True,
    )

    smtp.stop()
    ask("bob@example.org")
    wait_until(lambda: "waits for send_digests" in caplog.text)
    smtp.start()
    assert (len(confirmation_links(smtp)), confirmation_links(smtp)) == (1, [])
    assert "@example.org" not in caplog.text
