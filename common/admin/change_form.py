"""A model's own form, which keeps its editor's work through Back, a second tab and another editor's save."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import IS_POPUP_VAR
from django.contrib.admin.utils import quote, unquote
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from common.admin.clashes import CLASHES, UNSETTLED, Choice, Choices
from common.admin.form_state import FormState, InlineFormSet, posted_rows, put_rows
from common.admin.site import sending_of
from common.admin.stale_forms import check_rows, claim_rows, differences, rebase
from common.db.locking import register_lock
from common.diffs import Difference
from common.models import SentForm
from common.once import RESUME, SIGNED_OUT

M = TypeVar("M", bound=Model)

OPENED_WITH = "_opened_with"
# The button of a form that is saved only to be previewed, and then undone.
PREVIEW_UNSAVED = "_preview_unsaved"
STALE = (
    "Somebody else saved this while you had it open (or you did, in another window), so nothing was saved or "
    "submitted. The form now holds their changes and yours. Check it, then press the button again."
)
DELETED = (
    "Somebody deleted this while you had it open, so nothing was saved. Your text is below. Press the button again to "
    "add it anew."
)
ADDED = (
    'You already added “<a href="{}">{}</a>” with this form, so nothing more was saved. What you typed since is below. '
    "Press the button again only if you mean to add another."
)


@dataclass
class Redraw:
    """What a posted form is drawn with, if it is not saved."""

    form_key: str = ""
    opened_with: str = ""
    # Either of these keeps it from being saved.
    resumed: bool = False
    refusal: str = ""
    their_changes: list[Difference] = field(default_factory=list)
    clashes: Choices = field(default_factory=Choices)


def redraw_of(request: HttpRequest) -> Redraw:
    redraw: Redraw = request.META.setdefault("volo.redraw", Redraw())
    return redraw


class KeepsWorkAdmin(admin.ModelAdmin[M]):
    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with register_lock():
            sending, redraw = sending_of(request), redraw_of(request)
            earlier = sending.earlier()
            saved = self.get_object(request, earlier.object_id) if earlier and earlier.object_id else None
            redraw.resumed = RESUME in request.POST
            if not (earlier and saved and self.has_view_or_change_permission(request, saved)):
                redraw.form_key = sending.copy
                object_id, form_url = self._meet_other_saves(request, object_id, form_url)
            elif (redraw.resumed and request.POST[RESUME] != SIGNED_OUT) or sending.repeated():
                return self._lead_to_saved(request, saved, earlier, added=object_id is None)
            else:
                object_id, form_url = self._carry_on(request, saved, earlier, object_id, form_url)
            try:
                return super().changeform_view(request, object_id, form_url, extra_context)
            except ValidationError as refusal:
                # An act refused what the form had let through. The save is undone, and the text must not go with it.
                redraw.refusal = f"Nothing was saved. {' '.join(refusal.messages)}"
                return super().changeform_view(request, object_id, form_url, extra_context)

    # Each of the next two returns the row that the form is now for, and where it posts.

    def _meet_other_saves(self, request: HttpRequest, object_id: str | None, form_url: str) -> tuple[str | None, str]:
        instance = self.get_object(request, unquote(object_id)) if object_id else None
        if instance and self.has_change_permission(request, instance):
            self._merge(request, instance, _opened(request))
        elif object_id and not instance and (opened := _opened(request)) and self.has_add_permission(request):
            data = request.POST.copy()
            for prefix in opened.inlines:
                # The admin's name for the model is also that of its rows' link to it.
                cut_loose = {"id": [], str(self.opts.model_name): []}  # type: ignore[var-annotated]
                put_rows(data, prefix, [row | cut_loose for row in posted_rows(data, prefix) if not row.get("DELETE")])
            request.POST = data  # type: ignore[assignment]
            redraw_of(request).refusal = DELETED
            return None, self._url("add")
        return object_id, form_url

    def _carry_on(
        self, request: HttpRequest, saved: M, earlier: SentForm, object_id: str | None, form_url: str
    ) -> tuple[str | None, str]:
        """A form that was saved and then edited further changes what it saved."""
        if object_id is None:
            if not self._has_one_form(request, saved):
                redraw_of(request).refusal = format_html(ADDED, self._url("change", saved), saved)
                return None, form_url
            object_id, form_url = quote(str(saved.pk)), self._url("change", saved)
        if self.has_change_permission(request, saved):
            left_as = FormState.loads(earlier.left_as)
            request.POST = claim_rows(request.POST, _opened(request) or FormState({}, {}), left_as)  # type: ignore[assignment]
            self._merge(request, saved, left_as, carrying_on=True)
        return object_id, form_url

    def _has_one_form(self, request: HttpRequest, saved: M) -> bool:
        """Whether what its add form posts is also a whole change form."""
        adding, changing = self.get_form(request), self.get_form(request, saved, change=True)
        return self.has_change_permission(request, saved) and adding.base_fields.keys() == changing.base_fields.keys()

    def _merge(self, request: HttpRequest, instance: M, opened: FormState | None, *, carrying_on: bool = False) -> None:
        form, formsets = self._stored_forms(request, instance)
        stored, redraw = FormState.of(form, formsets), redraw_of(request)
        redraw.opened_with = stored.dumps()
        redraw.their_changes = list(differences(opened or stored, stored, form, formsets))
        if opened and (redraw.their_changes or carrying_on or request.POST.get(CLASHES)):
            data, redraw.clashes = rebase(request.POST, opened, stored, form, formsets)
            # A preview takes what was posted back to the form.
            data[CLASHES] = redraw.clashes.dumps()
            request.POST = data  # type: ignore[assignment]
        if redraw.their_changes:
            redraw.refusal = STALE
        elif redraw.clashes and not (redraw.resumed or PREVIEW_UNSAVED in request.POST):
            redraw.refusal = UNSETTLED
        check_rows(request.POST, stored)

    def _lead_to_saved(self, request: HttpRequest, saved: M, earlier: SentForm, *, added: bool) -> HttpResponse:
        if added and IS_POPUP_VAR in request.POST:
            return self.response_add(request, saved)
        if added:
            messages.info(request, f"You already added “{saved}” with that form. This is its page.")
        if earlier.left_as and FormState.loads(earlier.left_as) != FormState.of(*self._stored_forms(request, saved)):
            messages.warning(request, "Somebody else saved this after you did. The form now holds their changes too.")
        # Not something to remember: the form still belongs to what it first saved.
        sending_of(request).copy = ""
        return redirect(self._url("change", saved) if added else request.get_full_path())

    def _stored_forms(self, request: HttpRequest, instance: M) -> tuple[forms.ModelForm[M], list[InlineFormSet]]:
        formsets = [
            formset(instance=instance, queryset=inline.get_queryset(request))
            for formset, inline in self.get_formsets_with_inlines(request, instance)
        ]
        return self.get_form(request, instance, change=True)(instance=instance), formsets

    def _url(self, page: str, instance: M | None = None) -> str:
        name = f"{self.admin_site.name}:{self.opts.app_label}_{self.opts.model_name}_{page}"
        return reverse(name, args=[quote(instance.pk)] if instance else [])

    def log_addition(self, request: HttpRequest, obj: M, message: Any) -> Any:
        self._note_saved(request, obj)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: M, message: Any) -> Any:
        self._note_saved(request, obj)
        return super().log_change(request, obj, message)

    def _note_saved(self, request: HttpRequest, obj: M) -> None:
        # Actions and other pages log changes too.
        if "volo.redraw" in request.META and (saved := self.get_object(request, str(obj.pk))):
            sent = sending_of(request).sent
            sent.object_id, sent.left_as = str(obj.pk), FormState.of(*self._stored_forms(request, saved)).dumps()

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[M]]:
        form, redraw = super().get_form(request, obj, change=change, **kwargs), request.META.get("volo.redraw")
        if not (redraw and (redraw.refusal or redraw.resumed)):
            return form
        refusal = redraw.refusal

        class HeldForm(form):  # type: ignore[valid-type,misc]
            def is_valid(self) -> bool:
                if refusal:
                    self.add_error(None, refusal)
                return False

        return HeldForm

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form, redraw = context["adminform"].form, redraw_of(request)
        formsets = [inline.formset for inline in context["inline_admin_formsets"]]
        if form.instance.pk and not form.is_bound:
            redraw.opened_with = FormState.of(form, formsets).dumps()
        for each in (form, *(row for formset in formsets for row in formset)):
            place = (each.prefix.rpartition("-")[0], str(each.instance.pk)) if each.prefix else ("",)
            for choice in redraw.clashes:
                if choice.clash.path[: len(place)] == place:
                    each.add_error("".join(choice.clash.path[len(place) :]) or None, _mark(choice))
            for widget in (form_field.widget for form_field in each.fields.values()):
                # After Back, a browser would put old values into fresh rows by their position. See `forms.js`.
                if not widget.is_hidden:
                    widget.attrs.setdefault("autocomplete", "off")
        return super().render_change_form(request, context | vars(redraw), *args, **kwargs)


def _mark(choice: Choice) -> str:
    theirs, mine = (f"“{words}”" if words else "nothing" for words in (choice.theirs, choice.mine))
    return f"You both changed this. Theirs: {theirs}. Yours: {mine}. Choose between them at the top of the form."


def _opened(request: HttpRequest) -> FormState | None:
    return FormState.loads(request.POST[OPENED_WITH]) if OPENED_WITH in request.POST else None
