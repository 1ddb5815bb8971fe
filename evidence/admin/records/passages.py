"""The buttons beside a passage, on whichever page shows `admin/evidence/record/passages.html`."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from common.once import RESUME
from evidence import acts
from evidence.admin.base import require, signer
from evidence.models import Lookup, Record

_GONE = "That passage’s copy is no longer on file. Look at the numbers again."


class PassageForm(forms.Form):
    lookup = forms.ModelChoiceField(Lookup.objects.all())
    place = forms.IntegerField()
    withdraw = forms.BooleanField(required=False)


def passage_view(request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "publish_record")
    record = get_object_or_404(Record, pk=pk)
    if RESUME in request.POST:
        messages.warning(request, "Your sign-in had ended, so nothing was done. Press the button again.")
    elif request.method == "POST":
        try:
            messages.success(request, _decide(PassageForm(request.POST), record, request))
        except ValidationError as refusal:
            messages.error(request, " ".join(refusal.messages))
    back = request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
        back = reverse("admin:evidence_record_change", args=[pk])
    return redirect(back)


def _decide(form: PassageForm, record: Record, request: HttpRequest) -> str:
    if not form.is_valid():
        raise ValidationError(_GONE)
    lookup, withdraws = form.cleaned_data["lookup"], form.cleaned_data["withdraw"]
    act = acts.withdraw_confirmation if withdraws else acts.confirm_passage
    act(lookup=lookup, place=form.cleaned_data["place"], record=record, by=signer(request))
    return f"The passage for “{lookup.value}” is {'no longer ' if withdraws else ''}confirmed."
