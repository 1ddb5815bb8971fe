"""Base classes for the admin of anything in the register."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from simple_history.admin import SimpleHistoryAdmin

from common.admin.stale_forms import FormState, check_rows, differences, rebase
from common.admin.strict import M, StrictAdmin, require_ids
from common.db.locking import register_lock

if TYPE_CHECKING:
    HistoryAdmin = object
else:
    HistoryAdmin = SimpleHistoryAdmin

OPENED_WITH = "_opened_with"
STALE = (
    "Somebody else saved this while you had it open (or you did, in another window), so nothing was saved or "
    "submitted. The form now holds their changes and yours; where you both changed a field it holds yours. Check it, "
    "then press the button again."
)


def clear_changed(formset: Any) -> list[Any]:
    """Returns an inline's rows to save. Their old values go first, or two rows that swap values would collide."""
    rows: list[Any] = formset.save(commit=False)
    formset.model.objects.filter(pk__in=[row.pk for row in (*rows, *formset.deleted_objects)]).delete()
    return rows


class GuardedAdmin(StrictAdmin[M]):
    """Saves under the register's lock, and refuses a form that was opened before somebody else's save."""

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with register_lock():
            instance = self.get_object(request, unquote(object_id)) if object_id else None
            if instance and self.has_change_permission(request, instance):
                extra_context = {**(extra_context or {}), **self._check_freshness(request, instance)}
            return super().changeform_view(request, object_id, form_url, extra_context)

    def _check_freshness(self, request: HttpRequest, instance: M) -> dict[str, Any]:
        form = self.get_form(request, instance, change=True)(instance=instance)
        formsets = [
            formset(instance=instance, queryset=inline.get_queryset(request))
            for formset, inline in self.get_formsets_with_inlines(request, instance)
        ]
        stored = FormState.of(form, formsets)
        opened = FormState.loads(request.POST[OPENED_WITH]) if OPENED_WITH in request.POST else stored
        if their_changes := list(differences(opened, stored, form, formsets)):
            request.POST = rebase(request.POST, opened, stored)  # type: ignore[assignment]
            request.META["volo.stale_form"] = True
        check_rows(request.POST, stored)
        return {"opened_with": stored.dumps(), "their_changes": their_changes}

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[M]]:
        form = super().get_form(request, obj, change, **kwargs)
        if not request.META.get("volo.stale_form"):
            return form

        class StaleForm(form):  # type: ignore[valid-type,misc]
            def clean(self) -> None:
                raise ValidationError(STALE)

        return StaleForm

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form = context["adminform"].form
        if form.instance.pk and not form.is_bound:
            formsets = [inline.formset for inline in context["inline_admin_formsets"]]
            context["opened_with"] = FormState.of(form, formsets).dumps()
        return super().render_change_form(request, context, *args, **kwargs)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return super().delete_view(request, object_id, extra_context)
        with register_lock():
            return super().delete_view(request, object_id, extra_context)


class RegisterAdmin(GuardedAdmin[M], HistoryAdmin):
    """For wording that goes live on save: its History page shows each change."""

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        require_ids([object_id])
        return super().history_view(request, object_id, extra_context)

    def history_form_view(self, request: HttpRequest, *ids: str) -> Any:
        # simple-history only hides its Revert button: it would save a POST from anyone who may view the page.
        if request.method == "POST":
            raise PermissionDenied
        require_ids(ids)
        return super().history_form_view(request, *ids)  # type: ignore[misc]
