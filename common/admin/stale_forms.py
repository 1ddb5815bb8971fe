"""Noticing that somebody else saved while a form was open, and keeping both people's work.

A form carries the values that it was opened with. If they are no longer what is stored, the save is refused and the
form comes back rebuilt on the stored values with this editor's own changes laid over them.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.text import capfirst

from common import merging
from common.admin.clashes import Choice, Choices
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

# As `Values`, but with every field, and prose as a string.
Plain = dict[str, Any]


def rebase(
    posted: QueryDict, opened: FormState, stored: FormState, form: forms.BaseForm, formsets: Sequence[InlineFormSet]
) -> tuple[QueryDict, Choices]:
    """What the editor would have posted had they opened the form after the other save, and what they must settle."""
    choices, main = Choices.carried_by(posted), _Fields(form)
    inlines = {str(formset.prefix): _Rows(formset, posted, opened, stored, choices) for formset in formsets}
    base = {"": main.plain(opened.main)} | {prefix: each.base for prefix, each in inlines.items()}
    mine = {"": main.plain(posted_values(posted))} | {prefix: each.mine for prefix, each in inlines.items()}
    theirs = {"": main.plain(stored.main)} | {prefix: each.theirs for prefix, each in inlines.items()}
    rule = merging.parts({"": main.rule} | {prefix: each.rule for prefix, each in inlines.items()})
    merged, clashes = rule(base, choices.settle(mine, posted), theirs)
    choices.add(inlines[each.path[0]].choice(each) if each.path[0] else main.choice(each) for each in clashes)
    data = posted.copy()
    put_values(data, _values(merged[""]))
    for prefix, each in inlines.items():
        put_rows(data, prefix, each.to_post(merged[prefix]))
    return data, choices


class _Fields:
    """How a form's fields merge, and what each is called."""

    def __init__(self, form: forms.BaseForm) -> None:
        self.form = form
        rules = {each.name: _rule(each.field) for each in form.visible_fields() if not each.field.disabled}
        self.prose = {name: rule is merging.text for name, rule in rules.items()}
        self.rule = merging.parts(rules)

    def plain(self, values: Values) -> Plain:
        return {name: ("".join if prose else list)(values.get(name, [])) for name, prose in self.prose.items()}

    def choice(self, clash: merging.Clash, within: str = "") -> Choice:
        field = self.form[clash.path[-1]]
        sides = (_values({field.name: each}) for each in (clash.mine, clash.theirs))
        return Choice(clash, f"{within}{field.label}", *(_row_in_words(self.form, each) for each in sides))


class _Rows:
    """One formset's rows as opened, as posted and as stored, each by its id or else by its place."""

    def __init__(
        self, formset: InlineFormSet, posted: QueryDict, opened: FormState, stored: FormState, choices: Choices
    ) -> None:
        prefix, self.formset, self.fields = str(formset.prefix), formset, _Fields(formset.empty_form)
        was, now, plain = opened.inlines.get(prefix, {}), stored.inlines[prefix], self.fields.plain
        rows = list(posted_rows(posted, prefix))
        # A row that they removed is on the form as a new one until that clash is settled.
        clashes = (each.clash for each in choices if each.clash.theirs == merging.REMOVED)
        _claim(rows, put_back := {each.path[1]: _values(each.mine) for each in clashes if each.path[0] == prefix})
        added = {pk: row for pk, row in now.items() if pk not in was}
        self.posted: dict[str, Values] = {}
        for place, row in enumerate(rows):
            if pk := "".join(row.get("id", [])):
                self.posted |= {pk: row} if pk in was or pk in put_back else {}
            elif twin := self._twin(row, added):
                self.posted |= twin
            elif not any(_holds(each, row) for each in added.values()):
                self.posted[f"new {place}"] = row
        self.base, self.theirs = ({pk: plain(row) for pk, row in each.items()} for each in (was, now))
        self.mine = {key: plain(row) for key, row in (was | self.posted).items() if not row.get("DELETE")}
        self.rule = merging.rows(self.fields.rule, blank=plain({}))

    def _twin(self, row: Values, added: dict[str, Values]) -> dict[str, Values]:
        """Gives a new row the id of theirs, if both added something that may be there only once."""
        # A row that can describe what it links to, instead of choosing it, says what on file that is.
        row = getattr(self.formset.form, "as_on_file", dict)(row) if added else row
        for constraint in self.formset.empty_form.instance._meta.total_unique_constraints:
            names = [name for name in constraint.fields if name != self.formset.fk.name]
            for pk, theirs in added.items():
                if pk not in self.posted and all(row.get(name) and row[name] == theirs.get(name) for name in names):
                    return {pk: row}
        return {}

    def choice(self, clash: merging.Clash) -> Choice:
        kind = capfirst(str(self.formset.empty_form.instance._meta.verbose_name))
        if len(clash.path) > 2:
            row = next(each.instance for each in self.formset.initial_forms if str(each.instance.pk) == clash.path[1])
            return self.fields.choice(clash, within=f"{kind} “{row}”: ")
        sides = ({} if each == merging.REMOVED else _values(each) for each in (clash.mine, clash.theirs))
        return Choice(clash, kind, *(_row_in_words(self.fields.form, each) for each in sides))

    def to_post(self, merged: dict[str, Plain]) -> list[Values]:
        rows = {pk: row | {"DELETE": ["on"]} for pk, row in self.theirs.items()} | merged
        return [
            self.posted.get(key, {}) | _values(row) | {"id": [key] if key in self.theirs else []}
            for key, row in rows.items()
        ]


def claim_rows(posted: QueryDict, opened: FormState, saved: FormState) -> QueryDict:
    """For a form that has been saved once: gives the rows that it still calls new the ids that they were saved with."""
    data = posted.copy()
    for prefix, saved_rows in saved.inlines.items():
        rows = list(posted_rows(posted, prefix))
        _claim(rows, {pk: row for pk, row in saved_rows.items() if pk not in opened.inlines.get(prefix, {})})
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
        for pk in {**old_rows, **new_rows}:
            if old_rows.get(pk) != new_rows.get(pk):
                before, after = (_row_in_words(formset.empty_form, rows.get(pk, {})) for rows in (old_rows, new_rows))
                yield Difference(capfirst(str(formset.empty_form.instance._meta.verbose_name)), before, after)


def _rule(field: forms.Field) -> merging.Rule:
    if isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField):
        return merging.members
    return merging.text if isinstance(field.widget, forms.Textarea) else merging.whole


def _values(plain: Plain) -> Values:
    return {name: [value] if value and isinstance(value, str) else list(value) for name, value in plain.items()}


def _row_in_words(form: forms.BaseForm, row: Values) -> str:
    fields = form.fields
    return " · ".join(in_words(fields[name], value) for name, value in row.items() if value and name in fields)


def _claim(rows: list[Values], known: Mapping[str, Values]) -> None:
    """Gives each new row the id of the known row that it is most like."""
    unclaimed = set(known)
    pairs = [(_likeness(row, each), pk, row) for pk, each in known.items() for row in rows]
    for likeness, pk, row in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= 1 / 2 and not row.get("id") and pk in unclaimed:
            unclaimed.remove(pk)
            row["id"] = [pk]


def _likeness(posted: Values, stored: Values) -> float:
    names = [name for name, value in stored.items() if value and posted.get(name)]
    return sum(posted[name] == stored[name] for name in names) / len(names) if names else 0


def _holds(stored: Values, posted: Values) -> bool:
    return all(posted.get(name) in (None, [], value) for name, value in stored.items())
