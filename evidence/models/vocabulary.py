"""The editable terms by which evidence is filed."""

from django.db import models
from simple_history.models import HistoricalRecords

from common.db.declarations import Declaration
from common.prose import ProseField


class Term(models.Model):
    name = models.CharField(max_length=60, unique=True)
    slug = models.SlugField(unique=True, help_text="Names it in links, files and the API, so it cannot change later.")
    definition = ProseField(help_text="Shown to readers. Goes live on save.")
    order = models.PositiveSmallIntegerField(default=0)

    history = HistoricalRecords(inherit=True)

    class Meta:
        abstract = True
        ordering = ["order", "pk"]

    def __str__(self) -> str:
        return self.name


@Declaration(public=True, frozen=False)
class Stage(Term):
    """A kind of evidence."""

    class Colour(models.TextChoices):
        VIOLET = "violet"
        BLUE = "blue"
        TEAL = "teal"
        GREEN = "green"
        OCHRE = "ochre"
        RUST = "rust"
        ROSE = "rose"
        SLATE = "slate"

    can_move = models.BooleanField(
        "can move a judgement",
        default=False,
        help_text="Turning this off puts the judgements that rest on records of this stage under review.",
    )
    on_ladder = models.BooleanField(
        "is a step towards real effect",
        default=False,
        help_text="Among these, in their order, an occupation’s page reports the furthest stage reached.",
    )
    colour = models.CharField(max_length=10, choices=Colour, default=Colour.SLATE)


@Declaration(public=True, frozen=False)
class Technology(Term):
    class Meta(Term.Meta):
        verbose_name_plural = "technologies"
