"""What the catalogue can say of a move between occupations: which are related, what they share, and what each takes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count

from occupations.codes import covering_codes
from occupations.figures.studies import EDUCATION
from occupations.models import Activity, EntryZone, Figure, Fit, JobZone, OccupationCode, StatementActivity

# For each of a `Prospect`'s figures, its study and column.
_FIGURES = {
    "pay": ("bls-oews", "A_MEDIAN"),
    "jobs": ("bls-oews", "TOT_EMP"),
    "change": ("bls-projections", "Employment change, percent"),
    "education": ("bls-projections", "Typical education needed for entry"),
    "experience": ("bls-projections", "Work experience in a related occupation"),
    "training": ("bls-projections", "Typical on-the-job training"),
}


@dataclass(frozen=True)
class Prospect:
    """One occupation's side of a comparison. Each figure has its measure and dataset loaded, or is None."""

    code: str
    # Whether the figures are of the nearest occupation, and not of this very one.
    is_nearest: bool
    zone: JobZone | None = None
    pay: Figure | None = None
    jobs: Figure | None = None
    change: Figure | None = None
    education: Figure | None = None
    experience: Figure | None = None
    training: Figure | None = None

    @property
    def education_level(self) -> int | None:
        """Higher is longer, so that two can be compared."""
        return EDUCATION.index(self.education.label) if self.education and self.education.label in EDUCATION else None

    def is_broader(self, figure: Figure) -> bool:
        """Whether the figure takes in other occupations too, which its `subject_title` then names."""
        return figure.subject not in (self.code, self.code.removesuffix(".00"))


def prospects_of(occupation_ids: Collection[int]) -> dict[int, Prospect]:
    """By each one's best-fitting O*NET code, in four queries. One with no such code is left out."""
    best = _best_codes(occupation_ids)
    codes = [code for code, _ in best.values()]
    subjects = {subject for code in codes for subject in covering_codes(code)}
    found = Figure.objects.filter(subject__in=subjects).select_related("measure__dataset")
    figures = {(each.measure.dataset.slug, each.measure.column, each.subject): each for each in found}
    numbers = dict(EntryZone.objects.filter(entry__code__in=codes).values_list("entry__code", "number"))
    zones = JobZone.objects.in_bulk(field_name="number")

    def closest(code: str, study: str, column: str) -> Figure | None:
        return next(filter(None, (figures.get((study, column, subject)) for subject in covering_codes(code))), None)

    return {
        occupation: Prospect(
            code,
            fit == Fit.NEAREST,
            zones.get(numbers.get(code, 0)),
            **{name: closest(code, *source) for name, source in _FIGURES.items()},
        )
        for occupation, (code, fit) in best.items()
    }


def shared_activities(occupation_id: int, other_ids: Collection[int]) -> dict[int, list[str]]:
    """For each of the others, the detailed work activities that it shares with this one, rarest first."""
    best = _best_codes([occupation_id, *other_ids])
    links = StatementActivity.objects.filter(statement__retired=False)
    activities = defaultdict(set)
    for code, activity in links.filter(statement__entry__code__in=[code for code, _ in best.values()]).values_list(
        "statement__entry__code", "activity"
    ):
        activities[code].add(activity)
    of = defaultdict(set, {occupation: activities[code] for occupation, (code, _) in best.items()})
    own = Activity.objects.filter(pk__in=of[occupation_id])
    rarest = own.annotate(users=Count("statements__statement__entry", distinct=True)).order_by("users", "title")
    return {other: [each.title for each in rarest if each.pk in of[other]] for other in other_ids}


def _best_codes(occupation_ids: Collection[int]) -> dict[int, tuple[str, str]]:
    return OccupationCode.objects.onet().filter(occupation__in=occupation_ids).best_of_each()
