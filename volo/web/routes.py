"""Which query parameters each public route takes. A route takes none until its view says so with `@takes`.

Whatever else is sent is never dropped in silence: `volo.pages.errors` refuses it, or has the page say so.
"""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from evidence.filters.parameters import shortened

View = TypeVar("View")

# For a view that answers alike whatever it is sent.
ANYTHING = "*"
# They choose no records, so they are harmless where they do not apply: a download is never one page.
NOT_FILTERS = ("page", "format")
MOST_NAMED = 10
_TRACKING = re.compile(
    r"(amp;)?((utm|mtm|pk|mc|hsa|gad|oly|vero)?_\w*|\w*clid|gclsrc|[gw]braid|srsltid|igsh(id)?|mibextid|li_fat_id"
    r"|mkt_tok|ck_subscriber_id|ref(_src|_url|err?er)?|trk|cmpid|s_cid|si)",
    re.IGNORECASE,
)


def takes(*names: str) -> Callable[[View], View]:
    """Decorates a view, or its class."""

    def declare(view: Any) -> Any:
        view.takes = names
        return view

    return declare


def taken_by(view: Any) -> Collection[str]:
    return getattr(view, "takes", None) or getattr(getattr(view, "view_class", None), "takes", ())


def is_tracking(name: str) -> bool:
    """Whether it is what mailers, adverts and social sites add to a link, or a script adds to get past a cache."""
    return bool(_TRACKING.fullmatch(name))


def not_taken(sent: Iterable[str], taken: Collection[str]) -> dict[str, list[str]]:
    """By name, why each of the others cannot be applied."""
    others = [name for name in sent if name not in (*taken, *NOT_FILTERS) and ANYTHING not in taken]
    # So that it is always among those named.
    others.sort(key=lambda name: name != "as_of")
    return {shortened(name): [_why_not(name, taken)] for name in others[:MOST_NAMED]}


def _why_not(name: str, taken: Collection[str]) -> str:
    if name == "as_of":
        return _("This address cannot be shown as of a day. Leave the date out.")
    if nearest := _nearest(name.lower(), [*taken, "page"]):
        return _("No filter here has that name. The nearest is “%s”.") % nearest
    if taken:
        return _("No filter here has that name. Choose from: %s.") % ", ".join(sorted(taken))
    return _("This address takes no filters.")


def _nearest(name: str, taken: list[str]) -> str:
    """A slip, then a name with a word too many, as in “date_from”, then any likeness."""
    inside = [word for word in re.split("[^a-z]+", name) if word in taken and word != "page"]
    found = [*get_close_matches(name, taken, cutoff=0.85), *inside, *get_close_matches(name, taken, cutoff=0.7)]
    return found[0] if found else ""
