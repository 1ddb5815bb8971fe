"""The database refuses what the rules forbid, even to code that goes around the acts."""

from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.db.models import Value
from django.utils import timezone

from common.db import frozen
from evidence import acts
from evidence.models import (
    Act,
    Contributor,
    Edition,
    EditionBearing,
    EditionCitation,
    Ground,
    Judgement,
    Record,
    ReviewFlag,
    Source,
)
from tests import factories as make
from tests.contents import built_once

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Edition, {"headline": "Reworded"}),
        (Edition, {"event_date": "2020"}),
        (EditionCitation, {"tier": "secondary"}),
        (EditionCitation, {"details": {}}),
        (EditionBearing, {"effect": "mixed"}),
        (Judgement, {"direction": "new"}),
        (Act, {"note": "Reworded"}),
        (Edition, {"state": "pending"}),
        (Record, {"event_date": Value("15/3/24")}),
        (Record, {"event_end": "2024-02"}),
        (Record, {"groups": ["43"]}),
        (Record, {"relation": "updates"}),
        (Source, {"url": "javascript:alert(1)"}),
    ],
)
def test_it_refuses_an_update(model, change):
    task = make.task()
    make.judgement(task, cites=[make.published(tasks=[task])])
    with pytest.raises(IntegrityError):
        model.objects.update(**change)


def test_it_refuses_a_second_live_edition():
    first = make.published()
    make.revised(first.record, headline="Second")
    with pytest.raises(IntegrityError):
        Edition.objects.filter(pk=first.pk).update(state="live", ended_at=None)


def test_it_refuses_secondary_evidence_with_no_cosignature():
    edition = make.submitted(tier="secondary")
    with pytest.raises(IntegrityError, match="secondary_edition_is_cosigned"):
        Edition.objects.update(state="live", number=1, published_at=timezone.now(), published_by=edition.submitted_by)


def test_it_refuses_the_submitter_as_cosigner():
    edition = acts.submit(record=make.draft(tier="secondary"), by=make.person())
    with pytest.raises(IntegrityError, match="cosigner_is_another_person"):
        Edition.objects.update(cosigned_by=edition.submitted_by, cosigned_at=timezone.now())


def test_it_refuses_two_current_judgements():
    task = make.task()
    make.judgement(task)
    make.judgement(task, "new")
    with pytest.raises(IntegrityError):
        Judgement.objects.update(replaced_at=None)


def test_it_refuses_a_model_with_a_login():
    with pytest.raises(IntegrityError):
        Contributor.objects.create(name="A model", kind="model", user=make.user())


@pytest.fixture
@built_once
def edition(db):
    task = make.task()
    first = make.published(tasks=[task], findings={task.occupation: "Most."}, measures=["41%"])
    make.judgement(task, cites=[first])
    return make.revised(first.record, headline="Corrected")


def copy_of(rows, **changes):
    row = rows.first()
    row.pk = None
    vars(row).update(changes)
    row.save()


@pytest.mark.parametrize(
    "tamper",
    [
        lambda edition: edition.citations.all().delete(),
        lambda edition: edition.bearings.all().delete(),
        lambda edition: edition.findings.all().delete(),
        lambda edition: edition.measures.all().delete(),
        lambda edition: edition.occupations.clear(),
        lambda edition: edition.writers.clear(),
        lambda edition: edition.occupations.add(make.occupation()),
        lambda edition: edition.bearings.create(task=make.task(), effect="mixed"),
        lambda edition: copy_of(edition.citations),
        lambda edition: copy_of(edition.measures),
        lambda edition: copy_of(edition.findings),
        lambda edition: edition.changes.all().delete(),
        lambda edition: edition.acts.all().delete(),
        lambda edition: edition.record.slugs.all().delete(),
        lambda edition: ReviewFlag.objects.all().delete(),
        lambda edition: Ground.objects.all().delete(),
        lambda edition: copy_of(Ground.objects, edition_id=edition.pk),
        lambda edition: Edition.objects.update(published_at=timezone.now() - timedelta(days=9)),
        lambda edition: Edition.objects.live().update(cosigned_by=make.person(), cosigned_at=timezone.now()),
        lambda edition: Edition.objects.filter(number=1).update(state="retracted"),
        lambda edition: Edition.objects.filter(number=1).update(ended_at=timezone.now()),
    ],
)
def test_it_refuses_to_add_to_take_from_or_redate_what_is_published(edition, tamper):
    with pytest.raises(IntegrityError, match="This is frozen"):
        tamper(edition)


def test_it_refuses_to_publish_before_the_submission():
    edition = make.submitted()
    earlier = edition.submitted_at - timedelta(days=9)
    with pytest.raises(IntegrityError, match="This is frozen"):
        Edition.objects.update(state="live", number=1, published_at=earlier, published_by=edition.submitted_by)


def test_a_thaw_ends_with_its_block(edition):
    with frozen.thawed():
        edition.measures.all().delete()
    with pytest.raises(IntegrityError, match="This is frozen"):
        edition.bearings.all().delete()
