"""The benchmarks write rows without the acts. Their figures mean nothing unless the acts could have written them."""

import pytest
from django.db import connection

from benchmarks.faults.audit import half_done, lost
from benchmarks.multiplying import multiply
from benchmarks.register import fill
from common.db.frozen import thawed
from evidence import acts
from evidence.assessments.standing import obstacle
from evidence.models import Act, Edition, Ground, Record
from evidence.records.snapshots import Snapshot
from tests import factories


@pytest.fixture
def synthetic(db):
    fill(records=60, occupations=4)


def test_the_synthetic_register_keeps_the_rules(synthetic):
    assert_keeps_the_rules()
    assert factories.published().record.pk > 60


@pytest.mark.skipif(connection.vendor != "sqlite", reason="a register is copied only in SQLite")
def test_copies_of_its_records_keep_them_too(synthetic):
    live, grounds = Edition.objects.live().count(), Ground.objects.count()

    multiply(connection.connection, 2)

    assert (Record.objects.count(), Edition.objects.live().count(), half_done()) == (120, 2 * live, 0)
    assert Ground.objects.count() > grounds
    assert_keeps_the_rules()


def assert_keeps_the_rules():
    connection.check_constraints()
    for edition in Edition.objects.live():
        assert Snapshot.of(edition) == Snapshot.of(edition.record)
        assert not acts.missing_parts(edition.record)
    grounds = Ground.objects.all()
    assert {obstacle(each.edition, each.judgement.task, each.judgement.direction) for each in grounds} == {None}


def test_the_audit_of_faults_sees_a_lost_act_and_a_half_done_one(synthetic):
    slug = Edition.objects.live().first().slug
    assert (lost([["published", slug]]), half_done()) == (0, 0)

    with thawed():
        Act.objects.filter(kind=Act.Kind.PUBLISHED).first().delete()
    Record.objects.filter(pk=1).update(headline="batch-1 row 1")

    assert (lost([["retracted", slug], ["imported", "batch-2"]]), half_done()) == (2, 2)
