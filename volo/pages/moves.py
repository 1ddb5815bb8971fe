"""What a move would cost, as far as published figures say."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evidence.public.occupations.moves import MoveReading
from occupations.catalogue.moves import Prospect
from occupations.models import Figure

# BLS's levels of education, least first, in everyday words.
_LEVELS = (
    gettext_lazy("no formal qualification"),
    gettext_lazy("a high school diploma"),
    gettext_lazy("some time at college"),
    gettext_lazy("a vocational certificate"),
    gettext_lazy("an associate’s degree"),
    gettext_lazy("a bachelor’s degree"),
    gettext_lazy("a master’s degree"),
    gettext_lazy("a doctorate or professional degree"),
)
# Professions that are entered by a degree of their own, by how their SOC codes start. Each other clinician is one too.
_PROFESSIONS = {
    "23-1": "law",
    "19-303": "psychology",
    "29-102": "dentistry",
    **dict.fromkeys(("29-121", "29-122", "29-124"), "medicine"),
}
_CLINICIANS = "29-1"


def published_cost(move: MoveReading) -> str:
    here, there = move.here, move.there
    sentences = [
        _education(here, there),
        _needed(_("Related experience: %(needed)s."), there.experience),
        _needed(_("Then %(needed)s."), there.training),
        _pay(here.pay, there.pay),
    ]
    return " ".join(filter(None, sentences))


def _education(here: Prospect, there: Prospect) -> str:
    if there.education_level is None:
        return there.zone.education if there.zone else ""
    text = _("It usually needs %(needed)s.")
    if here.education_level is not None and there.education_level > here.education_level:
        text = _("More study: it usually needs %(needed)s.")
    elif there.education_level == here.education_level and _profession(there.code) not in ("", _profession(here.code)):
        text = _("More study: it usually needs %(needed)s in its own field.")
    return text % {"needed": _LEVELS[there.education_level]}


def _profession(code: str) -> str:
    """Empty for a job that a degree in another subject can lead to."""
    own = code[:7] if code.startswith(_CLINICIANS) else ""
    return next((name for start, name in _PROFESSIONS.items() if code.startswith(start)), own)


def _needed(wording: str, figure: Figure | None) -> str:
    return wording % {"needed": figure.label.lower()} if figure and figure.label != "None" else ""


def _pay(here: Figure | None, there: Figure | None) -> str:
    if not (here and there and here.value and there.value) or here.value == there.value:
        return ""
    text = _("US median pay is %(gap)s a year lower.")
    if there.value > here.value:
        text = _("US median pay is %(gap)s a year higher.")
    return text % {"gap": f"${abs(there.value - here.value):,.0f}"}
