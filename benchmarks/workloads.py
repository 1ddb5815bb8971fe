"""The addresses that are asked for: the same records, filters and words of each site, in its own spelling."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlencode

from benchmarks import data
from benchmarks.wording import vocabulary

SPREAD = 200
# What a line of VOLO's lists shows. Left to itself, Datasette would send every record's prose too.
COLUMNS = "_col=headline&_col=stage&_col=event_date&_col=occupations"


@dataclass(frozen=True)
class Work:
    name: str
    volo: list[str]
    datasette: list[str] = field(default_factory=list)
    wagtail: list[str] = field(default_factory=list)

    @property
    def in_admin(self) -> bool:
        return self.volo[0].startswith("/admin/")


def _values(column: str, records: int) -> list[str]:
    with closing(sqlite3.connect(data.content(records))) as content:
        return [value for (value,) in content.execute(f"SELECT DISTINCT {column} FROM records ORDER BY 1")]


def live_slugs(records: int) -> list[str]:
    return _values("slug", records)


def record_page(records: int) -> Work:
    slugs = Random(1).sample(live_slugs(records), SPREAD)
    return Work(
        "Record page",
        volo=[f"/records/{slug}/" for slug in slugs],
        datasette=[f"/content/records/{slug}" for slug in slugs],
        wagtail=[f"/{slug}/" for slug in slugs],
    )


def filtered_list(records: int) -> Work:
    """One stage, over one to three years."""
    stages = _values("stage", records)
    chance, ours, theirs = Random(2), [], []
    for _ in range(SPREAD):
        stage, year, month = chance.choice(stages), chance.randint(2017, 2023), chance.randint(1, 12)
        start, end = f"{year}-{month:02}-01", f"{year + chance.randint(1, 3)}-{month:02}-01"
        ours.append(f"/records/?stage={stage}&from={start}&to={end}")
        theirs.append(
            f"/content/records?stage={stage}&event_date__gte={start}&event_date__lte={end}"
            f"&_sort_desc=event_date&_facet=stage&_facet=technology&{COLUMNS}"
        )
    return Work("List by stage and date, with counts", volo=ours, datasette=theirs, wagtail=ours)


def search() -> Work:
    """One or two words, from the 100th commonest, in a third of all records, to the 3,000th, in about one in 100."""
    chance, words = Random(3), vocabulary(data.released_code() / "fixtures" / "starter" / "records")[100:3000]
    queries = [" ".join(chance.sample(words, chance.choice([1, 1, 2]))) for _ in range(SPREAD)]
    ours = [f"/search/?{urlencode({'q': query})}" for query in queries]
    theirs = [f"/content/records?{urlencode({'_search': query})}&{COLUMNS}" for query in queries]
    return Work("Search", volo=ours, datasette=theirs, wagtail=ours)


def occupation_page() -> Work:
    return Work("Occupation page", [f"/occupations/occupation-{n}/" for n in Random(4).sample(range(1, 1001), SPREAD)])


def busiest_occupations() -> Work:
    return Work("The five busiest occupations’ pages", [f"/occupations/occupation-{n}/" for n in range(1, 6)])


def busiest_occupation() -> Work:
    return Work("The busiest occupation’s page", ["/occupations/occupation-1/"])


def paged(name: str, path: str, parameter: str = "page", *, pages: int = 50) -> Work:
    return Work(name, [f"{path}?{parameter}={page}" for page in range(1, pages + 1)])
