"""How many people do each job, and how many of them the register has assessed."""

from dataclasses import dataclass

from occupations.codes import covering_codes
from occupations.models import Dataset, Figure, Measure, Occupation, OccupationCode

# BLS counts these together under codes of its own, which no rule derives from theirs.
COMBINED = {
    **dict.fromkeys(("21-1011", "21-1014"), "21-1018"),
    **dict.fromkeys(("25-2055", "25-2056"), "25-2052"),
    **dict.fromkeys(("25-9042", "25-9043", "25-9049"), "25-9045"),
    **dict.fromkeys(("51-2022", "51-2023"), "51-2028"),
    **dict.fromkeys(("53-1042", "53-1043", "53-1044", "53-1049"), "53-1047"),
}


@dataclass(frozen=True)
class Employment:
    # By BLS code.
    jobs: dict[str, int]
    assessed: set[str]

    @classmethod
    def load(cls) -> "Employment":
        figures = Figure.objects.filter(measure__unit=Measure.Unit.JOBS).values_list("subject", "value")
        employment = cls({code: int(value or 0) for code, value in figures}, set())
        exact = OccupationCode.objects.onet().exact().filter(occupation__in=Occupation.objects.assessed())
        employment.assessed.update(filter(None, map(employment.code_for, exact.values_list("code", flat=True))))
        return employment

    @staticmethod
    def credit() -> str:
        found = Dataset.objects.filter(measures__unit=Measure.Unit.JOBS).values_list("title", "publisher", "date")
        return ", ".join(found.first() or ())

    def exact_fits(self) -> list[tuple[int, str]]:
        """Each occupation's id with each BLS code that counts it, assessed or not."""
        exact = OccupationCode.objects.onet().exact().values_list("occupation", "code")
        return sorted({(occupation, code) for occupation, onet in exact if (code := self.code_for(onet))})

    def by_occupation(self) -> dict[int, int]:
        """Under the code that fits each best. Empty until figures are imported."""
        codes = OccupationCode.objects.onet().best_of_each() if self.jobs else {}
        return {pk: self.jobs[counted] for pk, (code, _fit) in codes.items() if (counted := self.code_for(code))}

    def code_for(self, onet_code: str) -> str | None:
        """The BLS code that counts this occupation. A speciality, such as 29-1141.01, has none of its own."""
        if not onet_code.endswith(".00"):
            return None
        codes = (*covering_codes(onet_code), COMBINED.get(onet_code[:7], ""))
        return next((code for code in codes if code in self.jobs), None)

    @property
    def total(self) -> int:
        return sum(self.jobs.values())

    @property
    def covered(self) -> int:
        """Only an exact fit counts. A combined code counts once one of its occupations is assessed."""
        return sum(self.jobs[code] for code in self.assessed)

    @property
    def percent_covered(self) -> int | None:
        """Rounded down. None until employment figures are imported."""
        return 100 * self.covered // self.total if self.total else None
