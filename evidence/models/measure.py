"""A number that a record takes from a source. The working copy and its editions share these fields."""

import math

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q

from common.db.constraints import filled
from evidence.numbers.values import could_mean, figures_in


def validate_finite(number: float) -> None:
    if not math.isfinite(number):
        raise ValidationError("Enter a number.")


class MeasureContent(models.Model):
    """A number as its source gives it (rule 10)."""

    value = models.CharField(max_length=60, help_text="As the source gives it: “16.9%”.")
    of = models.CharField(max_length=300, help_text="What it measures.")
    where = models.CharField(max_length=300, help_text="The page, table or section.")
    sample = models.CharField(max_length=200, blank=True, help_text="Whom or what it was measured on: “200 staff”.")
    quote = models.CharField(max_length=500, blank=True, help_text="The source’s own words.")
    series = models.SlugField(
        max_length=60, blank=True, help_text="Numbers that share a series are charted together over time."
    )
    # Only what an editor stated. The rest is worked out from the value when it is read, for old editions too.
    number = models.FloatField(
        null=True, blank=True, validators=[validate_finite], help_text="Only if the value would be misread."
    )
    unit = models.CharField(max_length=60, blank=True, help_text="Only if the value would be misread, or has none.")
    low = models.FloatField(
        null=True, blank=True, validators=[validate_finite], help_text="The low end of the source’s interval."
    )
    high = models.FloatField(null=True, blank=True, validators=[validate_finite], help_text="Its high end.")

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            filled("value", "of", "where"),
            models.CheckConstraint(name="%(class)s_low_is_not_above_high", condition=Q(low__lte=F("high"))),
        ]

    def __str__(self) -> str:
        return f"{self.value} {self.of}"

    def clean(self) -> None:
        """Forgets figures that only repeat the value, and refuses those left over from another value."""
        worked, errors = figures_in(self.value), {}
        for name, figure in worked._asdict().items():
            if getattr(self, name) == figure:
                setattr(self, name, "" if name == "unit" else None)
        for name in ("number", "low", "high"):
            own = getattr(self, name)
            is_in_value = name == "number" or getattr(worked, name) is not None
            # In another unit, it rightly has other digits.
            if isinstance(own, int | float) and is_in_value and not self.unit and not could_mean(self.value, own):
                errors[name] = f"“{self.value}” does not give {own:g}. Correct this, or leave it empty."
        low, high = (worked.low if self.low is None else self.low), (worked.high if self.high is None else self.high)
        if isinstance(low, int | float) and isinstance(high, int | float) and low > high:
            errors["high"] = "The high end is below the low end. Swap them."
        if errors:
            raise ValidationError(errors)
