"""The credit that the O*NET database's licence asks for, in files and answers to programs."""

from html import unescape

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from occupations.catalogue.queries import releases

ONET_URL = "https://www.onetcenter.org/database.html"


def onet_credit() -> str:
    """The pages' credit, as plain text. Occupations have O*NET codes even where no release has been imported."""
    context = {"subject": "The register", "releases": releases() or [""]}
    return " ".join(unescape(strip_tags(render_to_string("catalogue/credit_wording.html", context))).split())
