from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from common.forms import cleaned
from common.prose import ProseFormField
from evidence import acts
from evidence.acts.reports import require_report_allowance
from evidence.models import Edition
from evidence.public import find_edition
from volo.feedback.senders import send_once, sender_of, was_sent
from volo.web.routes import takes

MOST_EDITIONS = 1_000_000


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
    # The edition that the page named, which may be corrected while the reader writes.
    edition = forms.IntegerField(required=False, min_value=1, max_value=MOST_EDITIONS, widget=forms.HiddenInput)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@takes("sent")
def report(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    edition = _edition(slug, number)
    posted = cleaned(request.POST) if request.method == "POST" else None
    form = ReportForm(posted, initial={"edition": edition.number}, label_suffix="")
    status = 200
    if form.is_valid():
        try:
            return _send(request, _edition(slug, form.cleaned_data["edition"] or number), form)
        except ValidationError as too_many:
            form.add_error(None, too_many)
            status = 429
    context = {"edition": edition, "form": form, "sent": was_sent(request)}
    return render(request, "records/report.html", context, status=status)


def _edition(slug: str, number: int | None) -> Edition:
    if (number or 0) > MOST_EDITIONS or not (edition := find_edition(slug, number)):
        raise Http404
    return edition


def _send(request: HttpRequest, edition: Edition, form: ReportForm) -> HttpResponse:
    text, contact, sender = form.cleaned_data["text"], form.cleaned_data["contact"], sender_of(request)
    return send_once(
        request,
        f"{contact} {text}",
        check=lambda: require_report_allowance(sender=sender),
        act=lambda: acts.receive_report(edition=edition, text=text, contact=contact, sender=sender),
    )
