"""What the kinds of item are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse

from common.prose import ProseFormField
from evidence import acts
from evidence.admin.base import signer
from evidence.admin.work_queue import Choice
from evidence.models import Contributor
from volo.desk.trays import Tray

# By name: the label, the key, the act, and what is said afterwards.
_REFUSALS: dict[str, tuple[str, str, Callable[..., None], str]] = {
    "send-back": ("Send back", "b", acts.send_back, "Sent back"),
    "decline": ("Decline", "d", acts.decline, "Declined"),
    "withdraw": ("Withdraw", "w", acts.withdraw, "Withdrawn"),
}


@dataclass
class Case:
    """Who is looking at an item, and in which tray."""

    request: HttpRequest
    tray: Tray

    @cached_property
    def by(self) -> Contributor:
        return signer(self.request)

    def may(self, permission: str) -> bool:
        return self.request.user.has_perm(f"evidence.{permission}")

    def refusals(self, subject: Model, names: Iterable[str]) -> list[Choice]:
        """Sending back, declining or withdrawing, with the note of a `NoteForm`."""

        def refusal(name: str) -> Choice:
            label, key, act, done = _REFUSALS[name]
            return Choice(name, label, key, lambda data: act(subject, by=self.by, **data), f"{done}: {subject}")

        return [refusal(name) for name in names if name in _REFUSALS]


class Happening(NamedTuple):
    """Something that put an item in its tray, and the record or other thing that it happened to."""

    what: str
    subject: object = ""
    url: str = ""
    detail: str = ""


class NoteForm(forms.Form):
    # Not a box of one line, in which Enter would press the first button.
    note = ProseFormField(label="Note, if you turn it down", required=False, rows=1)


def page(name: str, *ids: Any) -> str:
    return reverse(f"admin:evidence_{name}", args=ids)


def link(label: str, key: str, url: str) -> Choice:
    """A decision that has a page of its own. `volo.desk.errands` leads back from there."""
    return Choice(label, label, key, url=url)
