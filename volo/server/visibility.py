"""Which rows readers can see. Only a change to one of those renews the freshness token.

A model that is not named here counts as public. Forgetting a private one costs speed, and never shows a stale page.
"""

from typing import Any

from django.db.models import Model

WATCHED_APPS = ("evidence", "occupations")
# No public page reads these. A model's link tables and history go with it.
UNWATCHED_MODELS = (
    "evidence.Act",
    "evidence.AssessmentDraft",
    "evidence.Bearing",
    "evidence.Citation",
    "evidence.Correction",
    "evidence.DraftRevision",
    "evidence.Finding",
    "evidence.Measure",
    "evidence.Note",
    "evidence.NoteSection",
    "evidence.OccupationRequest",
    "evidence.Proposal",
    "evidence.Record",
    "evidence.Report",
    "evidence.SavedDraft",
    "evidence.SourceAlert",
    "evidence.SourceAlias",
    "evidence.StarterOffer",
    "evidence.Token",
    "evidence.TokenUse",
)

_OF_PUBLISHED = "EXISTS (SELECT 1 FROM evidence_edition WHERE id = {row}.edition_id AND published_at IS NOT NULL)"
_CITED = (
    "EXISTS (SELECT 1 FROM evidence_editioncitation c JOIN evidence_edition e ON e.id = c.edition_id"
    " WHERE c.source_id = {row}.id AND e.published_at IS NOT NULL)"
)
# Tables that hold both kinds of row, each with the SQL that is true of a public one.
SEEN_WHEN = {
    "evidence_edition": "{row}.published_at IS NOT NULL",
    "evidence_edition_occupations": _OF_PUBLISHED,
    "evidence_edition_writers": _OF_PUBLISHED,
    "evidence_editionbearing": _OF_PUBLISHED,
    "evidence_editioncitation": _OF_PUBLISHED,
    "evidence_editionfinding": _OF_PUBLISHED,
    "evidence_editionmeasure": _OF_PUBLISHED,
    "evidence_historicalsource": _CITED,
    "evidence_source": _CITED,
}


def is_private(model: type[Model]) -> bool:
    # Django names a link table's model in `auto_created`, and simple-history a history's in `instance_type`.
    subject: Any = getattr(model, "instance_type", model)
    owner: Any = model._meta.auto_created or subject
    return owner._meta.label in UNWATCHED_MODELS
