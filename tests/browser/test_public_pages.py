"""Every kind of public page, in Chromium: accessible, narrow, quiet, and usable by keyboard and without scripts."""

import gzip
from datetime import date

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import path
from playwright.sync_api import expect

from evidence import acts
from evidence.models import Move, Stage
from occupations.models import BusinessFunction, Degree
from tests import factories as make
from tests.contents import built_once
from tests.occupations.figure_files import ALL
from tests.occupations.releases import KITES, LAMPS, page_of, run, write_csv, write_release
from tests.volo.website.builders import published_page, shown_profile
from volo.urls import urlpatterns as site_patterns

urlpatterns = [path("fault/", lambda request: 1 / 0), *site_patterns]
pytestmark = pytest.mark.urls(__name__)

PAGES = {
    "/": 200,
    "/occupations/": 200,
    "/occupations/?catalogue=51": 200,
    "/occupations/kite-makers/": 200,
    "/occupations/kite-makers/?as_of=2020": 200,
    "/occupations/kite-makers/?country=DE": 200,
    "/occupations/kite-makers/?as_of=2999": 400,
    "/occupations/kite-makers/details/": 200,
    "/occupations/stunt-kite-makers/": 200,
    "/occupations/stunt-kite-makers/details/": 200,
    "/records/?from=2010": 200,
    "/records/?stage=pilot&q=robot": 200,
    "/records/?from=2025-02-30": 400,
    "/records/?from=2017-03&to=2024&country=IE&group=51": 200,
    "/records/broad/": 200,
    "/series/kites/": 200,
    "/records/sails/": 200,
    "/records/sails/?as_of=2020": 404,
    "/records/sails/editions/1/": 200,
    "/records/sails/editions/2/comparison/": 200,
    "/records/sails/report/": 200,
    "/suggest/": 200,
    "/records/withdrawn/": 200,
    "/overview/": 200,
    "/overview/?published_from=2020": 200,
    "/overview/tasks/": 200,
    "/overview/jobs/": 200,
    "/notes/": 200,
    "/notes/do-robots-sew/": 200,
    "/functions/": 200,
    "/functions/kites/": 200,
    "/degrees/?q=kite": 200,
    "/degrees/kite-making/": 200,
    "/changes/": 200,
    "/changes/?kind=bogus": 400,
    "/records/?sort=published": 200,
    "/week/": 200,
    "/week/2020-W53/": 200,
    "/follow/": 404,
    "/method/": 200,
    "/about/funding/": 200,
    "/people/model/": 200,
    "/search/?q=kite": 200,
    "/search/?q=nothing+like+it": 200,
    "/data/": 200,
    "/nowhere/": 404,
    "/fault/": 500,
}
WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
UNBROKEN = "Donaudampfschifffahrtsgesellschaftskapitänsmützenhalter"


@pytest.fixture
@built_once
def site(live_server, transactional_db, tmp_path):
    """A small register that holds every colour, every warning and some words too long for a phone."""
    run("import_onet", write_release(tmp_path / "release"))
    for rows in ALL:
        run("import_figures", write_csv(tmp_path / "national_M2025_dl.csv", rows))
    job, by = page_of(KITES), make.author()
    sewing, flying, selling, mending, _ = (
        make.task(title, of=job) for title in ("Sewing", "Flying", UNBROKEN, "Mending", "Packing")
    )
    source = make.source(url=f"https://example.org/{UNBROKEN}", title_reconstructed=True)
    sails = make.published(f"A robot sews kite sails at {UNBROKEN}", slug="sails", tasks=[sewing], source=source)
    withdrawn = make.published(slug="withdrawn", tasks={flying: "augmentation"})
    for year, stage in enumerate(Stage.objects.all(), 2017):
        make.published(f"Robot kites, {year}", stage=stage.slug, tasks={sewing: "against"}, event_date=str(year))
    make.published(tasks=[sewing], follows=sails.record, relation="contradicts", event_date="2024-05")
    numbers = [
        {"value": value, "series": "kites", "quote": UNBROKEN, "sample": "200 staff"} for value in ("4%", "1–2%")
    ]
    reach = {"scope": "groups", "groups": ["51"], "countries": ["IE", "GB"], "event_end": "2025-06"}
    make.published(slug="broad", measures=numbers, findings={make.occupation(): "Used it most."}, **reach)
    make.judgement(sewing, "human-led")
    make.judgement(sewing, cites=[sails])
    make.judgement(flying, "augmented", cites=[withdrawn])
    make.judgement(selling, "human-led")
    make.judgement(mending, "new")
    acts.note_empty_search(task=mending, searched_on=date(2025, 3, 4), by=by)
    acts.save_move(move=Move(occupation=job, to=page_of(LAMPS), cost=UNBROKEN, to_try="Light a lamp."), by=by)
    make.note("Do robots sew?", cites=[sails])
    BusinessFunction.objects.create(title="Kites", slug="kites").occupations.add(job, page_of(LAMPS))
    Degree.objects.create(code="01.0100", title="Kite Making", slug="kite-making").links.create(soc_code=KITES[:7])
    make.revised(sails.record, means="The work is changing slowly.")
    acts.retract_source(source=source, by=by, note="Its publisher withdrew it.")
    acts.retract(record=withdrawn.record, by=by, note="It did not happen.")
    published_page("Funding", f"# Who pays\n\n| Funder | Sum |\n|-:|-|\n| {UNBROKEN} | [None](/data/) |")
    shown_profile(by, slug="model", role="Drafts", biography=UNBROKEN, interests="None.")
    return live_server.url


