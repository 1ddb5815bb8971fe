"""What the copies of a record's sources say of its numbers (rule 17)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.text import capfirst

from evidence.models import (
    PROSE_SECTIONS,
    Confirmation,
    Copy,
    CopyAttempt,
    CopyOrigin,
    Edition,
    Lookup,
    LookupStatus,
    Record,
    Source,
)
from evidence.models.copy import CopyQuerySet
from evidence.numbers.claims import held_by, values_in, without_closing_name
from evidence.numbers.passages import Passage
from evidence.records.snapshots import Row, Snapshot
from evidence.sources.lookups import Sought, link_to, lookups_of

NOT_FETCHED = "none has been fetched yet"


@dataclass(frozen=True)
class Result:
    """One measure, and what was found of it."""

    measure: Row
    document: Source
    copy: Copy | None = None
    lookup: Lookup | None = None
    confirmation: Confirmation | None = None
    # With no copy, the end of a sentence that begins “No copy:”.
    reason: str = ""

    @cached_property
    def passages(self) -> list[tuple[int, Passage]]:
        """The one that an editor confirmed, and then the best first. Each comes with its place in the look-up."""
        confirmed = self.confirmation.passage if self.confirmation else None
        return sorted(
            enumerate(self.lookup.passages if self.lookup else []), key=lambda each: each[1].text != confirmed
        )

    @property
    def passage(self) -> Passage | None:
        return self.passages[0][1] if self.passages else None

    @property
    def status(self) -> LookupStatus:
        return LookupStatus.FOUND if self.passage else LookupStatus.NOT_FOUND if self.copy else LookupStatus.NO_COPY

    @property
    def only_in_a_date(self) -> bool:
        return bool(self.passage and self.passage.in_a_date)

    @property
    def place(self) -> str:
        """In the publisher's own page, if that is where the copy came from."""
        if not (self.copy and self.copy.is_fetched and self.passage):
            return ""
        return link_to(self.passage, self.copy, _sought(self.measure))

    @property
    def readers_are_told(self) -> bool:
        return bool(self.place and self.passage and (self.passage.holds_quote or self.confirmation))


class Lookups:
    """Each measure in the copies of its own source, and the numbers of the prose in those of any."""

    def __init__(
        self,
        documents: Mapping[int, Source],
        measures: Sequence[Row],
        fields: Row,
        findings: Iterable[str],
        among: CopyQuerySet | None = None,
    ) -> None:
        """`documents` are the sources as they are cited, by id."""
        self._documents, self._measures = documents, measures
        prose = {
            "headline": without_closing_name(fields["headline"]),
            **{name: fields[name] for name in PROSE_SECTIONS},
            "findings": "\n".join(findings),
        }
        self._copies = _copies_of(documents, Copy.objects.all() if among is None else among)
        self._in_prose = _claims(prose, measures) if self._copies else {}
        asked = {copy: [*self._in_prose] for copies in self._copies.values() for copy in copies}
        for measure in measures:
            for copy in self._copies.get(measure["source_id"], []):
                asked[copy].append(_sought(measure))
        self._found = lookups_of(asked)

    @classmethod
    def of(cls, version: Edition | Record | Snapshot, among: CopyQuerySet | None = None) -> "Lookups":
        snapshot = version if isinstance(version, Snapshot) else Snapshot.of(version)
        documents = {pk: _document(row["details"]) for pk, row in snapshot.citations.items()}
        return cls(documents, snapshot.measures, snapshot.fields, snapshot.findings.values(), among)

    @property
    def has_copies(self) -> bool:
        return bool(self._copies)

    @cached_property
    def results(self) -> list[Result]:
        """In the order of the measures. They say nothing of what editors have confirmed."""
        lacking = self._documents.keys() - self._copies.keys() if self._measures else set()
        reasons = dict(CopyAttempt.objects.filter(source__in=lacking).values_list("source", "reason"))
        return [self._result(each, reasons.get(each["source_id"]) or NOT_FETCHED) for each in self._measures]

    @cached_property
    def with_confirmations(self) -> list[Result]:
        keys = [each.lookup.key for each in self.results if each.lookup]
        standing = Confirmation.objects.filter(lookup__copy__source__in=list(self._copies), withdrawn_at=None)
        confirmations = {
            (each.lookup.copy.source_id, each.lookup.key): each
            for each in standing.filter(lookup__key__in=keys).select_related("by", "lookup__copy")
        }
        results = list(self.results)
        for place, result in enumerate(results):
            said = confirmations.get((result.measure["source_id"], result.lookup.key if result.lookup else ""))
            if said and said.passage in [each.text for _, each in result.passages]:
                results[place] = replace(result, confirmation=said)
        return results

    @cached_property
    def for_review(self) -> list[Result]:
        order = LookupStatus.values
        return sorted(self.with_confirmations, key=lambda each: (order.index(each.status), not each.only_in_a_date))

    @property
    def not_found(self) -> list[Result]:
        return [each for each in self.results if each.status == LookupStatus.NOT_FOUND]

    @property
    def only_in_dates(self) -> list[Result]:
        return [each for each in self.results if each.only_in_a_date]

    @property
    def in_no_copy(self) -> dict[str, str]:
        """Numbers of the headline and prose that no measure holds either, each with the field that first gives it."""
        found = {sought for (_, sought), lookup in self._found.items() if lookup.found}
        return {sought.value: field for sought, field in self._in_prose.items() if sought not in found}

    def concerns(self) -> Iterator[str]:
        for result in self.not_found:
            copy = "abstract, which is all that could be had" if result.copy and result.copy.is_abstract else "copy"
            yield f"The measure “{result.measure['value']}” is not found in its source’s {copy}."
        for result in self.only_in_dates:
            yield f"The measure “{result.measure['value']}” stands in its source’s copy only in a date."
        by_field = defaultdict(list)
        for value, field in self.in_no_copy.items():
            by_field[field].append(f"“{value}”")
        whole = [pk for pk, copies in self._copies.items() if not all(each.is_abstract for each in copies)]
        caveat = "" if len(whole) == len(self._documents) else " Not every source has a whole copy."
        for field, values in by_field.items():
            yield f"{_called(field)} gives {', '.join(values)}, which no copy of a source holds.{caveat}"

    def _result(self, measure: Row, reason: str) -> Result:
        document = self._documents.get(measure["source_id"]) or Source()
        copies = self._copies.get(measure["source_id"], [])
        results = [Result(measure, document, copy, self._found[copy, _sought(measure)]) for copy in copies]
        # Pasted text may be only an extract, so it rules nothing out. Any other copy outdates those before it.
        for result in results:
            if result.passage and not result.only_in_a_date:
                # Where VOLO's own copy has it too, that is the one that readers can be told of.
                return next((each for each in results if each.place and not each.only_in_a_date), result)
            if result.copy and result.copy.origin != CopyOrigin.PASTED:
                return result
        return results[0] if results else Result(measure, document, reason=reason)


