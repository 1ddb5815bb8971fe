"""Which countries an occupation's evidence comes from, and whether the reader's is one of them."""

from collections import Counter
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_countries import countries

from evidence.filters.parameters import TextField
from evidence.public.names import country_name

NAMED = 3
# ISO's formal names, where a sentence needs the everyday one.
_IN_A_SENTENCE = {"US": "the US", "GB": "the UK", "NL": "the Netherlands", "PH": "the Philippines", "AE": "the UAE"}


def short_name(code: str) -> str:
    return _IN_A_SENTENCE.get(code, "").removeprefix("the ") or country_name(code)


class CountryField(TextField):
    def to_python(self, value: Any) -> str:
        code = super().to_python(list(dict.fromkeys(each.upper() for each in value)))
        if code and code not in countries.countries:
            raise ValidationError(
                _("No country is called “%(value)s”. Use its two-letter ISO code, such as IE, US or GB."),
                params={"value": Truncator(value[0]).chars(100)},
            )
        return code


class Origins:
    def __init__(self, by_country: Counter[str], total: int, chosen: str) -> None:
        """`by_country` counts, under the empty code, the records that name no country."""
        self.chosen, self.name = chosen, country_name(chosen) if chosen else ""
        self.count = by_country[chosen] if chosen else 0
        self._total, self._unplaced = total, by_country[""]
        codes = sorted(filter(None, by_country), key=lambda code: (-by_country[code], code))
        self._names = [_IN_A_SENTENCE.get(code) or country_name(code) for code in codes]

    def sentence(self, *, is_evidenced: bool = False) -> str:
        """Records that carry no judgement are not called its evidence."""
        if not self._total:
            return _("No record is on file for this job.")
        if not self._names:
            return _("No record on this job names a country.")
        names = self._names
        if len(names) > NAMED + 1:
            names = [*names[:NAMED], _("%d other countries") % (len(names) - NAMED)]
        text = _("The records on file come from %(countries)s.")
        if is_evidenced:
            text = _("The evidence comes from %(countries)s.")
        elif self._total == 1:
            text = _("The one record on file comes from %(countries)s.")
        text %= {"countries": get_text_list([*names], _("and"))}
        if self._unplaced:
            unplaced = ngettext("%d record names no country.", "%d records name no country.", self._unplaced)
            text += " " + unplaced % self._unplaced
        return text

    def rest(self) -> str:
        """The countries for which the sentence had no room."""
        if len(self._names) <= NAMED + 1:
            return ""
        return _("The other countries: %(countries)s.") % {"countries": ", ".join(self._names[NAMED:])}

    def options(self) -> SafeString:
        return _options(self.chosen)


@cache
def _options(chosen: str) -> SafeString:
    choices = ((code, " selected" if code == chosen else "", name) for code, name in countries)
    return format_html_join("", '<option value="{}"{}>{}</option>', choices)
