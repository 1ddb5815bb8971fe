"""`send_digests`, against a real mail server."""

import subprocess

import pytest
from django.core.management import CommandError
from django.db import connection

from evidence import acts
from tests import factories as make
from tests.mail_server import SITE_URL, path_in, text_of
from tests.occupations.releases import run, writes
from tests.servers import MANAGE, environment
from tests.volo.following.readers import digests, follow, later, tables_holding
from tests.volo.server.conftest import url_of
from volo.website import bulletin
from volo.website.following.digests import Digests
from volo.website.following.mail import Outbox, Outcome

pytestmark = pytest.mark.django_db
READERS = [f"reader{n}@example.org" for n in range(6)]


def test_each_hears_of_their_own_jobs_weekly_at_most_and_of_every_correction(client, smtp, monkeypatch, settings):
    settings.SITE_NAME = "Работа, машины и всё, что с ними происходит каждый день"
    nurse, clerk, cook = (make.task("Notes", of=make.occupation(title)) for title in ("Nurse", "Clerk", "Cook"))
    old = make.published("Before anybody followed", tasks=[nurse])
    make.judgement(nurse, "human-led")
    follow("both@example.org", "nurse"), follow("all@example.org"), follow("cook@example.org", "cook")
    make.published("Before clerks were followed", tasks=[clerk])
    follow("BOTH@example.org", "clerk")
    shared = make.published("R&D <b>scribes</b>", tasks=[nurse, clerk])
    make.draft("A secret draft", tasks=[cook])

    assert "digests sent: 2, nothing new: 1" in run("send_digests", "--dry-run")
    assert (writes("send_digests", "--dry-run"), smtp.received) == ([], [])
    run("send_digests")
    both, everything = smtp.taken()
    assert (both["To"], both["Subject"]) == (
        "both@example.org",
        f"{settings.SITE_NAME}: what is new for Clerk and Nurse",
    )
    assert both["From"].addresses[0].addr_spec == "desk@register.example"
    assert (text_of(both).count("R&D <b>scribes</b>"), "Before" in text_of(both)) == (1, False)
    assert f'<a href="{SITE_URL}/records/{shared.slug}/">R&amp;D &lt;b&gt;' in text_of(both, "html")
    assert ("Before clerks" in text_of(everything), "secret" in text_of(everything)) == (True, False)
    assert dict(both.raw_items())["List-Unsubscribe"] == f"<{SITE_URL}{path_in(both, 'unsubscribe')}>"
    assert both["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert writes("send_digests") == []

    make.judgement(nurse, cites=[shared])
    make.revised(old.record, note="It was 4%, not 40%.", means="It was 4%.")
    make.revised(shared.record, note="The date was wrong.", event_date="2023")
    acts.retract(record=shared.record, by=make.author(), note="It never happened.")
    client.post(path_in(everything, "unsubscribe"), {"List-Unsubscribe": "One-Click"})
    with later(days=6.9):
        assert digests(smtp) == {}
    monkeypatch.setattr(bulletin, "WHOLE", 1)
    monkeypatch.setattr(bulletin, "FIRST_FEW", 1)
    with later(days=7.1):
        [(address, text)] = digests(smtp).items()
        make.revised(old.record, kind="typo", note="A comma.", means="Only, a comma.")
    assert address == "both@example.org"
    for told in ("4%, not 40%", "The date was wrong", "It never happened", "From Still human-led", "Now under review"):
        assert told in text
    assert "New records" not in text
    with later(days=30):
        assert digests(smtp) == {}


def test_trouble_with_one_address_stops_no_other_and_an_outage_loses_nothing(smtp, caplog):
    for address in READERS:
        follow(address)
    make.published("Robots arrive")
    smtp.stop()
    with pytest.raises(CommandError, match="taking no mail"):
        run("send_digests")
    smtp.start()
    smtp.at_rcpt = {READERS[0]: f"550 No {READERS[0]} here", READERS[1]: "450 Later", READERS[2]: "hang up"}
    smtp.at_data = {READERS[3]: "451 Later", READERS[4]: "hang up"}

    said = run("send_digests")

    assert "digests refused: 1, digests put off: 3, digests in doubt: 1" in said
    assert ([each["To"] for each in smtp.taken()], "@" in said + caplog.text) == (READERS[4:], False)
    smtp.at_rcpt, smtp.at_data = {}, {}
    assert list(digests(smtp)) == READERS[1:4]
    with later(days=1.1):
        [(address, text)] = digests(smtp).items()
    assert (address, "Robots arrive" in text) == (READERS[0], True)


def test_a_refused_address_is_tried_less_often_and_erased_only_once_others_mail_is_taken(smtp):
    gone, reached = READERS[:2]
    follow(gone), follow(reached)
    make.published()
    smtp.at_rcpt = dict.fromkeys((gone, reached), "550 No")

    def refusals(day):
        with later(days=day):
            return "digests refused" in run("send_digests")

    assert [day for day in (0, 1.1, 2.3, 3.5, 4.7, 8, 10, 40) if refusals(day)] == [0, 1.1, 2.3, 4.7, 10, 40]
    assert tables_holding(gone) == ["website_follower"]

    del smtp.at_rcpt[reached]
    assert (refusals(48), [each["To"] for each in smtp.taken()]) == (True, [reached])
    assert (tables_holding(gone), tables_holding(reached)) == ([], ["website_follower"])


def test_a_sender_passes_over_whoever_another_has_mailed_or_has_just_left(client, smtp):
    follow(READERS[0])
    leave = follow(READERS[1])
    make.published()
    slower = Digests()
    planned = [(each, slower.news_for(each)) for each in slower.due()]
    client.post(leave)
    assert list(digests(smtp)) == READERS[:1]

    with Outbox() as outbox:
        assert [slower.send(*each, outbox) for each in planned] == [Outcome.NOT_OURS] * 2
    assert smtp.received == []


def test_a_sender_that_is_killed_halfway_mails_nobody_twice(transactional_db, smtp, settings):
    for address in READERS:
        follow(address)
    make.published()
    smtp.at_data[READERS[2]] = "stall"
    variables = environment(
        VOLO_HOME=settings.VOLO_HOME,
        DATABASE_URL=url_of(connection.settings_dict["NAME"]),
        EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}",
        VOLO_SITE_URL=SITE_URL,
    )

    with subprocess.Popen([*MANAGE, "send_digests"], env=variables) as sender:
        stalled = smtp.stalled.wait(120)
        sender.kill()
    assert (stalled, [each["To"] for each in smtp.taken()]) == (True, READERS[:3])

    assert list(digests(smtp)) == READERS[3:]
    assert digests(smtp) == {}
