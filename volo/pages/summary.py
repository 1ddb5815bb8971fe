"""An occupation's judgements, in a few plain sentences."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy

from evidence.models import Basis, Direction
from evidence.public.occupations.occupation import TaskReading

_CLAUSES = {
    Direction.AUTOMATING: ngettext_lazy("%d is automating", "%d are automating"),
    Direction.AUGMENTED: ngettext_lazy("%d is being augmented", "%d are being augmented"),
    Direction.HUMAN_LED: ngettext_lazy("%d is still human-led", "%d are still human-led"),
    Direction.NEW: ngettext_lazy("%d is new", "%d are new"),
}
# The page first names it here, so this explains it.
_INFERENCE = gettext_lazy("“≈ Platform inference”: our own reasoning, not a finding from any source")


class Summary:
    def __init__(self, tasks: list[TaskReading]) -> None:
        self._task_count = len(tasks)
        self._judgements = [row.judgement for row in tasks if row.judgement]
        self._evidenced = [each for each in self._judgements if each.basis == Basis.EVIDENCED]
        self.is_evidenced = bool(self._evidenced)
        self.ways = [
            (direction, rows)
            for direction in Direction
            if (rows := [row for row in tasks if row.judgement and row.judgement.direction == direction])
        ]
        self.unjudged = [row for row in tasks if row.judgement is None]
        self.under_review = sum(judgement.under_review for judgement in self._judgements)
        self.latest = max(self._judgements, key=lambda judgement: judgement.made_at, default=None)

    def directions(self) -> str:
        if not self._judgements:
            return _("No task in this job has been judged yet. That is not a sign that the job is safe.")
        clauses = [_CLAUSES[direction] % len(rows) for direction, rows in self.ways]
        text = ngettext(
            "Of this job’s %(count)d task, we judge that %(clauses)s.",
            "Of this job’s %(count)d tasks, we judge that %(clauses)s.",
            self._task_count,
        ) % {"count": self._task_count, "clauses": get_text_list(clauses, _("and"))}
        if waiting := len(self.unjudged):
            text += " " + ngettext("%d has not been judged.", "%d have not been judged.", waiting) % waiting
        return text

    def basis(self) -> str:
        total, evidenced = len(self._judgements), len(self._evidenced)
        if not total:
            return ""
        if not evidenced:
            return _("No judgement is evidenced yet. Each is %s.") % _INFERENCE
        if shaken := sum(judgement.is_flagged for judgement in self._evidenced):
            return self._shaken_basis(shaken)
        if evidenced == total:
            return ngettext(
                "The judgement is evidenced: it rests on a published record.",
                "Every judgement is evidenced: it rests on a published record.",
                total,
            )
        text = ngettext(
            "%(evidenced)d of our %(total)d judgements is evidenced. The rest is %(inference)s.",
            "%(evidenced)d of our %(total)d judgements are evidenced. The rest is %(inference)s.",
            evidenced,
        )
        return text % {"evidenced": evidenced, "total": total, "inference": _INFERENCE}

    def review(self) -> str:
        if not (count := self.under_review):
            return ""
        if count == sum(judgement.under_review for judgement in self._evidenced):
            text = ngettext(
                "%d judgement is under review, because its evidence has changed.",
                "%d judgements are under review, because their evidence has changed.",
                count,
            )
        else:
            text = ngettext(
                "%d judgement is under review, because a record behind it has changed.",
                "%d judgements are under review, because records behind them have changed.",
                count,
            )
        return text % count

    def _shaken_basis(self, shaken: int) -> str:
        """What has changed or fallen is not said to carry a judgement still."""
        sound = len(self._evidenced) - shaken
        sentences = [
            ngettext("%d judgement is evidenced.", "%d judgements are evidenced.", sound) % sound if sound else "",
            ngettext(
                "%d judgement was evidenced when we made it, but a record behind it has since changed or fallen.",
                "%d judgements were evidenced when we made them, but records behind them have since changed or fallen.",
                shaken,
            )
            % shaken,
            _("The rest is %s.") % _INFERENCE if self._evidenced != self._judgements else "",
        ]
        return " ".join(filter(None, sentences))
