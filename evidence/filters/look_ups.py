"""Finding what a filter's values name. Each takes the names, and returns things by name."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import TextChoices
from django_countries import countries as all_countries

from evidence.public.counts.quarters import Quarter
from evidence.public.names import country_name
from occupations.models import Occupation, OccupationSlug, Task


@dataclass(frozen=True)
class Country:
    slug: str

    def __str__(self) -> str:
        return country_name(self.slug)


def members(choices: type[TextChoices]) -> Callable[[list[str]], dict[str, TextChoices]]:
    return lambda names: {each.value: each for each in choices}


def countries(codes: list[str]) -> dict[str, Country]:
    return {code: Country(code.upper()) for code in sorted(codes) if code.upper() in all_countries.countries}


def occupations(slugs: list[str]) -> dict[str, Occupation]:
    addresses = OccupationSlug.objects.filter(slug__in=slugs).select_related("occupation").order_by("slug")
    return {address.slug: address.occupation for address in addresses}


def tasks(references: list[str]) -> dict[str, Task]:
    slugs = [slug for reference in references for slug in reference.split("/")[:2]]
    jobs = occupations(slugs)
    found = Task.objects.filter(occupation__in=jobs.values(), slug__in=slugs).select_related("occupation")
    return {f"{slug}/{task.slug}": task for task in found for slug, job in jobs.items() if task.occupation == job}


def quarters(slugs: list[str]) -> dict[str, Quarter]:
    return {slug: quarter for slug in sorted(slugs, key=str.lower) if (quarter := Quarter.named(slug))}
