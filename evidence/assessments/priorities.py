"""Which occupation to assess next. The desk and the API rank by this one function."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from evidence.models import AssessmentDraft, Contributor, Edition, EditionState, OccupationRequest, Record
from occupations.figures.employment import Employment
from occupations.models import Fit, Occupation, OccupationCode

# The three things are put on one scale, as so many jobs.
JOBS_PER_RECORD = 200_000
JOBS_PER_REQUEST = 20_000
# Anybody can press the button, so requests alone never outweigh the largest jobs.
MOST_REQUESTS_COUNTED = 50


@dataclass(frozen=True)
class Candidate:
    occupation: Occupation
    onet_code: str
    # Of its BLS code, which may take in other occupations too. None where there is no figure.
    employment: int | None
    # What assessing it would add to the employment that is covered.
    uncovered: int
    records: int
    requests: int
    has_draft: bool

    @property
    def weight(self) -> int:
        requests = min(self.requests, MOST_REQUESTS_COUNTED)
        return self.uncovered + JOBS_PER_RECORD * self.records + JOBS_PER_REQUEST * requests


def unassessed(contributor: Contributor | None = None, *, employment: Employment | None = None) -> list[Candidate]:
    """Most wanted first, and those that have a draft last. For a contributor, nobody else's drafts count."""
    employment = employment or Employment.load()
    codes = dict(OccupationCode.objects.onet().exact().reverse().values_list("occupation", "code"))
    records = _records_waiting(published_only=contributor is not None)
    requests = dict(OccupationRequest.objects.values_list("occupation").annotate(Sum("count")))
    drafts = AssessmentDraft.objects.open()
    drafted = set(
        (drafts.filter(proposed_by=contributor) if contributor else drafts).values_list("occupation", flat=True)
    )

    def candidate(occupation: Occupation) -> Candidate:
        code = codes.get(occupation.pk, "")
        counted_under = employment.code_for(code) or ""
        jobs = employment.jobs.get(counted_under)
        # “All Other” is a remainder, and nobody's job.
        adds_nothing = counted_under in employment.assessed or occupation.title.endswith("All Other")
        return Candidate(
            occupation=occupation,
            onet_code=code,
            employment=jobs,
            uncovered=0 if adds_nothing else jobs or 0,
            records=records.get(occupation.pk, 0),
            requests=requests.get(occupation.pk, 0),
            has_draft=occupation.pk in drafted,
        )

    # An assessed job that takes a code as its nearest already speaks for it, unless somebody asks for more.
    spoken_for = set(OccupationCode.objects.onet().filter(fit=Fit.NEAREST).values_list("code", flat=True))
    candidates = [
        each
        for each in map(candidate, Occupation.objects.catalogue_only().only("title", "slug"))
        if each.onet_code not in spoken_for or each.records or each.requests
    ]
    return sorted(candidates, key=lambda each: (each.has_draft, -each.weight, -(each.employment or 0)))


def _records_waiting(*, published_only: bool) -> dict[int, int]:
    waiting = Occupation.objects.catalogue_only()
    if published_only:
        live = Edition.occupations.through.objects.filter(occupation__in=waiting, edition__state=EditionState.LIVE)
        return dict(live.values_list("occupation").annotate(Count("pk")))
    retracted = Edition.objects.filter(state=EditionState.RETRACTED).exclude(record__editions__state=EditionState.LIVE)
    links = Record.occupations.through.objects.filter(occupation__in=waiting)
    return dict(links.exclude(record__in=retracted.values("record")).values_list("occupation").annotate(Count("pk")))
