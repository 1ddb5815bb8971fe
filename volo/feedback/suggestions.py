"""A reader suggests a link. Whatever the inbox already holds, the answer is the same, and nothing is fetched."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from common.forms import cleaned
from common.prose import ProseFormField
from evidence import acts
from evidence.acts.suggestions import require_suggestion_allowance
from evidence.identity import link_in
from evidence.inbox.references import typed_lead
from volo.feedback.senders import send_once, sender_of, was_sent
from volo.web.routes import takes


class SuggestionForm(forms.Form):
    url = forms.CharField(
        label=_("Its link"),
        help_text=_("A DOI or an arXiv id will do."),
        max_length=1000,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "off", "spellcheck": "false"}),
        error_messages={"required": _("Give its link.")},
    )
    note = ProseFormField(
        label=_("Why does it matter? (optional)"),
        help_text=_("Say which job it is about. Leave out anything personal. Up to 2,000 characters."),
        required=False,
        max_length=2000,
        rows=4,
    )

    def clean_url(self) -> str:
        self.lead = typed_lead(link_in(self.cleaned_data["url"]))
        return self.lead.url


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@takes("sent")
def suggest(request: HttpRequest) -> HttpResponse:
    posted = cleaned(request.POST) if request.method == "POST" else None
    form, status = SuggestionForm(posted, label_suffix=""), 200
    if form.is_valid():
        note, sender = form.cleaned_data["note"], sender_of(request)
        try:
            return send_once(
                request,
                f"{form.lead.url} {note}",
                check=lambda: require_suggestion_allowance(sender=sender),
                act=lambda: acts.receive_suggestion(lead=form.lead, note=note, sender=sender),
            )
        except ValidationError as too_many:
            form.add_error(None, too_many.messages)
            status = 429
    return render(request, "pages/suggest.html", {"form": form, "sent": was_sent(request)}, status=status)
