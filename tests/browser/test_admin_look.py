"""The admin wears the site's palette in both themes, and each of its lists fits the window."""

from axe_playwright_python.sync_playwright import Axe
from django.contrib import admin
from django.urls import reverse

from tests import factories as make
from tests.accounts.test_roles import examples  # noqa: F401  (a row for every list)
from tests.browser.signed_in import admin_page

# How far the table or the page runs past its edge, once every cell also holds a sentence and a long address.
OVERFLOW = """() => {
    for (const cell of document.querySelectorAll("#result_list tbody :is(th, td):not(.action-checkbox)")) {
        cell.append(" Some more ordinary words. https://example.org/" + "unbroken".repeat(20));
    }
    const boxes = [document.documentElement, ...document.querySelectorAll(".results")];
    return Math.max(...boxes.map(box => box.scrollWidth - box.clientWidth));
}"""
COLOURS = """() => {
    const style = getComputedStyle(document.documentElement), body = getComputedStyle(document.body);
    const palette = [...document.styleSheets].find(sheet => sheet.href.includes("palette.css"));
    const names = [...palette.cssRules[0].style].filter(name => name.startsWith("--"));
    return [body.color, body.backgroundColor, body.fontFamily, ...names.map(name => style.getPropertyValue(name))];
}"""


def test_no_list_has_a_column_cut_off(examples, new_context, live_server):  # noqa: F811
    cut, tables = [], 0
    with admin_page(new_context, live_server, make.user()) as page:
        for model in admin.site._registry:
            page.goto(reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"))
            tables += page.locator("#result_list").count()
            for width in 1280, 375:
                page.set_viewport_size({"width": width, "height": 800})
                if overflow := page.evaluate(OVERFLOW):
                    cut.append((page.url, width, overflow))

    assert cut == []
    assert tables > 20


def test_the_admin_has_the_sites_colours_and_keeps_their_contrast(transactional_db, new_context, live_server):
    make.published()
    addresses = ["/admin/", "/admin/evidence/record/", "/admin/website/standingpage/add/?kind=privacy"]
    with admin_page(new_context, live_server, make.user()) as page:
        for scheme, other in ("light", "dark"), ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.goto("/method/")
            public = page.evaluate(COLOURS)
            for address in addresses:
                page.goto(address)
                found = Axe().run(page, options={"runOnly": ["color-contrast"], "resultTypes": ["violations"]})
                assert [node["html"] for rule in found.response["violations"] for node in rule["nodes"]] == []
            assert page.evaluate(COLOURS) == public

            # The admin's own switch wins over the system's choice.
            page.emulate_media(color_scheme=other)
            page.evaluate("scheme => document.documentElement.dataset.theme = scheme", scheme)
            assert page.evaluate(COLOURS) == public
