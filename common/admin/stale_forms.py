"""Noticing that somebody else saved while a form was open, and keeping both people's work.

A form carries the values that it was opened with. If they are no longer what is stored, the save is refused and the
form comes back rebuilt on the stored values with this editor's own changes laid over them.
"""

from collections.abc import Iterator, Mapping, Sequence

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from common.admin.form_state import (
    FormState,
    InlineFormSet,
    Values,
    in_words,
    posted_rows,
    posted_values,
    put_rows,
    put_values,
)
from common.diffs import Difference
from common.merging import text

__all__ = ["FormState", "InlineFormSet", "Merge", "Values", "check_rows", "claim_rows", "differences", "rebase"]

Fields = Mapping[str, forms.Field]
REMOVED_BY_THEM = "They removed this row while you were changing it. Saving puts it back."
CHANGED_BY_THEM = "They changed this row, which you are removing. Saving removes it."


class Merge:
    """What the editor would have posted had they opened the form after the other save and made the same changes.

    `fields` holds the form's fields under "", and each formset's under its prefix.
    """

    def __init__(self, posted: QueryDict, opened: FormState, stored: FormState, fields: Mapping[str, Fields]) -> None:
        self.data = posted.copy()
        # What to say where the two cannot both be kept, by the prefix of the form or row, then by field.
        self.clashes: dict[str, list[tuple[str | None, str]]] = {}
        put_values(self.data, self._values("", fields.get("", {}), posted_values(posted), opened.main, stored.main))
        for prefix, rows in stored.inlines.items():
            mine = list(posted_rows(posted, prefix))
            merged = self._rows(prefix, fields.get(prefix, {}), mine, opened.inlines.get(prefix, {}), rows)
            put_rows(self.data, prefix, merged)

    def _rows(
        self, prefix: str, fields: Fields, posted: list[Values], opened: dict[str, Values], stored: dict[str, Values]
    ) -> list[Values]:
        mine = {row["id"][0]: row for row in posted if row.get("id")}
        rows: list[Values] = []
        for pk, theirs in stored.items():
            row, place = theirs, f"{prefix}-{len(rows)}"
            if pk in mine and pk in opened:
                row = mine[pk] | self._values(place, fields, mine[pk], opened[pk], theirs)
                if row.get("DELETE") and theirs != opened[pk]:
                    self._mark(place, None, CHANGED_BY_THEM)
            rows.append({**row, "id": [pk]})
        for pk, row in mine.items():
            changed = any(row.get(name, []) != old for name, old in opened.get(pk, {}).items())
            if pk not in stored and changed and not row.get("DELETE"):
                self._mark(f"{prefix}-{len(rows)}", None, REMOVED_BY_THEM)
                rows.append({**row, "id": []})
        added = [row for pk, row in stored.items() if pk not in opened]
        return rows + [row for row in posted if not row.get("id") and not any(_holds(each, row) for each in added)]

    def _values(self, place: str, fields: Fields, mine: Values, opened: Values, stored: Values) -> Values:
        merged = {}
        for name, theirs in stored.items():
            ours, base = mine.get(name, []), opened.get(name, [])
            if ours in (base, theirs):
                merged[name] = theirs
            elif theirs == base or name not in fields:
                merged[name] = ours
            else:
                merged[name], clashes = _reconcile(fields[name], base, ours, theirs)
                for their_text, our_text in clashes:
                    message = f"You both changed this. Theirs: {_quoted(their_text)}. Yours: {_quoted(our_text)}."
                    self._mark(place, name, f"{message} The form holds yours.")
        return merged

    def _mark(self, place: str, name: str | None, message: str) -> None:
        self.clashes.setdefault(place, []).append((name, message))


def rebase(posted: QueryDict, opened: FormState, stored: FormState) -> QueryDict:
    """A `Merge` that takes every field whole."""
    return Merge(posted, opened, stored, {}).data


def claim_rows(posted: QueryDict, opened: FormState, saved: FormState) -> QueryDict:
    """For a form that has been saved once: gives the rows that it still calls new the ids that they were saved with."""
    data = posted.copy()
    for prefix, saved_rows in saved.inlines.items():
        rows = list(posted_rows(posted, prefix))
        unclaimed = {pk: row for pk, row in saved_rows.items() if pk not in opened.inlines.get(prefix, {})}
        pairs = [(_likeness(row, each), pk, row) for pk, each in unclaimed.items() for row in rows]
        for likeness, pk, row in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness >= 1 / 2 and not row.get("id") and pk in unclaimed:
                del unclaimed[pk]
                row["id"] = [pk]
        put_rows(data, prefix, sorted(rows, key=lambda row: not row.get("id")))
    return data


def check_rows(posted: QueryDict, stored: FormState) -> None:
    """Django takes a form's word for which rows exist, and so would add a second of one that is already stored."""
    for prefix, rows in stored.inlines.items():
        if (claimed := posted.get(f"{prefix}-INITIAL_FORMS")) is not None:
            ids = {posted.get(f"{prefix}-{index}-id") for index in range(len(rows))}
            if claimed != str(len(rows)) or ids != rows.keys():
                raise BadRequest("The form’s rows are not those on file. Open the form again.")


def differences(
    opened: FormState, stored: FormState, form: forms.BaseForm, formsets: Sequence[InlineFormSet]
) -> Iterator[Difference]:
    """What the other person changed, in the form's own words."""
    for name, value in stored.main.items():
        if (old := opened.main.get(name, [])) != value:
            field = form.fields[name]
            yield Difference(str(form[name].label), in_words(field, old), in_words(field, value))
    for formset in formsets:
        old_rows, new_rows = opened.inlines.get(str(formset.prefix), {}), stored.inlines[str(formset.prefix)]
        fields = formset.empty_form.fields
        for pk in {**old_rows, **new_rows}:
            if old_rows.get(pk) != new_rows.get(pk):
                before, after = (
                    " · ".join(in_words(fields[name], value) for name, value in row.items() if value and name in fields)
                    for row in (old_rows.get(pk, {}), new_rows.get(pk, {}))
                )
                yield Difference(str(formset.empty_form.instance._meta.verbose_name).capitalize(), before, after)


def _reconcile(
    field: forms.Field, base: list[str], ours: list[str], theirs: list[str]
) -> tuple[list[str], list[tuple[str, str]]]:
    """The value for a field that both people changed, and their words and ours wherever that lacks theirs."""
    if isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField):
        return sorted({each for each in ours + theirs if each not in base or (each in ours and each in theirs)}), []
    if isinstance(field.widget, forms.Textarea):
        merged, clashes = text("".join(base), "".join(ours), "".join(theirs))
        return [merged], [(each.theirs, each.mine) for each in clashes]
    return ours, [(in_words(field, theirs), in_words(field, ours))]


def _quoted(text: str) -> str:
    return f"“{text}”" if text else "nothing"


def _likeness(posted: Values, stored: Values) -> float:
    names = [name for name, value in stored.items() if value and posted.get(name)]
    return sum(posted[name] == stored[name] for name in names) / len(names) if names else 0


def _holds(stored: Values, posted: Values) -> bool:
    return all(posted.get(name) in (None, [], value) for name, value in stored.items())
