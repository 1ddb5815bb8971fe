"""Turning the record's form and its rows into one call of `save_draft`."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import ModelForm
from django.http import HttpRequest

from evidence import acts
from evidence.admin.base import signer
from evidence.admin.copies import copy_new_sources
from evidence.models import Citation, Contributor, Measure, Record, Source

LAPSED = "The verification was of another document, tier or reading, so “{}” is not verified. Sign it, or restore it."


def save_form(request: HttpRequest, form: ModelForm[Record], formsets: Sequence[Any]) -> None:
    by = signer(request)
    rows = {formset.prefix: _kept_rows(formset) for formset in formsets}
    added = [_cite_new(row, by) for row in rows.get("citations", []) if row.new_source]
    links: dict[str, Any] = {name: [row.instance for row in each] for name, each in rows.items()}
    for row in rows.get("citations", []):
        if row.cleaned_data.get("sign") and row.instance.source_id != row.initial.get("source"):
            # Signed afresh for another document, so there is no earlier signature to lapse.
            row.instance.pk = None
    _place_measures(links.get("measures", []), added or [each.source for each in links.get("citations", [])])
    verified = [each for each in links.get("citations", []) if each.verified_by_id]
    acts.save_draft(record=form.instance, by=by, occupations=form.cleaned_data["occupations"], **links)
    copy_new_sources(request, added)
    for citation in verified:
        if not citation.verified_by_id:
            messages.warning(request, LAPSED.format(citation))
    if names := _names_entered(form.instance, verified, by):
        messages.info(
            request, f"Readers will see that {' and '.join(names)} did not sign this, and that you entered it."
        )


def _names_entered(record: Record, citations: Sequence[Citation], by: Contributor) -> list[str]:
    signatures = [(record.interpreted_by, record.interpretation_entered_by_id)]
    signatures += [(each.verified_by, each.verification_entered_by_id) for each in citations]
    return sorted({str(name) for name, entered_by in signatures if entered_by == by.pk})


def _kept_rows(formset: Any) -> list[Any]:
    # The admin's log reads what `save` would note. The act does the saving.
    formset.new_objects, formset.changed_objects, formset.deleted_objects = [], [], []
    deleted = formset.deleted_forms
    return [row for row in formset.forms if row not in deleted and (row.instance.pk or row.has_changed())]


def _cite_new(row: Any, by: Contributor) -> Source:
    citation: Citation = row.instance
    citation.source = acts.save_source(source=row.new_source, by=by)
    return citation.source


def _place_measures(measures: Sequence[Measure], sources: Sequence[Source]) -> None:
    for measure in measures:
        if measure.source_id is None:
            if len(sources) != 1:
                raise ValidationError(
                    f"Choose the source that “{measure.value}” is from. A new source can be chosen once it is saved."
                )
            measure.source = sources[0]