def lookups_if_copied(version: Edition | Record) -> Lookups | None:
    """One query settles it for a record whose sources have no copies."""
    cited = version.citations.values_list("source", flat=True)
    return Lookups.of(version) if Copy.objects.filter(source__in=cited).exists() else None


def _copies_of(documents: Mapping[int, Source], among: CopyQuerySet) -> dict[int, list[Copy]]:
    """By source, best first: down to the first that is not pasted, and the best that was fetched."""
    chosen: dict[int, list[Copy]] = {}
    for copy in among.filter(source__in=list(documents)).select_related("source").best_first():
        document, better = documents[copy.source_id], chosen.get(copy.source_id, [])
        # An edition may cite a document that its source has since ceased to name.
        is_of_it = not copy.set_aside_at if document.is_same_document(copy.source) else copy.is_of(document)
        origins = {each.origin for each in better}
        is_needed = CopyOrigin.FETCHED not in origins if copy.is_fetched else origins <= {CopyOrigin.PASTED}
        if is_of_it and is_needed:
            chosen[copy.source_id] = [*better, copy]
    return chosen


def _claims(prose: Mapping[str, str], measures: Iterable[Row]) -> dict[Sought, str]:
    held = [number for measure in measures for number in held_by(measure["value"])]
    claims: dict[Sought, str] = {}
    for field, text in prose.items():
        for value, number in values_in(text):
            # “Take your last 20 tickets” is advice, and claims nothing.
            is_advice = field == "to_check" and not (number.is_share or number.is_money) and (number.amount or 0) <= 100
            if not (is_advice or number.is_among(held)):
                claims.setdefault(Sought(value), field)
    return claims


def _sought(measure: Row) -> Sought:
    return Sought(measure["value"], measure["of"], measure["quote"])


def _document(details: Mapping[str, Any]) -> Source:
    return Source(**{name: details[name] for name in ("title", "publisher", "url", "identifier")})


def _called(field: str) -> str:
    if field in PROSE_SECTIONS:
        return next(f"“{capfirst(each.verbose_name)}”" for each in Record._meta.fields if each.name == field)
    return "The headline" if field == "headline" else "A finding"
