"""The buttons with which an editor decides what is waiting."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django import forms
from django.core.exceptions import BadRequest
from django.db.models import Model
from django.http import HttpRequest

from common.diffs import Difference
from common.prose import ProseFormField
from evidence import acts
from evidence.admin.base import attempt, require, signer
from evidence.models import Contributor


class Decision(NamedTuple):
    label: str
    permission: str
    act: Callable[..., None]
    done: str


class EarlierRevision(NamedTuple):
    """For `earlier_revision.html`: what has changed since, and what an editor said of it."""

    differences: list[Difference]
    note: str = ""
    noted_by: Contributor | None = None


class DecisionForm(forms.Form):
    note = ProseFormField(required=False, rows=3, help_text="Needed to send back or decline. Readers never see it.")


def refusing(permission: str) -> dict[str, Decision]:
    return {
        "send-back": Decision("Send back", permission, acts.send_back, "Sent back, with your note."),
        "decline": Decision("Decline", permission, acts.decline, "Declined."),
    }


def decide(
    request: HttpRequest, form: DecisionForm, subject: Model, decisions: Mapping[str, Decision], **arguments: object
) -> bool:
    """Do what the button that was pressed says. A refusal goes on the form."""
    if (decision := decisions.get(request.POST.get("decision", ""))) is None:
        raise BadRequest("Press one of the page’s buttons.")
    require(request, decision.permission)
    by = signer(request)
    return attempt(request, form, lambda: decision.act(subject, by=by, **form.cleaned_data, **arguments), decision.done)
