"""ESCO and ISCO as they were imported. Rows keep their publishers' keys, so the files can be loaded in any order."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from common.db.constraints import filled
from common.db.declarations import Declaration


@Declaration(public=True, frozen=False)
class Concept(models.Model):
    """An ESCO occupation, or one of the ISCO groups under which they are arranged."""

    class Scheme(models.TextChoices):
        ISCO = "isco", "ISCO"
        ESCO = "esco", "ESCO"

    scheme = models.CharField(max_length=4, choices=Scheme)
    uri = models.CharField(max_length=200, unique=True)
    # An occupation's code begins with that of its group: 2512.4.
    code = models.CharField(max_length=40, db_index=True)
    title = models.CharField(max_length=300)

    class Meta:
        default_permissions = ()
        constraints = [filled("uri", "code", "title")]

    def __str__(self) -> str:
        return f"{self.title} ({self.code})"


@Declaration(public=True, frozen=False)
class ConceptLabel(models.Model):
    """A name for an ESCO occupation, as published. One label may hold both genders."""

    uri = models.CharField(max_length=200)
    language = models.CharField(max_length=2)
    text = models.CharField(max_length=300)
    preferred = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.text


@Declaration(public=True, frozen=False)
class ConceptLink(models.Model):
    """A row of the official crosswalk."""

    class Relation(models.TextChoices):
        """How the concept stands to the O*NET occupation, closest first."""

        SAME = "same", _("the same job")
        CLOSE = "close", _("a close match")
        NARROWER = "narrower", _("one kind of this job")
        BROADER = "broader", _("a wider job that includes this one")

    onet_code = models.CharField(max_length=10)
    uri = models.CharField(max_length=200, db_index=True)
    relation = models.CharField(max_length=10, choices=Relation)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["onet_code", "uri"], name="code_is_linked_to_concept_once")]

    def __str__(self) -> str:
        return f"{self.onet_code} → {self.uri}"


@Declaration(public=True, frozen=False)
class ConceptFile(models.Model):
    """Which version each file was, so that an older one does not replace it unasked."""

    name = models.CharField(max_length=50, unique=True)
    version = models.CharField(max_length=20, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.name} {self.version}"
