"""An analyst's visit to the overview, with JavaScript off."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests import factories as make


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_filter_to_a_group_and_a_quarter_follow_a_number_and_download_the_chart(page, live_server):
    clerk, coder = make.occupation("Clerk", group="43"), make.occupation("Coder", group="15")
    for headline, job, day, stage in [
        ("Letters are drafted", clerk, "2025-07-01", "deployment"),
        ("Calls are answered", clerk, "2025-09", "deployment"),
        ("Minutes are tried", clerk, "2025-08", "pilot"),
        ("Too early", clerk, "2025-06-30", "deployment"),
        ("Some time that year", clerk, "2025", "deployment"),
        ("Another group", coder, "2025-08", "deployment"),
    ]:
        make.published(headline, occupations=[job], event_date=day, stage=stage)
    page.set_viewport_size({"width": 375, "height": 700})

    page.goto(live_server.url)
    menu = page.get_by_role("navigation", name="Site").get_by_role("link")
    assert len({each.bounding_box()["y"] for each in menu.all()}) == 1
    menu.get_by_text("Overview").click()
    page.get_by_text("Search and filter").click()
    page.get_by_role("checkbox", name="Office work").check()
    page.get_by_role("checkbox", name="2025 Q3").check()
    page.get_by_role("button", name="Apply filters").click()
    expect(page.locator("#totals")).to_contain_text("Records: 3.")

    chart = page.locator("#stages")
    page.locator(".folded > summary", has_text="evidence stage").click()
    chart.locator("summary").click()
    chart.get_by_role("row", name="Office work").get_by_role("link", name="2", exact=True).click()
    expect(page.locator("#records h3")).to_have_text(["Calls are answered", "Letters are drafted"])

    page.go_back()
    page.goto(f"{page.url}#stages")
    with page.expect_download() as download:
        chart.get_by_role("link", name="SVG").click()
    lines = [each.text for each in ElementTree.parse(download.value.path()).findall(".//{*}text")]
    assert lines[:2] == [chart.locator("h2").inner_text(), "Office work and customer service · 2025 Q3"]
    assert "3" in lines
    assert any(line.startswith("Source: VOLO") for line in lines)

    page.emulate_media(media="print")
    expect(chart.locator(".bars")).to_be_visible()
    assert page.locator("#quarters .uprights").evaluate("picture => picture.checkVisibility()")
    expect(page.get_by_text("Search and filter")).to_be_hidden()
