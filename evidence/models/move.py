import re

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from simple_history.models import HistoricalRecords

from common.db.constraints import filled
from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.models.contributor import Contributor
from occupations.models import Occupation

# A capital inside a sentence is a name, such as Gas Safe, which may well be what a move costs.
_PROMISE = re.compile(r"(?:\bs|^S|(?<=[.!?]\s)S)afe(?:r|st)?\b|(?i:\b(?:future|ai|automation|robot)[- ]?proof)", re.M)


def validate_no_promise(text: str) -> None:
    if found := _PROMISE.search(text):
        raise ValidationError("No move is called safe. Reword this without “%(word)s”.", params={"word": found[0]})


@Declaration(public=True, frozen=False)
class Move(models.Model):
    """An occupation that somebody might go to. It goes live on save and keeps a history. Withdrawn, never deleted."""

    occupation = models.ForeignKey(Occupation, models.PROTECT, related_name="moves", verbose_name="from")
    to = models.ForeignKey(Occupation, models.PROTECT, related_name="+")
    cost = ProseField(
        "what it costs",
        validators=[validate_no_promise],
        help_text="In time, money, study or pay. Readers see it as soon as you save.",
    )
    to_try = ProseField(
        "one thing to try this week",
        validators=[validate_no_promise],
        help_text="Something small, which commits the reader to nothing.",
    )
    withdrawn = models.BooleanField(
        default=False, help_text="Takes it off the page. The page as it stood on an earlier day still shows it."
    )
    # Of the present wording.
    author = models.ForeignKey(Contributor, models.PROTECT, related_name="+", editable=False)
    written_at = models.DateTimeField(editable=False)

    history = HistoricalRecords()

    class Meta:
        ordering = ["pk"]
        default_permissions = ("view", "add", "change")
        constraints = [
            filled("cost", "to_try"),
            models.CheckConstraint(
                name="move_leads_elsewhere",
                condition=~Q(to=F("occupation")),
                violation_error_message="A move leads to another occupation. Choose two different ones.",
            ),
            models.UniqueConstraint(
                fields=["occupation", "to"],
                name="move_is_written_once",
                violation_error_message="There is already a move between these two. Open it from the list of moves.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.occupation} → {self.to}"

    def get_absolute_url(self) -> str:
        return f"{self.occupation.get_absolute_url()}#moves"
