"""A restore resubscribes nobody and sends nothing again."""

import pytest
from django.core.management import CommandError

from tests import factories as make
from tests.occupations.releases import run
from tests.volo.following.readers import confirmation_links, digests, follow, later, tables_holding
from volo.website.following import acts
from volo.website.models import Follow, Follower, FollowRequest


def test_over_the_same_database_and_into_a_new_one(transactional_db, client, smtp, tmp_path):
    def restore(*options, file="backup.zip"):
        return run("restore", tmp_path / file, "--replace", *options)

    def forget_followers():
        FollowRequest.objects.all().delete()
        Follower.objects.all().delete()

    nurse, _ = make.occupation("Nurse"), make.occupation("Clerk")
    stays, leaves = follow("stays@example.org", "nurse", "clerk"), follow("leaves@example.org")
    acts.ask_to_follow(email="leaves@example.org", job="nurse", sender="somebody")
    make.published("Told already", occupations=[nurse])
    run("backup", tmp_path / "backup.zip")
    client.post(leaves)
    client.post(stays, {"stop": "clerk"})
    follow("joins@example.org")
    assert list(digests(smtp)) == ["stays@example.org"]

    assert "followers: 2" in restore()
    assert (tables_holding("leaves@"), sorted(Follow.objects.values_list("job", flat=True))) == ([], ["", "nurse"])
    with later(days=8):
        assert digests(smtp) == {}
        make.published("Since the restore", occupations=[nurse])
        sent = digests(smtp)
    assert [("Since the" in text, "Told" in text) for text in sent.values()] == [(True, False)] * 2
    with pytest.raises(CommandError, match="followers of its own"):
        restore("--followers", "keep")

    # As a new machine knows nothing of them.
    forget_followers()
    assert "Followers left out, because any of them may have unsubscribed since: 2" in restore()
    assert (tables_holding("@example.org'"), digests(smtp)) == ([], {})

    restore("--followers", "ask")
    links = confirmation_links(smtp)
    assert (len(links), confirmation_links(smtp), Follower.objects.count()) == (2, [], 0)
    assert "You are following Clerk and Nurse" in client.post(links[0], follow=True).text
    with later(days=8):
        assert (digests(smtp), tables_holding("leaves@")) == ({}, [])

    forget_followers()
    restore("--followers", "keep")
    with later(days=8):
        assert (Follower.objects.count(), digests(smtp)) == (2, {})

    # A standby still has somebody whom a newer backup knows to have left.
    client.post(leaves)
    run("backup", tmp_path / "newer.zip")
    forget_followers()
    restore("--followers", "keep")
    restore(file="newer.zip")
    assert [each.email for each in Follower.objects.all()] == ["stays@example.org"]
