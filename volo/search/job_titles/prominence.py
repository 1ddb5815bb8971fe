"""What settles a tie between two occupations: being assessed, and employing more people."""

import math
from collections.abc import Mapping

from common.db.freshness import cached_while_fresh
from occupations.codes import covering_codes
from occupations.models import Figure, Measure, Occupation, OccupationCode, Task

# In the units of `volo.search.job_titles.scoring`, where a good match scores about ten.
ASSESSED = 0.1
TEN_TIMES_AS_LARGE = 0.1
# An occupation of this size or less, or of no known size, gains nothing.
SMALL = 10_000
# BLS counts a speciality only within its whole occupation. This share is a guess, used for nothing but ties.
SPECIALITY = 0.1


@cached_while_fresh()
def prominence() -> Mapping[int, float]:
    """For every occupation."""
    employment = Figure.objects.filter(measure__in=Measure.objects.filter(unit=Measure.Unit.JOBS))
    jobs = dict(employment.values_list("subject", "value"))
    sizes: dict[int, float] = {}
    for occupation, code in OccupationCode.objects.onet().exact().order_by().values_list("occupation", "code"):
        size = next(filter(None, map(jobs.get, covering_codes(code))), 0)
        sizes[occupation] = sizes.get(occupation, 0) + size * (1 if code.endswith(".00") else SPECIALITY)
    assessed = set(Task.objects.current().order_by().values_list("occupation", flat=True).distinct())
    return {
        pk: ASSESSED * (pk in assessed) + TEN_TIMES_AS_LARGE * math.log10(max(sizes.get(pk, 0) / SMALL, 1))
        for pk in Occupation.objects.order_by().values_list("pk", flat=True)
    }
