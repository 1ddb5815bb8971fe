"""The one form in which a managing editor names the site."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from common.admin.guarded import RegisterAdmin
from volo.website import logos
from volo.website.identity import logo_of
from volo.website.models import SiteSettings


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    new_logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ",".join(f"image/{each.lower()}" for each in logos.FORMATS)}),
        help_text="A PNG, JPEG, WebP or GIF. It is shown beside the name, always on a light ground. A square one is "
        "the browser’s icon too.",
    )
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)

    def clean_new_logo(self) -> logos.Picture | None:
        upload = self.cleaned_data["new_logo"]
        return logos.redrawn(upload) if upload else None


@admin.register(SiteSettings)
class SiteSettingsAdmin(RegisterAdmin[SiteSettings]):
    form = SiteSettingsForm
    readonly_fields = ["fixed_name", "fixed_contact", "present_logo"]
    never = ["add", "delete"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """A list of one would only be a click in the way."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        SiteSettings.objects.get_or_create(pk=SiteSettings.ONLY_ID)
        return redirect("admin:website_sitesettings_change", SiteSettings.ONLY_ID)

    def get_fields(self, request: HttpRequest, obj: SiteSettings | None = None) -> Any:
        return [
            "fixed_name" if settings.SITE_NAME else "name",
            "tagline",
            "fixed_contact" if settings.SITE_CONTACT else "contact",
            *(["present_logo", "new_logo", "remove_logo"] if obj and obj.logo_digest else ["new_logo"]),
        ]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form = context["adminform"].form
        if "new_logo" in request.FILES and not form.has_error("new_logo"):
            form.add_error("new_logo", "Choose the picture again, because a browser does not keep it.")
        own = {"title": "Site settings", "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context | own, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        if form.cleaned_data["new_logo"] or form.cleaned_data["remove_logo"]:
            picture = form.cleaned_data["new_logo"] or logos.Picture()
            obj.logo, obj.logo_width, obj.logo_height = picture
            obj.logo_digest = picture.digest
        obj.save()

    def response_change(self, request: HttpRequest, obj: SiteSettings) -> HttpResponse:
        self.message_user(request, "Saved. Readers see it now.")
        return redirect(request.path)

    @admin.display(description="Name")
    def fixed_name(self, saved: SiteSettings) -> str:
        return _fixed(settings.SITE_NAME, "VOLO_SITE_NAME")

    @admin.display(description="Contact")
    def fixed_contact(self, saved: SiteSettings) -> str:
        return _fixed(settings.SITE_CONTACT, "VOLO_CONTACT")

    @admin.display(description="Logo")
    def present_logo(self, saved: SiteSettings) -> str:
        logo = logo_of(saved)
        return format_html('<img class="logo" src="{}" alt="The present logo">', logo.url) if logo else ""


def _fixed(value: str, variable: str) -> str:
    why = "The server sets this with {}, which wins. To change it here, have that variable removed."
    return format_html('{}<br><span class="help">{}</span>', value, why.format(variable))
