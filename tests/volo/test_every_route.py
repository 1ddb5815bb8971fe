"""No route ignores a date or a filter in silence. The URLconf is walked, so that a new route cannot forget."""

import re
from datetime import UTC, datetime

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.urls import URLResolver, get_resolver, reverse
from django.utils.regex_helper import normalize

from evidence import acts
from evidence.models import Stage
from occupations.models import BusinessFunction, Degree
from tests import factories as make
from tests.contents import built_once
from tests.volo.pages.reader import headlines, read, words
from tests.volo.website.builders import published_page, shown_profile

DAY = "2025-03-02"
# Everything in the register has this slug, so that one value fills most routes.
ARGUMENTS = {"slug": "kites", "number": "1", "id": "1", "extension": "bib", "section": "records", "key": "published"}
OTHERWISE = {"week": ["2025-W09"], "overview-chart": ["stages", "svg"], "comparison": ["kites", 2]}
# These keep no history, are pinned to one edition already, or are not readings of the register.
UNDATED = re.compile(
    r"/(follow/.*|method/|about/.*|people/.*|logo/.*|cards/.*|data/.*|robots.txt|sitemap.*|search/.+|mcp/?|.*/(editions|versions)/.*|.*/(report|request)/"
    r"|suggest/|(api/v1/)?degrees/.*|api/v1/(|resolve/|schema/|docs/|proposals/.*|leads/.*|.*/background/))"
)


def on(day):
    return time_machine.travel(datetime(2025, 3, day, 12, tzinfo=UTC))


def body(response):
    return response.getvalue()


