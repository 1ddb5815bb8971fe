"""The database refuses what the rules forbid, even to code that goes around the acts."""

import pytest
from django.db import IntegrityError
from django.db.models import Value
from django.utils import timezone

from evidence import acts
from evidence.models import Act, Contributor, Edition, EditionBearing, EditionCitation, Judgement, Record, Source
from tests import factories as make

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
