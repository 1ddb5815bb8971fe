"""The record form: its text, tasks and sources together."""

from typing import Any

from django import forms
from django.contrib import admin
from django.utils import timezone

from evidence.models import PROSE_SECTIONS, Bearing, Citation, Record

FIELDSETS: list[Any] = [
    (
        "The event",
        {
            "fields": [
                *("headline", "stage", "technology", "event_date", "reported_date"),
                *("occupations", "region", "interested_party"),
            ]
        },
    ),
    (
        "What we make of it",
        {
            "description": "Plain text. A blank line starts a paragraph.",
            "fields": [*PROSE_SECTIONS, "interpreted_by", "interpreted_on"],
        },
    ),
    ("Address, and link to an earlier record", {"classes": ["collapse"], "fields": ["slug", "relation", "follows"]}),
]
NEXT_EDITION = (
    "For the next edition",
    {
        "classes": ["closing"],
        "description": "This record has been published, so a new edition says what changed.",
        "fields": ["next_kind", "next_note"],
    },
)


def _date_the_signature(form: forms.ModelForm[Any], who: str, when: str) -> None:
    """A name with no date means today, and taking the name off takes its date off."""
    data = form.cleaned_data
    if who not in data or when not in data:
        return
    if data[who]:
        data[when] = data[when] or timezone.localdate()
    elif data[when] and not form.initial.get(who):
        form.add_error(who, "There is a date but no name. Choose who it was, or clear the date.")
    else:
        data[when] = None


class RecordForm(forms.ModelForm[Record]):
    class Meta:
        help_texts = {
            "stage": "What kind of evidence this is, not how strong. The public Method page defines each stage.",
            "occupations": "Every job that the event is about, including those of the tasks below.",
            "interpreted_on": "Leave it empty for today.",
        }

    def clean(self) -> None:
        super().clean()
        _date_the_signature(self, "interpreted_by", "interpreted_on")


class CitationForm(forms.ModelForm[Citation]):
    class Meta:
        help_texts = {"source": "Search the sources on file, or add one with +.", "verified_on": "Empty means today."}

    def clean(self) -> None:
        super().clean()
        _date_the_signature(self, "verified_by", "verified_on")


class CitationInline(admin.StackedInline[Citation, Record]):
    model = Citation
    form = CitationForm
    verbose_name = "source"
    fields = ["source", "tier", "verified_by", "verified_on", "read"]
    autocomplete_fields = ["source", "verified_by"]

    def get_extra(self, request: Any, obj: Record | None = None, **kwargs: Any) -> int:
        return 0 if obj and obj.citations.exists() else 1


class BearingInline(admin.TabularInline[Bearing, Record]):
    model = Bearing
    verbose_name = "task"
    verbose_name_plural = "tasks this bears on"
    autocomplete_fields = ["task"]
    extra = 1
