"""The filters that pages, downloads, feeds, the API and MCP share. An invalid value is refused, never dropped."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, ClassVar, Self

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from evidence import public
from evidence.filters.base import Among
from evidence.filters.look_ups import members
from evidence.filters.parameters import (
    AsOfField,
    ChoiceField,
    NamesField,
    Parameter,
    PeriodField,
    TextField,
    read_together,
)
from evidence.filters.records import FILTERS, OCCUPATION
from evidence.models import Change, Edition
from evidence.models.edition import EditionQuerySet
from evidence.public.periods import between
from volo.search.fulltext import matching
from volo.search.query import read_query
from volo.search.words import MAX_QUERY_LENGTH
from volo.web.parameters import InvalidFilterError

_AS_OF = AsOfField(_("The register as it stood at the end of this day (UTC)"), _("As of {}"))
ORDERS = {"event": ("-event_date", "-pk"), "published": ("-published_at", "-pk")}


class FilterSet:
    # Parameters that are read together, as the two ends of a range must be.
    groups: ClassVar[list[Mapping[str, Parameter]]]
    base_filters: ClassVar[dict[str, Parameter]]

    def __init_subclass__(cls) -> None:
        cls.base_filters = {name: parameter for group in cls.groups for name, parameter in group.items()}

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data, self._chosen = data, dict[str, Any]()
        self.errors: dict[str, list[str]] = {}
        for group in self.groups:
            try:
                self._chosen |= read_together(group, data)
            except ValidationError as error:
                self.errors |= error.message_dict

    @property
    def chosen(self) -> dict[str, Any]:
        """The cleaned value of every parameter."""
        if self.errors:
            raise InvalidFilterError(self.errors)
        return dict(self._chosen)

    def without_errors(self) -> Self:
        """The same but for the filters that were refused, so that one slip does not cost the rest."""
        if not self.errors:
            return self
        sent = self.data.lists() if hasattr(self.data, "lists") else self.data.items()
        return type(self)({name: values for name, values in sent if name not in self.errors})

    @property
    def moment(self) -> datetime | None:
        return public.end_of(self.chosen["as_of"])

    @property
    def qs(self) -> QuerySet[Any]:
        return self.select(self.chosen)

    def select(self, chosen: Mapping[str, Any]) -> QuerySet[Any]:
        raise NotImplementedError


class RecordFilter(FilterSet):
    """`RecordFilter(request.GET).qs` is the live editions that match, newest event first, or best match first."""

    groups = [
        {"as_of": _AS_OF, "q": TextField(_("Words in the record"), _("“{}”"), max_length=MAX_QUERY_LENGTH)},
        *(each.parameters for each in FILTERS),
    ]

    def select(self, chosen: Mapping[str, Any]) -> EditionQuerySet:
        return self.narrow(Edition.objects.as_of(self.moment).order_by(*ORDERS["event"]), chosen)

    def narrow(self, editions: EditionQuerySet, chosen: Mapping[str, Any]) -> EditionQuerySet:
        among = Among(Edition, self.moment)
        editions = editions.filter(*filter(None, (each.matching(among, chosen) for each in FILTERS)))
        return matching(editions, chosen["q"]) if chosen.get("q") else editions

    def explained(self) -> dict[str, Any]:
        """For a program's answer: the synonyms that were searched for too, if any."""
        synonyms = read_query(q).synonyms if (q := self.chosen["q"]) else {}
        return {"synonyms": synonyms} if synonyms else {}


class SortedRecordFilter(RecordFilter):
    """For the list of records in each of its forms. The overview only counts them, so it takes no order."""

    groups = [
        *RecordFilter.groups,
        {"sort": ChoiceField(_("Newest first, by the event or by the edition’s publication"), choices=list(ORDERS))},
    ]

    def select(self, chosen: Mapping[str, Any]) -> EditionQuerySet:
        editions = super().select(chosen)
        return editions.order_by(*ORDERS[chosen["sort"]]) if chosen["sort"] else editions


class ChangeFilter(FilterSet):
    """`ChangeFilter(request.GET).qs` is the public changes that match, newest first."""

    groups = [
        {"occupation": OCCUPATION, "as_of": _AS_OF},
        {"kind": NamesField(_("Kinds of change"), look_up=members(Change.Kind))},
        {
            "from": PeriodField(_("Changes made in or after 2024, 2024-03 or 2024-03-15 (UTC)"), _("From {}")),
            "to": PeriodField(_("Changes made in or before 2024, 2024-03 or 2024-03-15 (UTC)"), _("To {}")),
        },
    ]

    def select(self, chosen: Mapping[str, Any]) -> QuerySet[Change]:
        changes = Change.objects.filter(between("at", chosen.get("from"), chosen.get("to")))
        if chosen["occupation"]:
            changes = changes.filter(public.changes_to(chosen["occupation"], self.moment))
        if chosen["kind"]:
            changes = changes.filter(kind__in=chosen["kind"])
        return changes.filter(at__lte=self.moment) if self.moment else changes


class NewsFilter(ChangeFilter):
    """For pages and feeds. A reaffirmation changes nothing, so they list it only on request. Programs get them all."""

    usual_kinds = [kind for kind in Change.Kind if kind != Change.Kind.REAFFIRMATION]

    def select(self, chosen: Mapping[str, Any]) -> QuerySet[Change]:
        return super().select({**chosen, "kind": chosen["kind"] or self.usual_kinds})
