from ipaddress import ip_network

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from common.prose import ProseFormField
from evidence import acts
from evidence.reading import find_edition


class ReportForm(forms.Form):
    text = ProseFormField(
        label=_("What is wrong?"),
        help_text=_("Say which words or figure, and give a source if you have one. Up to 2,000 characters."),
        max_length=2000,
        rows=7,
        error_messages={"required": _("Say what is wrong.")},
    )
    contact = forms.EmailField(
        label=_("Your email address (optional)"),
        help_text=_("Only so that an editor can ask you about this report. It is erased when the report is closed."),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, slug: str) -> HttpResponse:
    edition = find_edition(slug)
    if edition is None:
        raise Http404
    form = ReportForm(request.POST if request.method == "POST" else None, label_suffix="")
    status = 200
    if form.is_valid():
        try:
            acts.receive_report(edition=edition, sender=_sender(request), **form.cleaned_data)
            return redirect(f"{request.path}?sent")
        except ValidationError as too_many:
            form.add_error(None, too_many)
            status = 429
    context = {"edition": edition, "form": form, "sent": "sent" in request.GET}
    return render(request, "records/report.html", context, status=status)


def _sender(request: HttpRequest) -> str:
    address: str = request.META["REMOTE_ADDR"]
    # One household has a whole IPv6 /64 to itself.
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address
