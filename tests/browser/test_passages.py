from django.urls import reverse
from playwright.sync_api import expect

from evidence.models import Confirmation
from tests import factories as make
from tests.browser.signed_in import admin_page, button

TEXT = (
    "In the first year, software drafted 41 per cent of the letters that the claims department sent out.\n"
    "Clerks spent 26 minutes less on each claim than they had before. The training took 26 minutes."
)


def test_an_editor_confirms_a_passage_and_readers_get_its_link(new_context, live_server, editor, vocabulary):
    source = make.source(title="Annual report of an insurer")
    make.copy(source, TEXT)
    measures = [
        {"value": "41%", "of": "letters drafted by software", "quote": "software drafted 41 per cent of the letters"},
        {"value": "26 minutes", "of": "time that clerks saved on a claim"},
        {"value": "14%", "of": "fall in complaints", "quote": "complaints fell by 14%"},
    ]
    edition = make.submitted("Software drafted 41% of letters", source=source, measures=measures, means="It saved $5m.")
    with admin_page(new_context, live_server, editor.user) as page:
        page.goto(reverse("admin:evidence_record_review", args=[edition.record_id, edition.pk]))
        button(page, "Confirm this passage").first.dblclick()
        expect(button(page, "Withdraw confirmation")).to_be_in_viewport()
        assert Confirmation.objects.get().passage.startswith("Clerks spent")

        button(page, "Publish").click()
        expect(page.get_by_text("Published.", exact=True)).to_be_visible()
        page.goto(edition.get_absolute_url())
        expect(page.locator(".numbers dt a")).to_have_text(["41%", "26 minutes"])
