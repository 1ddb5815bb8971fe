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

    def sent(self, cookie: str) -> str:
        """Only the admin is asked for as an editor."""
        return cookie if self.volo[0].startswith("/admin/") else ""


def _values(query: str, records: int) -> list[str]:
    with closing(sqlite3.connect(data.released_register(records) / "volo.sqlite3")) as database:
        return [value for (value,) in database.execute(f"{query} ORDER BY 1")]


def live_slugs(records: int) -> list[str]:
    return _values("SELECT slug FROM evidence_edition WHERE state = 'live'", records)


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
    stages = _values("SELECT slug FROM evidence_stage", records)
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


def staff_list(records: int) -> Work:
    paths = [path.replace("/records/", "/admin/evidence/record/") for path in filtered_list(records).volo]
    return Work("Staff’s list by stage and date", paths)


def search() -> Work:
    """One or two words, from the 100th commonest, in a third of all records, to the 3,000th, in about one in 100."""
    chance, words = Random(3), vocabulary(data.released_code() / "fixtures" / "starter" / "records")[100:3000]
    queries = [" ".join(chance.sample(words, chance.choice([1, 1, 2]))) for _ in range(SPREAD)]
    ours = [f"/search/?{urlencode({'q': query})}" for query in queries]
    theirs = [f"/content/records?{urlencode({'_search': query})}&{COLUMNS}" for query in queries]
    return Work("Search", volo=ours, datasette=theirs, wagtail=ours)


def occupation_page() -> Work:
    return Work("Occupation page", [f"/occupations/occupation-{n}/" for n in Random(4).sample(range(1, 1001), SPREAD)])


def busiest_occupation() -> Work:
    return Work("The busiest occupation’s page", ["/occupations/occupation-1/"])


def growing(records: int) -> list[tuple[Work, float | None]]:
    """The pages whose work depends on the register's size, with the most that ten times the records may slow each."""
    pages = min(50, records // 200)
    return [
        (record_page(records), 1.3),
        (occupation_page(), 1.3),
        (busiest_occupation(), 1.5),
        (filtered_list(records), 3),
        (_paged("Unfiltered list, with counts", "/records/", "page", pages), 3),
        (Work("Overview", ["/overview/"]), 3),
        (Work("Overview, filtered", ["/overview/?group=43&quarter=2024-Q3"]), 3),
        (_paged("API list", "/api/v1/records/", "page", pages), 3),
        (_paged("Staff’s list", "/admin/evidence/record/", "p", pages), 3),
        (staff_list(records), 3),
        (search(), None),
    ]


def every_kind(records: int) -> list[Work]:
    """Every kind of page that the synthetic register can fill."""
    record_pages = record_page(records).volo
    return [
        *(work for work, _ in growing(records)),
        Work("Home page", ["/"]),
        Work("Edition page", [f"{path}editions/1/" for path in record_pages]),
        Work("List of occupations", ["/occupations/"]),
        Work("Changes", ["/changes/"]),
        Work("Feed of records", ["/records.atom"]),
        Work("API record", [f"/api/v1{path}" for path in record_pages]),
        Work("API occupation", [f"/api/v1{path}" for path in occupation_page().volo]),
        Work("Editors’ desk", ["/admin/"]),
        Work("Record form", [f"/admin/evidence/record/{n}/change/" for n in range(1, SPREAD + 1)]),
    ]


def _paged(name: str, path: str, parameter: str, pages: int) -> Work:
    return Work(name, [f"{path}?{parameter}={page}" for page in range(1, pages + 1)])
