"""A correction takes an answer down, and an editor says what it draws on and puts it back."""

import pytest
from playwright.sync_api import expect

from evidence.models import Answer
from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.evidence.assessments.drafts import assessed
from tests.evidence.assessments.test_draws_on import ANSWER, PAGE, prose

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")


def test_naming_a_record_survives_a_reload_and_is_published(new_context, live_server):
    task = make.task("Writing copy", slug="copy", of=make.occupation("Writer"))
    study, survey = (make.published(each, tasks=[task]).record for each in ("Postings fell", "Writers use it"))
    assessed(prose())
    make.revised(study, means="Less than was said.")

    with admin_page(new_context, live_server, make.user()) as page:
        page.goto("/admin/")
        page.get_by_role("link", name="1 answer to confirm or rewrite").click()
        page.get_by_role("link", name="Rewrite it").click()
        answer = page.locator("#occupation")
        answer.get_by_text("Every record of this occupation", exact=True).click()
        answer.get_by_label("Writers use it").check()
        answer.get_by_label("The answer still holds").check()
        page.reload()
        expect(answer.get_by_label("Writers use it")).to_be_checked()
        expect(answer.locator(".draws-on summary")).to_have_text("The records named here", use_inner_text=True)
        button(page, "Publish").click()
        expect(page.locator(".messagelist")).to_contain_text("Published")
        page.goto(PAGE)
        expect(page.locator(".answer")).to_have_text(ANSWER)

    assert Answer.objects.shown().get().stated_records == [survey]
