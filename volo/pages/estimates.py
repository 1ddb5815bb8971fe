"""What the imported studies estimate of an occupation, in plain sentences. They are never combined."""

from collections import defaultdict

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from occupations.figures.queries import DISAGREEMENT, Figures, Position

# By column, who did the rating, or whose use was seen.
_RATERS = {"human_rating_beta": gettext_lazy("people"), "dv_rating_beta": "GPT-4"}
_PRODUCTS = {"observed_exposure": "Claude", "ai_applicability_score": "Copilot"}
_COULD = {
    "more": gettext_lazy("AI could speed up more of this job than of most, as rated by %(who)s."),
    "middling": gettext_lazy("AI could speed up about as much of this job as of a typical one, as rated by %(who)s."),
    "less": gettext_lazy("AI could speed up less of this job than of most, as rated by %(who)s."),
    "none": gettext_lazy("AI could speed up little or none of this job, as rated by %(who)s."),
}
_SEEN = {
    "more": gettext_lazy("People use %(who)s for this job’s tasks more than for those of most jobs."),
    "middling": gettext_lazy("People use %(who)s for this job’s tasks about as much as for a typical job’s."),
    "less": gettext_lazy("People use %(who)s for this job’s tasks less than for those of most jobs."),
    "none": gettext_lazy("People are hardly seen to use %(who)s for this job’s tasks."),
}


def _level(position: Position) -> str:
    """A tie is placed high or low only if the whole of it is."""
    if not position.figure.value:
        return "none"
    if position.start >= 50 + DISAGREEMENT / 2:
        return "more"
    return "less" if position.start + position.width <= 50 - DISAGREEMENT / 2 else "middling"


class Estimates:
    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self.is_broader = any(each.figure.subject in figures.broader for each in figures.positions)

    def __bool__(self) -> bool:
        return bool(self._figures.positions)

    def headline(self) -> str:
        count = len({each.figure.measure.dataset_id for each in self._figures.positions})
        levels = {_level(each).replace("none", "less") for each in self._figures.positions}
        if count == 1:
            return _("One study has estimated how far AI touches this work, and we have none to compare it with.")
        if self._figures.disagree or {"more", "less"} <= levels:
            text = _("%d studies disagree on how far AI touches this work.")
        elif levels == {"more"}:
            text = _("%d studies agree that AI touches this work more than most.")
        elif levels == {"less"}:
            text = _("%d studies agree that AI touches this work less than most.")
        elif levels == {"middling"}:
            text = _("%d studies agree that AI touches this work about as much as a typical job.")
        elif "more" in levels:
            text = _("%d studies roughly agree that AI touches this work as much as a typical job, or more.")
        else:
            text = _("%d studies roughly agree that AI touches this work as much as a typical job, or less.")
        return text % count

    def sentences(self) -> list[str]:
        """Estimates of one kind that say the same thing share a sentence."""
        alike = defaultdict(list)
        for position in self._figures.positions:
            column = position.figure.measure.column
            for names, wording in ((_RATERS, _COULD), (_PRODUCTS, _SEEN)):
                if column in names:
                    alike[str(wording[_level(position)])].append(str(names[column]))
        return [text % {"who": get_text_list(names, _("and"))} for text, names in alike.items()]
