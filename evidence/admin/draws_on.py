"""Choosing the records that an answer or a judgement draws on, in the judging form and the assessment screen."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import unquote

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from common.prose import tidy
from evidence.models import Edition, EditionState

# No slug can be this.
NO_RECORD = "(none)"
OFFERED = 20


class DrawsOnWidget(forms.Widget):
    """Its value is a list of slugs or, with nothing ticked, None."""

    def __init__(self, default: str) -> None:
        super().__init__()
        self.default = default
        self.headlines: Mapping[str, str] = {}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if not isinstance(data, QueryDict):
            return data.get(name)
        typed = (_slug_in(each) for each in str(data.get(f"{name}_other", "")).replace(",", " ").split())
        chosen = {*data.getlist(name), *typed}
        return sorted({tidy(slug) for slug in chosen - {NO_RECORD}}) if chosen else None

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        slugs = dict.fromkeys([*(value or ()), *list(self.headlines)[:OFFERED]])
        headlines = {**_headlines([slug for slug in slugs if slug not in self.headlines]), **self.headlines}
        context = {
            "name": name,
            "chosen": value,
            "records": [(slug, headlines.get(slug, slug)) for slug in slugs],
            "no_record": NO_RECORD,
            "default": self.default,
            "is_open": "aria-invalid" in (attrs or {}),
        }
        return render_to_string("admin/evidence/draws_on.html", context)

    def id_for_label(self, id_: str) -> str:
        return ""


class DrawsOnField(forms.Field):
    def __init__(self, default: str = "Every record on this task, unless it cites evidence") -> None:
        super().__init__(label="Draws on", required=False, widget=DrawsOnWidget(default))


def offer(form: forms.Form, editions: Iterable[Edition]) -> None:
    """The records to tick, besides any that are already named."""
    widget = form.fields["draws_on"].widget
    assert isinstance(widget, DrawsOnWidget)
    widget.headlines = {edition.slug: edition.headline for edition in editions}


def _headlines(slugs: list[str]) -> dict[str, str]:
    editions = Edition.objects.published().filter(slug__in=slugs).only("slug", "headline", "state").order_by("number")
    return {
        each.slug: f"{each} (retracted)" if each.state == EditionState.RETRACTED else str(each) for each in editions
    }


def _slug_in(address: str) -> str:
    """A slug as it is, or out of the pasted link to a record's page."""
    _, found, rest = address.partition("/records/")
    return unquote(rest.partition("?")[0].partition("#")[0].partition("/")[0]) if found else address