def addresses(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path, names = normalize(each.pattern.regex.pattern)[0]
        path = prefix + path % {name: ARGUMENTS.get(name, "kites") for name in names}
        if isinstance(each, URLResolver):
            yield from [] if path.startswith("/admin/") else addresses(each.url_patterns, path)
        elif each.callback.__name__ != "nowhere":
            yield reverse(each.name, args=OTHERWISE[each.name]) if each.name in OTHERWISE else path


def dated(path):
    return f"{path}?as_of={DAY}" + ("&q=kites" if path == "/search/" else "")


@pytest.fixture
def kites(first_day):
    with on(3):
        yield first_day


@pytest.fixture
@built_once
def first_day(db):
    with on(1):
        make.stage()
        Stage.objects.create(slug="kites", name="Kite trial", definition="One flew.")
        task = make.task("Sewing", of=make.occupation("Kite maker", slug="kites", group="51"))
        make.occupation("Lamplighter", group="37")
        numbers = [{"value": "4%", "series": "kites"}]
        edition = make.published("Robots sew kites", slug="kites", tasks=[task], measures=numbers)
        make.judgement(task, cites=[edition])
        make.note("Kites?", cites=[edition])
        BusinessFunction.objects.create(title="Kites", slug="kites").occupations.add(task.occupation)
        Degree.objects.create(code="01.0100", title="Kites", slug="kites")
        published_page("Kites")
        shown_profile(make.author(), slug="kites")
    return task


def add_later_things(task):
    """Nothing here calls for a “since” tag on what was there before."""
    other = make.task("Later task", of=make.occupation("Later job", group="51"))
    numbers = [{"value": "9%", "series": "kites"}]
    edition = make.published("Later kites", tasks=[task, other], measures=numbers, countries=["IE"])
    make.judgement(other, cites=[edition])
    make.task("Later chore", of=task.occupation)
    make.note("Later kites?", cites=[edition])
    Stage.objects.create(slug="later", name="Later stage", definition="Added since.")
    function = BusinessFunction.objects.get()
    function.occupations.set([other.occupation])
    BusinessFunction.objects.create(title="Later function", slug="later").occupations.add(task.occupation)
    task.occupation.group = "43"
    for row, name in [
        *((each, "title") for each in (task, task.occupation, function)),
        *((each, "name") for each in (edition.stage, edition.technology, make.author(), make.stage("kites"))),
    ]:
        setattr(row, name, f"Later {type(row).__name__} {row.pk}")
        row.save()


def test_every_route_answers_for_that_day_or_refuses(client, kites):
    def answers():
        responses = {path: client.get(dated(path)) for path in addresses()}
        return {path: (each.status_code, each.get("Location"), body(each)) for path, each in responses.items()}

    before = answers()
    add_later_things(kites)
    after = answers()

    assert len(after) > 65
    for path, (status, _, content) in after.items():
        if UNDATED.fullmatch(path):
            assert (status, b"as_of" in content) == (400, True), path
        else:
            assert status in (200, 302), path
            assert after[path] == before[path], path


def test_no_link_on_a_dated_page_is_refused(client, kites):
    add_later_things(kites)
    paths = [path for path in addresses() if path.endswith("/") and not path.startswith("/api/")]
    links = set()
    for path in paths:
        if (response := client.get(dated(path))).status_code == 200:
            page = BeautifulSoup(response.content, "html.parser")
            assert "end of 2 March 2025" in words(page.select_one(".dated")), path
            found = {each["href"].partition("#")[0] for each in page.select("a[href]")}
            links |= {path + each if each.startswith("?") else each for each in found if each.startswith(("/", "?"))}

    assert {dated("/occupations/kites/"), dated("/functions/kites/"), "/notes/kites/versions/1/"} <= links
    for address in links:
        response = client.get(address, follow=True)
        assert (response.status_code, b"not-applied" in body(response)) == (200, False), address


def test_a_day_has_the_edition_and_the_note_that_were_live(client, kites):
    record = kites.occupation.editions.get().record
    make.revised(record, headline="Robots sew no kites")
    acts.retract_note(
        note=record.editions.first().note_sections.get().version.note, by=make.person(), public_note="Wrong."
    )

    then = client.get(dated("/api/v1/records/kites/")).json()
    assert (then["headline"], then["status"]) == ("Robots sew kites", "superseded")
    assert [each["status"] for each in client.get(dated("/api/v1/notes/")).json()["results"]] == ["retracted"]
    assert "Since retracted Kites?" in words(read(dated("/notes/")))
    assert headlines(dated("/search/")) == ["Robots sew kites"]
    assert "under review" not in words(read(dated("/occupations/")).select_one(".cards"))
    for path in ("/records/", "/notes/", "/functions/", "/series/"):
        assert "by then" in words(read(f"{path}kites/?as_of=2025-02", 404))
    for path in ("records", "notes", "functions", "occupations", "stages"):
        assert client.get(f"/api/v1/{path}/kites/?as_of=2025-02").status_code == 404


def test_no_route_ignores_a_misspelt_filter(client, kites, settings):
    settings.MAIL_CONFIGURED, settings.SITE_URL = True, "http://testserver"
    make.revised(kites.occupation.editions.get().record, means="Less.")
    for path in addresses():
        response = client.get(f"{path}?countries=US", follow=True)
        if path.endswith("/request/"):
            continue  # It only leads back to the occupation.
        if response.status_code == 200 or path.startswith("/follow/confirm/"):
            assert path.endswith("/"), path
            assert "countries: " in words(BeautifulSoup(response.content, "html.parser").find(id="not-applied")), path
        else:
            assert (response.status_code, "countries" in response.text) == (400, True), path


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        *(("countries", "country"), ("stages", "stage"), ("Stage", "stage"), ("stage[]", "stage")),
        *(("date_from", "from"), ("date_to", "to"), ("asof", "as_of"), ("publised_from", "published_from")),
    ],
)
def test_the_nearest_filter_is_named(client, vocabulary, name, nearest):
    message = f"No filter here has that name. The nearest is “{nearest}”."

    assert client.get("/api/v1/records/", {name: "x"}).json() == {name: [message]}
    for path in ("/records.csv", "/records.atom", "/overview/stages.svg"):
        assert message in words(read(f"{path}?{name}=x", 400))
    assert message in words(read(f"/records/?{name}=x").find(id="not-applied"))


def test_a_page_still_applies_the_other_filters_and_keeps_a_name_as_text(kites):
    page = read("/records/?stage=pilot&<b>=1")

    assert words(page.select_one(".results h2")) == "0 records"
    assert "<b>: No filter here has that name. Choose from: as_of, bearing" in words(page.find(id="not-applied"))


def test_tracking_and_empty_parameters_change_nothing(client, kites):
    tracking = "utm_source=a&UTM_Campaign=b&fbclid=c&gclid=d&ref=e&mc_cid=f&_hsenc=g&_=1"
    for path in ("/", "/records/", "/records.csv", "/records.atom", "/api/v1/records/", "/overview/stages.svg"):
        assert body(client.get(f"{path}?{tracking}")) == body(client.get(path)), path
    for address in ("/api/v1/records/?format=json&countries=", "/records.csv?page=2", "/sitemap-records.xml?p=1"):
        assert client.get(address).status_code == 200
    assert client.get("/api/v1/record/?stage=pilot").status_code == 404
