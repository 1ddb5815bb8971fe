"""The picture that a shared link shows, fetched as a network would: through the page's own tags."""

from io import BytesIO

import pytest
import time_machine
from PIL import Image

from evidence import acts
from tests import factories as make
from tests.contents import built_once
from tests.volo.pages.reader import read
from volo.pages.cards import drawing, views
from volo.pages.cards.typesetting import SANS, SERIF, fitted, legible

JOB, RECORD, NOTE = "/occupations/kite-maker/", "/records/sails/", "/notes/do-robots-sew/"
UNREVIEWED = "Drafted by a model. Not reviewed by a person."


@pytest.fixture
@built_once
def sails(db):
    with time_machine.travel("2025-03-01 12:00 +0000"):
        job = make.occupation("Kite maker")
        sewing, flying = make.task("Sewing", of=job), make.task("Flying", of=job)
        edition = make.published('Robots sew 90% of "sails" <b>', slug="sails", tasks=[sewing], design="randomised")
        make.judgement(sewing, cites=[edition])
        make.judgement(flying, "human-led")
        acts.write_answer(occupation=job, text="Sewing has gone.", by=make.author())
        make.note("Do robots sew?", cites=[edition])
    return edition


def tags(address):
    return {each.get("property") or each.get("name"): each.get("content") for each in read(address).select("meta")}


def alt(address):
    return tags(address)["og:image:alt"]


@pytest.fixture
def drawn(monkeypatch):
    """The words of each picture as it is drawn."""
    found, draw = [], drawing.draw
    views._picture.cache_clear()
    monkeypatch.setattr(drawing, "draw", lambda card, logo: found.append(card.alt) or draw(card, logo))
    return found


def test_each_kind_has_a_picture_of_its_finding_that_is_drawn_once(client, sails, settings, drawn):
    settings.SITE_NAME = "Kite Watch"
    pages = [tags(address) for address in (RECORD, JOB, NOTE)]
    assert drawn == []

    for page in pages * 2:
        response = client.get(page["og:image"])
        picture = Image.open(BytesIO(response.content))
        assert (picture.format, *map(str, picture.size)) == ("PNG", page["og:image:width"], page["og:image:height"])
        assert (picture.size, page["twitter:card"]) == ((1200, 630), "summary_large_image")
        assert (response["Content-Type"], response["Cache-Control"]) == ("image/png", "public, no-cache")

    record, job, note = drawn
    assert drawn == [page["og:image:alt"] for page in pages]
    assert record.startswith(f'Kite Watch. Robots sew 90% of "sails" <b>. Deployment. 15 March 2024. {UNREVIEWED}')
    assert job == (
        f"Kite Watch. Kite maker. 1 of 2 judgements evidenced. Assessed 1 March 2025. {UNREVIEWED} Sewing has gone. "
        "“Sewing”: Automating. One record, a randomised trial, 2024."
    )
    assert note.startswith("Kite Watch. Do robots sew? Cites 1 record. 1 March 2025.")
    assert note.endswith("In a few places. Deployment.")


def test_a_correction_reaches_every_card_and_no_old_address_shows_the_old_claim(client, sails, drawn):
    before = {address: tags(address)["og:image"] for address in (RECORD, JOB, NOTE)}
    client.get(before[RECORD])

    make.revised(sails.record, headline="Robots sew 9% of sails", slug="renamed")

    for address, old in before.items():
        new = tags(address.replace("sails", "renamed"))["og:image"]
        response = client.get(old, follow=True)
        assert new != old
        assert response.redirect_chain == [(new.removeprefix("http://testserver"), 302)]
    _, record, job, note = drawn
    assert ("Corrected" in record, "9% of" in record, "90%" in record) == (True, True, False)
    assert "1 judgement under review. Kite maker. 0 of 2 judgements evidenced." in job
    assert ("Sewing has gone" in job, "randomised" in job) == (False, False)
    assert ("Under review." in note, "In a few places" in note) == (True, False)
    assert alt(f"{RECORD}editions/1/") == record


def test_what_is_retracted_shows_no_claim(client, sails, drawn):
    before = [tags(address)["og:image"] for address in (RECORD, NOTE)]
    acts.retract_note(note=sails.note_sections.get().version.note, by=make.person(), public_note="No robots sew.")
    acts.retract(record=sails.record, by=make.author(), note="No robots sew.")

    assert [client.get(old, follow=True).status_code for old in before] == [200, 200]

    assert [("was retracted" in words, "sew" in words) for words in drawn] == [(True, False)] * 2


def test_cautions_and_reviews_travel_with_it(sails):
    acts.sign_off(sails, by=make.person())
    assert "Drafted by a model. Reviewed by a person." in alt(RECORD)

    make.published(tasks=[sails.bearings.get().task], follows=sails.record, relation="contradicts")
    assert all("1 record is newer than this." in alt(address) for address in (JOB, NOTE))

    acts.add_notice(record=sails.record, by=make.author(), note="Queried.")
    acts.retract_source(source=sails.citations.get().source, by=make.author(), note="Withdrawn.")
    assert alt(RECORD).startswith("VOLO. Source retracted. Later contradicted. Carries a notice. Robots")


def test_nothing_unpublished_has_a_card_or_changes_one(client, sails):
    before = tags(RECORD)
    make.submitted(slug="waiting")
    acts.submit(record=make.edit(sails.record, headline="Marmalade"), by=make.author(), kind="update", note="More.")

    assert tags(RECORD) == before
    for path in ("records/waiting", "notes/sails", "occupations/sails", "people/kite-maker"):
        assert client.get(f"/cards/{path}/any.png").status_code == 404
    assert "og:image" not in tags(f"{JOB}?as_of=2025-03-02")


def test_any_text_can_be_drawn_and_no_evidence_is_not_safety(client, vocabulary):
    job = make.occupation("护士")
    assert "That is not a sign that it is safe." in alt(job.get_absolute_url())
    record = make.published("W" * 280 + "\v🙂 مرحبا")

    for each in (job, record):
        assert client.get(tags(each.get_absolute_url())["og:image"]).status_code == 200


@pytest.mark.parametrize("face", [SERIF, SANS])
def test_no_character_is_drawn_as_an_empty_box_and_none_runs_off_the_card(face):
    kept = "“Zoë’s” Łódź ≈ −16.9% – €5, Ελλάδα, Россия, Việt"
    assert legible(kept, face) == kept
    assert legible("Cafe\u0301s at\u00a0百度 cut\u200b jobs", face) == "Cafés at […] cut jobs"
    assert legible("机器人 sew 风筝", face) == ""

    for text in ("1,234,567 jobs " * 40, "W" * 400):
        block = fitted(text, face, (40, 30), 500, 120)
        assert (block.width <= 500, block.height <= 120, block.lines[-1][-1]) == (True, True, "…")
        assert {word.strip("W") for line in block.lines for word in line.split()} <= {"1,234,567", "jobs", "…", ""}