def visit_each(page, site):
    for address, status in PAGES.items():
        assert page.goto(site + address).status == status, address
        yield address


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_no_page_breaks_wcag_in_light_or_dark(page, site, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    violations = []
    for address in visit_each(page, site):
        unfold(page)
        found = Axe().run(page, options=WCAG_22_AA).response["violations"]
        violations += [(address, rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    assert violations == []


def test_pages_fit_320_pixels_and_ask_nothing_of_other_hosts(page, site):
    complaints, requested, too_wide = [], [], []
    # Chromium reports an error page's own status to the console. It reports a breach of the CSP there too.
    page.on("console", lambda message: complaints.append((message.location["url"], message.text)))
    page.on("pageerror", lambda error: complaints.append((page.url, error.message)))
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": 320, "height": 640})

    for address in visit_each(page, site):
        unfold(page)
        if page.evaluate("document.documentElement.scrollWidth") > 320:
            too_wide.append(address)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(251, 250, 246)", address

    assert too_wide == []
    assert [url for url in requested if not url.startswith(site)] == []
    assert [(url, "Failed to load resource" in text) for url, text in complaints] == [
        (site + address, True) for address, status in PAGES.items() if status != 200
    ]


@pytest.mark.parametrize("width", [320, 900, 1280])
def test_the_evidence_map_splits_no_word_of_a_stage_even_in_a_wide_font(page, site, width):
    page.set_viewport_size({"width": width, "height": 640})
    page.goto(site + "/occupations/kite-makers/details/#map")
    page.evaluate("document.body.style.letterSpacing = '0.1em'")

    lines = page.locator(".map thead span", has_text="Deployment").evaluate("""name => {
        const text = new Range();
        text.selectNodeContents(name);
        return text.getClientRects().length;
    }""")

    assert lines == 1


# Notes each control as it takes the focus, if it is then outlined and on top.
WATCH_FOCUS = """() => {
    const controls = document.querySelectorAll("a[href], button, input:not([type=hidden]), select, textarea, summary");
    window.unreached = new Set([...controls].filter(control => control.checkVisibility()));
    document.addEventListener("keyup", () => {
        const control = document.activeElement, box = control.getClientRects()[0];
        const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        if (getComputedStyle(control).outlineStyle !== "none" && control.contains(onTop)) unreached.delete(control);
    });
    // A date field takes a press for each of its parts, and a table that scrolls takes one.
    return unreached.size + 3 * document.querySelectorAll("[type=date], table").length;
}"""


def test_the_tab_key_reaches_every_control_and_shows_where_it_is(page, site):
    for address in visit_each(page, site):
        for _ in range(page.evaluate(WATCH_FOCUS)):
            page.keyboard.press("Tab")
        assert page.evaluate("[...unreached].map(control => control.outerHTML)") == [], address

    page.goto(site)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()


@pytest.mark.browser_context_args(java_script_enabled=False, viewport={"width": 375, "height": 700})
def test_a_reader_on_a_phone_needs_no_javascript(page, site):
    for _ in visit_each(page, site):
        expect(page.locator("h1")).to_be_visible()

    page.goto(site)
    page.get_by_label("Find your job").fill("kitewright")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Kite Makers", exact=True).first.click()
    page.get_by_role("link", name="Evidence map").click()
    page.get_by_role("link", name="3: Deployment, Sewing").click()
    expect(page.locator("#records > li")).to_have_count(3)

    page.get_by_text("Search and filter").click()
    page.get_by_role("checkbox", name="Pilot").check()
    page.get_by_role("textbox", name="To", exact=True).fill("2019")
    page.get_by_role("button", name="Apply filters").click()
    expect(page.locator("#records h3")).to_have_text(["Robot kites, 2019", "Robot kites, 2018"])
    page.get_by_role("link", name="1: Pilot, 2018").click()
    page.get_by_role("link", name="Robot kites, 2018").click()
    expect(page.get_by_role("heading", name="Does it change the assessment?")).to_be_visible()


@pytest.mark.browser_context_args(java_script_enabled=False, viewport={"width": 375, "height": 667})
def test_links_into_an_occupation_land_in_view_and_a_record_shows_its_source_at_once(page, site):
    page.goto(site + "/occupations/kite-makers/")
    expect(page.locator("#task-sewing")).to_be_hidden()
    page.get_by_role("link", name="Sewing").click()
    expect(page.locator("#task-sewing h3")).to_be_in_viewport()

    page.goto(site + "/occupations/kite-makers/#timeline")
    expect(page.locator("#timeline a")).to_be_in_viewport()
    page.locator("#timeline a").click()
    expect(page.locator("svg.timeline")).to_be_in_viewport()

    page.goto(site + "/occupations/stunt-kite-makers/#moves")
    expect(page.get_by_text("We know of no related job")).to_be_in_viewport()

    page.goto(site + "/records/broad/")
    expect(page.locator(".byline")).to_be_in_viewport(ratio=1)


def test_a_record_with_its_assets_is_under_50_kb_compressed(page, live_server, starter):
    responses = []
    page.on("response", lambda response: responses.append(response))

    page.goto(f"{live_server}/records/mle-bench-2024/", wait_until="networkidle")

    assert any("site.css" in response.url for response in responses)
    assert sum(len(gzip.compress(response.body())) for response in responses) < 50_000


def test_print_keeps_the_warnings_and_the_citation_and_drops_the_controls(page, site):
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(f"{site}/records/withdrawn/")

    expect(page.get_by_role("heading", name="This record was retracted")).to_be_visible()
    expect(page.locator(".citation")).to_be_visible()
    expect(page.locator(".masthead nav")).to_be_hidden()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
