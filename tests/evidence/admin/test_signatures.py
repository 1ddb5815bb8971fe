"""A signature covers what was signed (rule 9)."""

import pytest

from evidence import acts
from evidence.models import Citation, Contributor, Edition, Record, Source, Token
from tests import factories as make
from tests.evidence.admin.pages import form_url, review_url
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db


def source_form(client, source):
    return Form(client, f"/admin/evidence/source/{source.pk}/change/")


def test_swapping_a_source_takes_its_verification_off(editor_client):
    record = make.draft(by=make.person())
    form = Form(editor_client, form_url(record))
    form["citations-0-source"] = make.source().pk

    assert "Cite a verified source" in words(form.press("_submit"))
    assert (record.citations.get().verified_by, record.citations.get().read) == (None, "All of it")
    assert not Edition.objects.exists()


@pytest.mark.parametrize(
    ("change", "lapses"),
    [
        ({"url": "https://example.org/another"}, True),
        ({"identifier": "10.1234/abc"}, True),
        ({"url": "http://www.example.org/report/?utm_source=x"}, False),
        ({"title": "Retitled"}, False),
    ],
)
def test_readdressing_a_source_lapses_all_but_published_verifications(editor_client, client, change, lapses):
    source = make.source(url="https://example.org/report")
    live, pending = make.published(source=source), make.submitted(source=source)

    source_form(editor_client, source).fill(**change).press()

    assert Citation.objects.filter(verified_by=None).count() == (2 if lapses else 0)
    editor_client.post(review_url(pending), {"decision": "publish"})
    assert Edition.objects.live().filter(pk=pending.pk).exists() != lapses
    assert "Test model" in words(client.get(live.get_absolute_url()))
    assert live.citations.get().verified_by


def test_restoring_an_edition_does_not_bring_back_a_lapsed_verification(editor_client):
    live = make.published()
    source_form(editor_client, Source.objects.get()).fill(url="https://example.org/another").press()
    acts.restore(edition=live, by=make.author())
    assert live.record.citations.get().verified_by is None


def merge_page(client, first, second):
    return client.get(f"/admin/evidence/source/{first.pk}/merge/{second.pk}/")


def test_a_merge_keeps_the_stronger_citation_and_says_so_first(editor_client):
    record = make.draft(measures=["41%"])
    strong, weak = record.citations.get(), make.source()
    signed = {"verified_by": make.person(), "verified_on": strong.verified_on, "read": "The story"}
    acts.save_draft(
        record=record, citations=[strong, Citation(source=weak, tier="secondary", **signed)], by=make.author()
    )

    page = merge_page(editor_client, weak, strong.source)
    assert "keeps a verified primary citation, and drops a verified secondary one" in words(page)
    Form(editor_client, page).fill(keep="first").press()

    kept = record.citations.get()
    assert (kept.source, kept.tier, kept.verified_by) == (weak, "primary", strong.verified_by)
    assert record.measures.get().source == weak


def test_a_merge_cannot_carry_a_verification_to_another_identifier(editor_client):
    record = make.draft(source=make.source(identifier="10.1234/one"))
    page = merge_page(editor_client, make.source(identifier="10.1234/other"), record.citations.get().source)
    assert "will lapse" in words(page)
    Form(editor_client, page).fill(keep="first").press()
    assert record.citations.get().verified_by is None


def test_a_merge_from_a_second_tab_leads_to_the_source_that_was_kept(editor_client):
    kept, twin = make.source(), make.source()
    first, second = (Form(editor_client, merge_page(editor_client, kept, twin)) for _ in range(2))
    first.fill(keep="first").press()

    page = second.fill(keep="second").press()

    assert "Nothing is left to merge" in words(page)
    assert page.request["PATH_INFO"] == f"/admin/evidence/source/{kept.pk}/change/"


def test_a_token_is_offered_for_an_account_that_has_never_edited_and_for_no_stranger(editor_client):
    newcomer = make.user("Editor", first_name="Noor", last_name="Haddad")
    Contributor.objects.create(name="No account", kind="person")

    page = editor_client.get("/admin/evidence/token/add/")
    options = {option.text: option["value"] for option in soup(page).select("#id_contributor option")}
    assert "No account (person)" not in options
    Form(editor_client, page).fill(label="Script", contributor=options["Noor Haddad (person)"]).press()

    edition = make.submitted(tier="secondary", by=Token.objects.get().contributor)
    assert "You cannot co-sign" in words(make.signed_in(newcomer).post(review_url(edition), {"decision": "cosign"}))
    newcomer.is_active = False
    newcomer.save()
    assert not Token.objects.working().exists()


def test_a_second_contributor_for_an_account_is_refused(editor_client):
    make.user("Editor", first_name="Noor", last_name="Haddad")
    page = Form(editor_client, "/admin/evidence/contributor/add/").fill(name="noor  haddad", kind="person").press()
    assert "This person has the account" in words(page)


def test_linking_twins_finds_what_they_cosigned_for_themselves(editor_client):
    twin, person = Contributor.objects.create(name="N. Haddad", kind="person"), make.person("Editor")
    acts.issue_token(token=Token(contributor=twin, label="Script"), by=make.author())
    live, cosigned, waiting = (make.submitted(tier="secondary", by=twin) for _ in range(3))
    honest = make.submitted(tier="secondary")
    for edition in (live, cosigned, honest):
        acts.cosign(edition=edition, by=person)
    for edition in (live, honest):
        acts.publish(edition=edition, by=make.author())
    signatures = list(Edition.objects.order_by("pk").values("submitted_by", "interpreted_by", "cosigned_by"))

    form = Form(editor_client, "/admin/evidence/contributor/")
    Form(editor_client, form.fill(action="link", _selected_action=[twin.pk, person.pk]).press("index", "0")).press()

    assert list(Edition.objects.order_by("pk").values("submitted_by", "interpreted_by", "cosigned_by")) == signatures
    assert "1 co-signed by" in words(editor_client.get("/admin/"))
    listing = editor_client.get("/admin/evidence/record/?status=self-cosigned")
    assert list(listing.context["cl"].result_list) == [live.record]
    assert "sent back" in words(editor_client.post(review_url(cosigned), {"decision": "publish"}))
    assert "You cannot co-sign" in words(make.signed_in(person.user).post(review_url(waiting), {"decision": "cosign"}))
    assert Token.objects.get().contributor == person

    again = acts.submit(record=live.record, by=person, kind="correction", note="It needed another co-signer.")
    acts.cosign(edition=again, by=make.person())
    acts.publish(edition=again, by=person)
    assert not Edition.objects.live().self_cosigned().exists()


def test_an_address_that_nobody_typed_follows_the_headline_until_publication(editor_client):
    record = make.draft("TODO check this")
    Form(editor_client, form_url(record)).fill(headline="Robots stow stock").press("_submit")
    edition = Edition.objects.get()
    assert edition.slug == "robots-stow-stock"
    assert "/records/robots-stow-stock/" in words(editor_client.get(review_url(edition)))

    acts.publish(edition=edition, by=make.author())
    Form(editor_client, form_url(record)).fill(headline="Robots stow some stock").press()
    assert Record.objects.get().slug == "robots-stow-stock"


def test_a_typed_address_stays(editor_client):
    record = make.draft("TODO check this")
    Form(editor_client, form_url(record)).fill(slug="mine").press()
    Form(editor_client, form_url(record)).fill(headline="Robots stow stock").press()
    assert Record.objects.get().slug == "mine"
