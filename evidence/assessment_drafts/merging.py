"""Putting together two people's changes to one page."""

from dataclasses import fields, replace
from typing import TypeVar

from evidence.assessment_drafts.page import Page, PageTask

Part = TypeVar("Part", Page, PageTask)


def merge(base: Page, winner: Page, other: Page) -> Page:
    """Both sets of changes. A judgement is one thing: a reason never joins a direction that it was not written for."""
    slugs = [[task.slug for task in page.tasks] for page in (base, winner, other)]
    shared = [[slug for slug in order if all(slug in each for each in slugs)] for order in slugs]
    first, second = (slugs[1], slugs[2]) if shared[1] != shared[0] or slugs[2] == slugs[0] else (slugs[2], slugs[1])
    tasks = (_merge_task(slug, base, winner, other) for slug in dict.fromkeys(first + second))
    return replace(_merge_fields(base, winner, other), tasks=[task for task in tasks if task])


def _merge_task(slug: str, base: Page, winner: Page, other: Page) -> PageTask | None:
    if winner.has_task(slug) and other.has_task(slug):
        return _merge_fields(base.task(slug), winner.task(slug), other.task(slug))
    task = (winner if winner.has_task(slug) else other).task(slug)
    # One of them removed it, which holds only if the other had no more to say about it.
    return None if base.has_task(slug) and task == base.task(slug) else task


def _merge_fields(base: Part, winner: Part, other: Part) -> Part:
    untouched = [each.name for each in fields(base) if getattr(winner, each.name) == getattr(base, each.name)]
    return replace(winner, **{name: getattr(other, name) for name in untouched})
