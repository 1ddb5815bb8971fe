from django.urls import reverse

from evidence.models import AssessmentDraft
from occupations.models import Occupation


def draft_url(draft: AssessmentDraft) -> str:
    return reverse("admin:evidence_assessmentdraft_change", args=[draft.pk])


def start_url(occupation: Occupation | None) -> str:
    return reverse("admin:evidence_assessmentdraft_add", query={"occupation": occupation.pk} if occupation else None)
