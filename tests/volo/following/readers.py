"""What a reader does, through the pages and their mail."""

from datetime import timedelta
from itertools import count

import time_machine
from django.db import connection
from django.test import Client
from django.utils import timezone

from tests.mail_server import path_in, text_of
from tests.occupations.releases import run
from volo.website.following import acts

_senders = count(1)


def ask(email, job="", **meta):
    number = next(_senders)
    meta.setdefault("REMOTE_ADDR", f"10.0.{number // 250}.{number % 250}")
    return Client().post("/follow/", {"email": email, "occupation": job}, **meta)


def follow(email, *jobs):
    """With no mail. Returns the path of their link to unsubscribe."""
    for job in jobs or [""]:
        acts.confirm(token=acts.ask_to_follow(email=email, job=job, sender=str(next(_senders))).token)
    return acts.follower_at(email).unsubscribe_path


def confirmation_links(smtp):
    """A test's transaction never commits, so here the command sends what the server would have."""
    run("send_digests")
    return [path_in(each, "confirm") for each in smtp.taken()]


def digests(smtp):
    """Runs the command. Gives each address's text, having checked that it got one message."""
    run("send_digests")
    messages = smtp.taken()
    found = {str(each["To"]): text_of(each) for each in messages}
    assert len(found) == len(messages)
    return found


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def tables_holding(text):
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            found += [table] if text.lower() in str(cursor.fetchall()).lower() else []
    return found
