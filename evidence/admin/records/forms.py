"""The record form: its text, tasks and sources together."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets
from django.http import HttpRequest
from django.utils import timezone

from evidence.admin.base import signer
from evidence.admin.records.folds import FoldingForm, fold
from evidence.admin.records.new_source import NEW_SOURCE_FIELDS, NewSourceFields
from evidence.admin.records.no_script import SpareRows, is_plain
from evidence.admin.records.widgets import ChosenAboveField, ListBox, LongList
from evidence.models import PROSE_SECTIONS, Bearing, Citation, Contributor, Finding, Measure, Record, Source
from evidence.numbers.values import figures_in
from evidence.records.plain_fields import RECORD_FIELDS
from occupations.models import Occupation

FIELDSETS: list[Any] = [
    ("The event", {"fields": ["headline", ("stage", "technology", "event_date", "countries", "interested_party")]}),
    fold("End date, date reported and region", ("event_end", "reported_date", "region")),
    ("Whom it is about", {"fields": [("scope", "occupations"), "groups"]}),
    ("What we make of it", {"fields": [PROSE_SECTIONS[:2], PROSE_SECTIONS[2:]]}),
    fold("Who interpreted it, and when", ("interpreted_by", "interpreted_on", "sign")),
    fold("Where to look for a primary source", "look_for", classes=["closing"]),
    fold(
        "Design, address, and link to an earlier record", "design", "slug", "relation", "follows", classes=["closing"]
    ),
]
# A field that was given no place above ends the first part.
FIELDSETS[0][1]["fields"] += [f.name for f in RECORD_FIELDS.values() if f.name not in flatten_fieldsets(FIELDSETS)]
NEXT_EDITION = (
    "For the next edition",
    {
        "classes": ["closing"],
        "description": "This record has been published, so a new edition says what changed.",
        "fields": ["next_kind", "next_note"],
    },
)


class SignedForm(FoldingForm):
    """A form with a name and a date, both of which one tick fills in."""

    signature: ClassVar[tuple[str, str, str]]
    # Set by the admin, which makes a class of the form for each request.
    editor: ClassVar[Contributor | None] = None

    sign = forms.BooleanField(required=False, label="Sign as me, today")

    def clean(self) -> None:
        """A name with no date means today, and taking the name off takes its date off."""
        super().clean()
        data, (who, when, entered_by) = self.cleaned_data, self.signature
        if who not in data or when not in data:
            return
        if data.get("sign"):
            data[who], data[when] = self.editor, timezone.localdate()
            setattr(self.instance, entered_by, None)
        elif data[who]:
            data[when] = data[when] or timezone.localdate()
        elif data[when] and not self.initial.get(who):
            self.add_error(who, "There is a date but no name. Choose who it was, or clear the date.")
        else:
            data[when] = None


class RecordForm(SignedForm):
    signature = ("interpreted_by", "interpreted_on", "interpretation_entered_by")
    fieldsets = FIELDSETS

    class Meta:
        widgets = {"stage": ListBox, "technology": ListBox, "countries": LongList, "groups": LongList}
        help_texts = {
            "stage": "What kind of evidence this is, not how strong. The public Method page defines each stage.",
            "occupations": "Every job that the event names. Choosing one offers its tasks below.",
            "interpreted_on": "Leave it empty for today.",
        }

    def holds_a_value(self, name: str) -> bool:
        """Not the address that it has already, nor the name that a new record begins with."""
        if name == "slug":
            return self.is_bound and name in self.changed_data
        if name == "interpreted_by" and not self.instance.pk:
            return self.editor is not None and self[name].value() != str(self.editor.pk)
        return super().holds_a_value(name)

    def clean(self) -> None:
        super().clean()
        # The constraint says the same, but at no field, and so would leave this section shut.
        link = {name: self.cleaned_data[name] for name in ("relation", "follows") if name in self.cleaned_data}
        if len(link) == 2 and any(link.values()) and not all(link.values()):
            missing = "follows" if link["relation"] else "relation"
            self.add_error(missing, "To link an earlier record, choose both the record and the relation.")
        elif self.instance.pk and link.get("follows") == self.instance:
            self.add_error("follows", "A record cannot follow itself. Choose an earlier one.")


class CitationForm(NewSourceFields, SignedForm):
    signature = ("verified_by", "verified_on", "verification_entered_by")
    fieldsets = [
        (None, {"fields": ["source", *NEW_SOURCE_FIELDS, ("tier", "opened", "sign"), "read"]}),
        fold("Who verified it, and when", ("verified_by", "verified_on")),
    ]

    class Meta:
        widgets = {"tier": ListBox}
        help_texts = {"source": "Search those on file, or paste a new one below.", "verified_on": "Empty means today."}


class CitationInline(admin.StackedInline[Citation, Record]):
    model = Citation
    template = "admin/evidence/record/rows.html"
    form = CitationForm
    verbose_name = "source"
    autocomplete_fields = ["source", "verified_by"]

    def get_extra(self, request: Any, obj: Record | None = None, **kwargs: Any) -> int:
        return 0 if obj and not is_plain(request) and obj.citations.exists() else 1

    def get_fieldsets(self, request: HttpRequest, obj: Record | None = None) -> Any:
        # The admin can show those who only look a model's own fields, and no others.
        if self.has_change_permission(request, obj):
            return CitationForm.fieldsets
        return [(None, {"fields": ["source", ("tier", "opened"), ("verified_by", "verified_on"), "read"]})]

    def get_formset(self, request: HttpRequest, obj: Record | None = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        if request.method == "POST":
            formset.form.editor = signer(request)
            formset.form.may_add_source = request.user.has_perm("evidence.add_source")
        return formset


class BearingInline(SpareRows, admin.TabularInline[Bearing, Record]):
    model = Bearing
    verbose_name = "task"
    verbose_name_plural = "tasks this bears on"
    autocomplete_fields = ["task"]
    extra = 1


class MeasureForm(FoldingForm):
    fieldsets = [
        (None, {"fields": [("value", "of"), ("where", "source"), "quote"]}),
        fold("Sample, interval, and how it is charted", ("sample", "series"), ("low", "high", "number", "unit")),
    ]

    source = ChosenAboveField(
        Source.objects.all(),
        among="[name^=citations-][name$=-source]",
        required=False,
        empty_label="The only or new source",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, figure in figures_in(self.instance.value)._asdict().items():
            if figure is not None and name in self.fields:
                self.fields[name].widget.attrs["placeholder"] = figure


class MeasureInline(SpareRows, admin.StackedInline[Measure, Record]):
    model = Measure
    form = MeasureForm
    verbose_name = "number"
    verbose_name_plural = "numbers, and where each is found"
    template = "admin/evidence/record/rows.html"
    fieldsets = MeasureForm.fieldsets
    extra = 0


class FindingForm(forms.ModelForm[Finding]):
    occupation = ChosenAboveField(Occupation.objects.all(), among="[name=occupations]")


class FindingInline(SpareRows, admin.TabularInline[Finding, Record]):
    model = Finding
    form = FindingForm
    verbose_name_plural = "findings, where its occupations differ"
    extra = 0
