"""Every content field is frozen, compared, kept in the history and restored. A new one joins these tests by itself."""

from datetime import date

import pytest
from django.db import models

from common.db.codes import CodesField
from evidence import acts
from evidence.dates import PartialDateField
from evidence.models import Contributor, Edition, Record, Source, Stage, Technology
from evidence.records.comparison import compare
from evidence.records.snapshots import LINKS, Snapshot, content_fields
from occupations.models import Occupation, Task
from tests import factories as make
from tests.contents import built_once

pytestmark = pytest.mark.django_db

FIELDS = [("", field) for field in content_fields(Record)]
FIELDS += [(link, field) for link, model in LINKS.items() for field in content_fields(model)]
# Who entered a name is the acts' to say: see admin/test_whose_signature.py.
FIELDS = [(link, field) for link, field in FIELDS if not field.name.endswith("_entered_by")]


def another_value(field, row, record):
    """A valid value that differs from the row's."""
    present = getattr(row, field.name)
    if field.is_relation:
        return {
            Stage: lambda: make.stage("pilot"),
            Technology: lambda: Technology.objects.exclude(pk=present.pk).first(),
            Contributor: make.person,
            Record: make.draft,
            Source: lambda: record.citations.last().source if field.model is LINKS["measures"] else make.source(),
            Task: lambda: make.task(of=present.occupation),
            Occupation: lambda: record.occupations.exclude(pk=present.pk).first(),
        }[field.related_model]()
    if isinstance(field, CodesField):
        return [next(code for code, _ in field.options() if code not in present)]
    if field.choices:
        return next(value for value, _ in field.choices if value != present)
    if isinstance(field, models.FloatField):
        return -41.0
    if isinstance(field, PartialDateField):
        return "2024-04"
    return date(2024, 5, 6) if isinstance(field, models.DateField) else "other"


@pytest.fixture
@built_once
def record(db):
    task, other = make.task(), make.occupation()
    links = {"tasks": [task], "occupations": [other], "findings": {task.occupation: "Most."}, "measures": ["41%"]}
    record = make.draft(scope="groups", groups=["43"], follows=make.draft(), relation="contradicts", **links)
    first = record.citations.get()
    second = LINKS["citations"](
        source=make.source(), tier="primary", verified_by=first.verified_by, verified_on=first.verified_on, read="All"
    )
    acts.save_draft(record=record, citations=[first, second], by=make.author())
    return record


@pytest.mark.parametrize(("link", "field"), FIELDS, ids=[f"{link}.{field.name}" for link, field in FIELDS])
def test_a_change_is_signed_frozen_compared_and_restored(record, link, field):
    before, saved = acts.submit(record=record, by=make.author()), record.acts.exclude(draft=None).first().draft
    rows = list(getattr(record, link).all()) if link else [record]
    row = rows[-1] if field.name == "source" else rows[0]
    setattr(row, field.name, another_value(field, row, record))
    if field.name == "scope":
        record.groups = ()

    assert acts.save_draft(record=record, by=make.person(), **({link: rows} if link else {}))
    after = acts.submit(record=record, by=make.author())

    edition = Edition.objects.get(pk=after.pk)
    frozen = getattr(edition, link).all() if link else [edition]
    assert getattr(row, field.attname) in [getattr(each, field.attname) for each in frozen]
    assert compare(before, after)
    assert Snapshot.from_json(record.acts.exclude(draft=None).first().draft.content) == Snapshot.of(edition)

    acts.restore_draft(saved=saved, by=make.author())
    assert Snapshot.of(Record.objects.get(pk=record.pk)) == Snapshot.of(before)


def test_an_unchanged_save_signs_nothing(record):
    reader = make.person()
    assert not acts.save_draft(record=record, citations=record.citations.all(), by=reader)
    assert reader not in record.writers.all()


def test_a_working_copy_from_an_older_release_is_kept_before_its_first_edit():
    record = make.draft("As it was")
    record.acts.get().draft.delete()
    record.headline = "As it is"
    acts.save_draft(record=record, by=make.author())
    assert [Snapshot.from_json(act.draft.content).fields["headline"] for act in record.acts.all()] == [
        "As it is",
        "As it was",
    ]
