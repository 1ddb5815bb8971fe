"""Shorthand for the database constraints that many models share."""

from django.db import models
from django.db.models import Q


def one_of(field: str, choices: type[models.TextChoices], *, blank: bool = False) -> models.CheckConstraint:
    values = [*choices.values, ""] if blank else choices.values
    return models.CheckConstraint(name=f"%(class)s_{field}_is_known", condition=Q(**{f"{field}__in": values}))


def filled(*fields: str) -> models.CheckConstraint:
    return models.CheckConstraint(
        name=f"%(class)s_has_{fields[0]}",
        condition=Q(*(~Q(**{field: ""}) for field in fields)),
    )


def together(first: str, *others: str) -> models.CheckConstraint:
    """Either all of these nullable fields are set, or none is."""
    none_set, all_set = (Q(**{f"{field}__isnull": null for field in (first, *others)}) for null in (True, False))
    return models.CheckConstraint(name=f"%(class)s_{first}_is_complete", condition=none_set | all_set)
