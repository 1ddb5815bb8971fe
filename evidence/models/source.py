from typing import Any

from django.core.validators import URLValidator
from django.db import models
from django.db.models import Q
from simple_history.models import HistoricalRecords

from common.db.constraints import filled
from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.authors import AuthorsField, in_short
from evidence.dates import PartialDateField, validate_not_future, well_formed
from evidence.identity import identifier_key, part_key, url_key

validate_web_address = URLValidator(schemes=["http", "https"], message="Enter an http:// or https:// address.")


def _is_web_address(field: str) -> models.CheckConstraint:
    web = Q(**{f"{field}__istartswith": "http://"}) | Q(**{f"{field}__istartswith": "https://"})
    return models.CheckConstraint(name=f"source_{field}_is_web", condition=Q(**{field: ""}) | web)


_CITED = (
    "EXISTS (SELECT 1 FROM evidence_editioncitation c JOIN evidence_edition e ON e.id = c.edition_id"
    " WHERE c.source_id = {row}.id AND e.published_at IS NOT NULL)"
)


@Declaration(public=_CITED, frozen=False)
class Source(models.Model):
    """A document, shared by the records that cite it."""

    # An edition keeps its own copy of these, so that editing a source never changes a published page.
    DETAILS = ("title", "title_reconstructed", "publisher", "published", "url", "identifier", "archive_url", "authors")

    title = models.CharField(max_length=500)
    title_reconstructed = models.BooleanField(
        default=False, help_text="The exact title was not seen. Readers are told so."
    )
    authors = AuthorsField(help_text="People or bodies, as printed: one to a line, or with semicolons between them.")
    publisher = models.CharField(max_length=300, blank=True)
    published = PartialDateField(
        blank=True, validators=[validate_not_future], help_text="As exactly as known: 2024, 2024-03 or 2024-03-15."
    )
    url = models.CharField("URL", max_length=1000, blank=True, validators=[validate_web_address])
    identifier = models.CharField(max_length=300, blank=True, help_text="A DOI, arXiv id or case number.")
    archive_url = models.CharField(
        "archive URL",
        max_length=1000,
        blank=True,
        validators=[validate_web_address],
        help_text="A saved copy, in case the page moves or changes.",
    )
    shared = models.BooleanField(
        "shares its address or identifier",
        default=False,
        help_text="Another document has the same one, as two chapters of a book or two courts’ cases may.",
    )
    # As a program described it. It is not on file, and so stands for nobody else's document, until it is published.
    is_proposed = models.BooleanField(default=False, editable=False)
    retracted_at = models.DateTimeField(null=True, editable=False)
    retraction_note = ProseField(blank=True, editable=False)
    identifier_key = models.TextField(editable=False, db_index=True)
    url_key = models.TextField(editable=False, db_index=True)
    part_key = models.TextField(editable=False, default="")

    history = HistoricalRecords(excluded_fields=["identifier_key", "url_key", "part_key", "is_proposed"])

    class Meta:
        ordering = ["-pk"]
        permissions = [("retract_source", "Can mark a source retracted"), ("merge_source", "Can merge sources")]
        indexes = [
            models.Index(fields=["retracted_at"], condition=Q(retracted_at__isnull=False), name="source_retractions")
        ]
        constraints = [
            filled("title"),
            well_formed("published"),
            _is_web_address("url"),
            _is_web_address("archive_url"),
            models.UniqueConstraint(
                fields=["identifier_key", "part_key"],
                condition=~Q(identifier_key="") & Q(is_proposed=False),
                name="one_source_per_identifier",
            ),
            models.UniqueConstraint(
                fields=["url_key", "part_key"],
                condition=Q(identifier_key="") & ~Q(url_key="") & Q(is_proposed=False),
                name="one_source_per_bare_url",
            ),
        ]

    def __str__(self) -> str:
        origin = ", ".join(part for part in (self.publisher, self.published[:4]) if part)
        return f"{self.title} ({origin})" if origin else self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.set_keys()
        super().save(*args, **kwargs)

    @property
    def byline(self) -> str:
        return in_short(self.authors)

    def set_keys(self) -> None:
        self.identifier_key, self.url_key, self.part_key = self.unique_by()

    def unique_by(self) -> tuple[str, str, str]:
        return identifier_key(self.identifier, self.url), url_key(self.url), part_key(self.title) if self.shared else ""

    def is_same_document(self, other: "Source") -> bool:
        """Whether a verification of one holds for the other (rule 9). Another spelling of an address is no change."""
        return self._known_by() == other._known_by()

    def _known_by(self) -> tuple[str, ...]:
        keys = identifier_key(self.identifier, self.url), url_key(self.url)
        return keys if any(keys) else ("", "", self.title.casefold(), self.publisher.casefold())

    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.DETAILS}
