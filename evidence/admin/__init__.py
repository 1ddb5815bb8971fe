"""Importing a module registers its admin."""

from evidence.admin import (
    alerts,
    assessments,
    contributors,
    copies,
    corrections,
    judgements,
    leads,
    moves,
    notes,
    profiles,
    records,
    reports,
    sign_offs,
    sources,
    tasks,
    tokens,
    vocabulary,
    watches,
)
