"""Notes: the draft's form, its preview, and the pages that publish and retract one."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern

from common.admin.strict import StrictAdmin
from common.diffs import Difference
from common.prose import ProseFormField
from common.seen import stamp
from evidence import acts
from evidence.acts.notes import Wording, as_reviewed, missing_from_note
from evidence.admin.base import admin_page, attempt, framed, require, seen, signer
from evidence.models import EditionKind, EditionState, Note, NoteSection, NoteVersion
from evidence.public.notes import read_draft


class SectionInline(admin.StackedInline[NoteSection, Note]):
    model = NoteSection
    fields = ["heading", "text", "records", "order"]
    autocomplete_fields = ["records"]

    def get_extra(self, request: Any, obj: Note | None = None, **kwargs: Any) -> int:
        return 0 if obj and obj.sections.exists() else 1


class RetractionForm(forms.Form):
    public_note = ProseFormField(rows=3, help_text="Tell readers what changed and why.")


class LaterVersionForm(RetractionForm):
    kind = forms.ChoiceField(
        label="Kind of change", choices=[each for each in EditionKind.choices if each[0] != EditionKind.FIRST]
    )
    field_order = ["kind"]


class ReviewFilter(admin.SimpleListFilter):
    title, parameter_name = "need for attention", "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("under-review", "Under review"),
            ("newer-evidence", "With newer evidence"),
            ("draft", "Not yet published"),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Note]) -> QuerySet[Note]:
        if self.value() == "draft":
            return queryset.filter(versions=None)
        if self.value() == "newer-evidence":
            versions = NoteVersion.objects.dated().filter(flags=None)
            return queryset.filter(pk__in=versions.values("note"))
        return queryset.filter(pk__in=NoteVersion.objects.flagged().values("note")) if self.value() else queryset


@admin.register(Note)
class NoteAdmin(StrictAdmin[Note]):
    list_display = ["question", "status"]
    list_filter = [ReviewFilter]
    search_fields = ["question"]
    fields = ["question", "answer", "not_shown", "slug"]
    inlines = [SectionInline]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/preview/", self.preview_view, "preview"),
            self.route("<int:pk>/publish/", self.publish_view, "publish"),
            self.route("<int:pk>/retract/", self.retract_view, "retract"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Note]:
        versions = NoteVersion.objects.with_review_flag()
        return (
            super()
            .get_queryset(request)
            .prefetch_related("sections", Prefetch("versions", versions, to_attr="newest_first"))
        )

    def status(self, note: Any) -> str:
        if not note.newest_first:
            return "Draft"
        if (latest := note.newest_first[0]).state == EditionState.RETRACTED:
            return "Retracted"
        return "Published, under review" if latest.under_review else "Published"

    def has_delete_permission(self, request: HttpRequest, obj: Note | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.versions.exists())

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if note := context["original"]:
            context |= {"live": note.versions.live().first(), "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Note, form: Any, change: bool) -> None:
        """The act saves it, together with its sections."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        [formset] = formsets
        formset.save(commit=False)  # Notes what changed, for the admin's log.
        rows = [row for row in formset if row.cleaned_data and not row.cleaned_data.get("DELETE")]
        sections = [(row.instance, row.cleaned_data["records"]) for row in rows]
        acts.save_note(note=form.instance, sections=sections, by=signer(request))

    def response_add(self, request: HttpRequest, obj: Note, post_url_continue: str | None = None) -> HttpResponse:
        return _onwards(request, obj) or super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Note) -> HttpResponse:
        return _onwards(request, obj) or super().response_change(request, obj)

    @framed
    def preview_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "view_note")
        return render(request, "notes/note.html", {"note": read_draft(get_object_or_404(Note, pk=pk)), "preview": True})

    def publish_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "publish_note" if request.method == "POST" else "view_note")
        note = get_object_or_404(Note, pk=pk)
        wording, latest = Wording.of(note), note.versions.first()
        form = (LaterVersionForm if latest else forms.Form)(request.POST if request.method == "POST" else None)
        if attempt(
            request,
            form,
            lambda: acts.publish_note(note=note, by=signer(request), seen=seen(request), **form.cleaned_data),
            "Published.",
        ):
            return redirect("admin:evidence_note_change", pk)
        before, after = _described(Wording.of(latest)) if latest else {}, _described(wording)
        changes = (Difference(label, before.get(label, ""), after.get(label, "")) for label in before | after)
        context = {
            "note": note,
            "form": form,
            "seen": stamp(as_reviewed(note)),
            "latest": latest,
            "missing": missing_from_note(wording),
            "differences": [each for each in changes if each.old != each.new],
        }
        return admin_page(self, request, "admin/evidence/note/publish.html", "Review the note", **context)

    def retract_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "publish_note")
        note, form = get_object_or_404(Note, pk=pk), RetractionForm(request.POST or None)
        if attempt(
            request, form, lambda: acts.retract_note(note=note, by=signer(request), **form.cleaned_data), "Retracted."
        ):
            return redirect("admin:evidence_note_change", pk)
        return admin_page(self, request, "admin/evidence/note/retract.html", "Retract the note", note=note, form=form)


def _onwards(request: HttpRequest, note: Note) -> HttpResponse | None:
    return redirect("admin:evidence_note_publish", note.pk) if "_preview" in request.POST else None


def _described(wording: Wording) -> dict[str, str]:
    sections = {
        f"Section {place}": "\n\n".join(
            [each.heading, each.text, *(f"Cites “{edition}”, edition {edition.number}" for edition in each.editions)]
        )
        for place, each in enumerate(wording.sections, 1)
    }
    return {
        "Question": wording.question,
        "Short answer": wording.answer,
        **sections,
        "What it does not show": wording.not_shown,
    }
