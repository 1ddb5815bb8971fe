"""No role sees a link that it may not follow."""

import re
from urllib.parse import urljoin, urlsplit

import pytest

from evidence import acts
from evidence.models import Edition
from evidence.records.snapshots import Snapshot
from tests import factories as make
from tests.contents import built_once
from tests.forms import select
from volo.api.proposals.examples import ASSESSMENT

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def register(db):
    task, source = make.task(), make.source()
    live = make.published(tasks=[task], source=source)
    make.judgement(task, cites=[live])
    make.note("Why?", cites=[live])
    acts.write_answer(occupation=task.occupation, text="A little.", by=make.author())
    corrected = make.revised(live.record, headline="Corrected")
    acts.submit(record=make.edit(live.record, headline="Again"), by=make.author(), kind="typo", note="Typo.")
    acts.offer_correction(record=live.record, snapshot=Snapshot.of(corrected), public_note="Why.", by=make.author())
    acts.receive_report(edition=corrected, text="Wrong.", sender="a reader")
    acts.note_empty_search(task=task, searched_on="2024-01-01", by=make.author())
    acts.propose_assessment(content=ASSESSMENT, by=make.author())
    make.occupation("Unassessed")


def test_the_review_frame_opens_for_an_edition_in_any_state(register, editor_client):
    for edition in Edition.objects.all():
        page = editor_client.get(f"/admin/evidence/record/{edition.record_id}/editions/{edition.pk}/preview/")
        assert edition.headline in page.text


@pytest.mark.parametrize("role", ["Staff", "Contributor", "Editor", "Managing editor"])
def test_every_link_in_the_admin_opens(register, role):
    make.user()
    client, waiting, kinds, refused = make.signed_in(make.user(role)), [("", "/admin/")], set(), []
    while waiting:
        came_from, url = waiting.pop()
        response = client.get(url, follow=True)
        if response.status_code != 200:
            refused.append((came_from, url, response.status_code))
        if response.streaming:
            continue
        for link in select(response, "a[href], iframe[src]"):
            target = urljoin(response.wsgi_request.path, link.attrs.get("href") or link.attrs["src"])
            # One of each kind of page, but every account, since what may be done to them differs.
            path = urlsplit(target).path
            kind = path if "/accounts/" in path else re.sub(r"\d+", "0", path)
            if target.startswith("/admin/") and kind not in kinds:
                kinds.add(kind)
                waiting.append((url, target))
    assert len(kinds) > 30
    assert refused == []
