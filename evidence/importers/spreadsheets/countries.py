"""The names by which people call countries."""

import unicodedata
from collections.abc import Iterator

from django_countries import countries, data

from evidence.importers.spreadsheets.names import Names

# Besides the present, former and official names that django-countries has.
_EVERYDAY = {
    "AE": ["UAE", "Emirates"],
    "BA": ["Bosnia", "Bosnia-Herzegovina"],
    "CD": ["DRC", "DR Congo", "Congo-Kinshasa", "Democratic Republic of Congo"],
    "CG": ["Republic of the Congo", "Republic of Congo", "Congo-Brazzaville"],
    "CI": ["Ivory Coast"],
    "CN": ["PRC", "People’s Republic of China", "Mainland China"],
    "CV": ["Cape Verde"],
    "GB": ["UK", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland"],
    "IE": ["Republic of Ireland"],
    "KP": ["Korea", "DPRK"],
    "KR": ["Korea", "Republic of Korea", "Korea, Rep."],
    "MM": ["Burma"],
    "MO": ["Macau"],
    "NL": ["Holland"],
    "SA": ["KSA"],
    "SK": ["Slovak Republic"],
    "TL": ["East Timor"],
    "US": ["United States"],
    "VA": ["Vatican", "Vatican City"],
}


def country_names() -> Names[str]:
    """Many countries' names are alike, so only one that is a slip of the finger away is suggested."""
    entries = ((code, code, _spellings(code, name)) for code, name in countries)
    return Names("country", entries, likeness=88, advice="Write its two-letter ISO code, such as IE.")


def _spellings(code: str, name: str) -> Iterator[str]:
    others = [data.COUNTRIES.get(code, name), *countries.OLD_NAMES.get(code, ()), *_EVERYDAY.get(code, ())]
    # The name itself comes last, which makes it the spelling to suggest.
    for each in map(str, [code, countries.alpha3(code), *others, name]):
        unaccented = "".join(sign for sign in unicodedata.normalize("NFD", each) if not unicodedata.combining(sign))
        shortened = each.replace("Saint ", "St ").replace(" and ", " & ")
        yield from (".".join(each) if each.isupper() else f"The {each}", unaccented, shortened, each)
