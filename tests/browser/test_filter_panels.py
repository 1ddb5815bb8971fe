"""The staff's list counts a closed panel when it is opened, with or without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.evidence.admin.pages import RECORDS


@pytest.mark.parametrize("with_script", [True, False])
def test_opening_a_panel_shows_its_counts_beside_the_other_filters(new_context, live_server, with_script):
    nurse = make.occupation("Nurse")
    make.published("Trial", stage="pilot", occupations=[nurse])
    make.draft("Second trial", stage="pilot")
    make.draft("Rollout", stage="deployment", occupations=[nurse])

    with admin_page(new_context, live_server, make.user("Staff"), java_script_enabled=with_script) as page:

        def open_panel(title):
            page.get_by_text(f"By {title}", exact=True).click()
            if not with_script:
                page.get_by_role("link", name="Show the choices").click()

        page.goto(f"{RECORDS}?stage=pilot")
        open_panel("status")
        expect(page.get_by_role("link", name="Draft (1)")).to_be_visible()
        open_panel("occupation")
        page.get_by_label("Occupation", exact=True).select_option(label="Nurse (1)")
        button(page, "Filter by occupation").click()
        expect(page.locator(".field-headline")).to_have_text(["Trial"])
        if with_script:
            # It was left open, so it is counted again for the new list.
            expect(page.get_by_role("link", name="Draft (0)")).to_be_visible()
            page.go_back()
            expect(page.get_by_role("link", name="Draft (1)")).to_be_visible()
