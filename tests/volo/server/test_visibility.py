"""Only what readers can see renews the token, and readers see nothing that does not."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.db import frozen
from common.db.declarations import Declaration, declaration_of, declarations
from common.db.freshness import current_token
from evidence import acts
from evidence.models import Measure, Record, Source
from tests import factories
from tests.contents import built_once
from volo.server import freshness_triggers
from volo.server.freshness_triggers import mixed_tables, watched_tables

pytestmark = pytest.mark.django_db

ADDRESSES = (
    *("/", "/method/", "/data/", "/changes/", "/changes.atom", "/sitemap-records.xml", "/search/?q=ovens"),
    *("/occupations/", "/occupations/baker/", "/occupations/baker/?as_of=2025", "/occupations/baker.atom"),
    *("/records/", "/records/ovens/", "/records/ovens/editions/1/", "/records/ovens/editions/2/comparison/"),
    *("/records.csv", "/records.atom", "/data/register.zip", "/api/v1/records/", "/api/v1/records/ovens/"),
    *("/api/v1/occupations/", "/api/v1/occupations/baker/", "/api/v1/changes/", "/api/v1/coverage/"),
)


def with_every_link(task, **fields):
    record = factories.draft(tasks=[task], **fields)
    record.findings.create(occupation=task.occupation, text="Used it most.")
    Measure.objects.create(record=record, source=record.citations.get().source, value="4", of="ovens", where="p. 1")
    return record


@pytest.fixture
def task(live):
    return live.bearings.get().task


@pytest.fixture
@built_once
def live(db):
    by, task = factories.author(), factories.task(of=factories.occupation("Baker"))
    first = acts.submit(record=with_every_link(task, headline="Ovens", slug="ovens"), by=by)
    acts.publish(edition=first, by=by)
    factories.judgement(task, cites=[first])
    return factories.revised(first.record, means="Corrected.")


def everything_public(client):
    answers = {address: client.get(address) for address in ADDRESSES}
    assert [address for address, answer in answers.items() if answer.status_code not in (200, 404)] == []
    return {address: answer.getvalue() for address, answer in answers.items()}


def test_private_work_changes_neither_the_token_nor_any_answer(client, live, task):
    by, second = factories.author(), factories.person()
    token, answers = current_token(), everything_public(client)

    source = acts.save_source(source=Source(title="Uncited", url="https://example.org/uncited"), by=by)
    record = with_every_link(task, source=source, tier="secondary", follows=live.record, relation="reverses")
    pending = acts.submit(record=record, by=by)
    acts.cosign(edition=pending, by=second)
    source.title = "Cited by a pending edition"
    acts.save_source(source=source, by=by)
    acts.send_back(pending, by=second, note="Not yet.")
    correction = acts.submit(record=factories.edit(live.record, slug="stoves"), by=by, kind="typo", note="A typo.")
    acts.withdraw(correction, by=by)

    assert current_token() == token
    assert everything_public(client) == answers


def test_no_public_answer_reads_a_private_table(client, live):
    private = {model._meta.db_table for model, declared in declarations().items() if not declared.public}
    assert {"evidence_record", "evidence_record_occupations"} <= private
    with CaptureQueriesContext(connection) as queries:
        read = set()
        for address in ADDRESSES:
            client.get(address).getvalue()
            read |= {word for query in queries for word in re.findall(r"\w+", query["sql"])}
    assert "evidence_edition" in read
    assert not read & private


@pytest.mark.parametrize("table", mixed_tables())
def test_every_write_to_a_public_row_of_a_mixed_table_renews_it(live, table):
    tokens = [current_token()]
    with frozen.thawed(), connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE saved AS SELECT * FROM {table}")
        for write in ("UPDATE {} SET id = id", "DELETE FROM {}", "INSERT INTO {} SELECT * FROM saved"):
            cursor.execute(write.format(table))
            tokens.append(current_token())
    assert len(set(tokens)) == 4


def test_moving_a_row_out_of_sight_renews_it(live, task):
    pending = factories.submitted(occupations=[task.occupation])
    before = current_token()
    with frozen.thawed():
        live.bearings.update(edition=pending)
    assert current_token() != before


def test_a_model_is_watched_until_it_is_declared_private():
    record, today = factories.draft(), declaration_of(Record)
    Declaration(public=True, frozen=False)(Record)  # As an earlier release might have had it.
    try:
        freshness_triggers.install_triggers()
        assert "evidence_record" in watched_tables()
        before = current_token()
        factories.edit(record, headline="Watched")
        assert current_token() != before
    finally:
        today(Record)

    connection.check_constraints()  # PostgreSQL drops no trigger while checks are deferred.
    freshness_triggers.install_triggers()
    before = current_token()
    factories.edit(record, headline="Unwatched")
    assert current_token() == before
