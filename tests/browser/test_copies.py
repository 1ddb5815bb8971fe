from playwright.sync_api import expect

from evidence.models import Copy
from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.documents import pdf


def test_an_editor_uploads_a_revised_paper_and_starts_a_correction(new_context, live_server, editor, copying):
    said = "Employment of young workers fell {}% in the most exposed jobs, against other workers."
    source = make.source(title="A study of payrolls")
    make.copy(source, said.format(13))
    make.published("The young lose 13%", source=source, measures=[{"value": "13%", "of": "fall in employment"}])
    revised = {"name": "paper.pdf", "mimeType": "application/pdf", "buffer": pdf("Title", *[said.format(16)] * 11)}

    with admin_page(new_context, live_server, editor.user) as page:
        page.goto(f"/admin/evidence/source/{source.pk}/change/")
        page.get_by_role("link", name="Fetch, upload or paste a copy").click()
        page.get_by_label("A PDF or a saved page").set_input_files(revised)
        button(page, "Keep this copy").dblclick()
        expect(page.get_by_text("A copy of “A study of payrolls” was kept.")).to_be_visible()
        page.reload()
        assert Copy.objects.count() == 2

        page.get_by_role("link", name="The source now gives 16% in place of 13%.").click()
        expect(page.locator("mark")).to_have_text(["13%", "16%"])
        page.get_by_role("link", name="page 2").click()
        expect(page.locator(".copy-text").first).to_have_text(said.format(16))
        page.go_back()
        button(page, "Start a correction").click()
        expect(page.locator("#id_next_note")).to_have_value("The source now gives 16% in place of 13%.")
