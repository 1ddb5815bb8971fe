"""The inbox's screen, as a browser with no scripts uses it."""

import pytest
from django.test import Client

from evidence import acts
from evidence.models import Lead, Source
from tests import factories as make
from tests.documents import web_page
from tests.evidence.inbox.feeds import arrive
from tests.forms import Form, select, words

pytestmark = pytest.mark.django_db
INBOX = "/admin/evidence/lead/"


def editor_called(name):
    return make.signed_in(make.user("Editor", first_name=name))


def row(client, lead, page=INBOX):
    return Form(client, page, f"#lead-{lead.pk} form")


def write_up(form):
    form.url = form.url.replace("decide", "write-up")
    return form.press()


def buttons(page, lead):
    return [each.text() for each in select(page, f"#lead-{lead.pk} button")]


def test_it_shows_the_best_first_as_text_in_few_queries(editor_client, django_assert_max_num_queries):
    job = make.occupation("Welder")
    leads = [arrive(f"<b>Welders</b> {number}", abstract="<script>x</script>") for number in range(8)]
    acts.score_leads(scores=[(lead.pk, 1 / (2 + lead.pk), "Like those kept") for lead in leads])
    with django_assert_max_num_queries(10):
        page = editor_client.get(INBOX)
    assert [each.text() for each in select(page, ".lead h2")] == [lead.title for lead in leads]
    shown = f"<script>x</script> Why Like those kept Occupations {job} From A pasted link"
    assert words(page, f"#lead-{leads[0].pk} .about") == shown
    assert words(editor_client.get(INBOX, {"q": "WELDERS 3"}), ".lead h2") == leads[3].title
    assert buttons(editor_client.get(f"{INBOX}{leads[0].pk}/change/"), leads[0]) == ["Keep", "Dismiss", "Write it up"]
    for query in (
        "status=bogus",
        "after=x",
        "after=1_x",
        "after=1_",
        "after=1_nan",
        "decided=x",
        "status=dismissed&after=1_1",
    ):
        assert editor_client.get(f"{INBOX}?{query}").status_code == 400, query


def test_the_second_editor_is_told_and_no_undo_is_of_a_colleagues_decision():
    lead, ann, bob = arrive("Robots arrive"), editor_called("Ann"), editor_called("Bob")
    first, same, other = row(ann, lead), row(bob, lead), row(bob, lead)
    kept = first.press("decision", "keep")
    assert buttons(kept, lead) == ["Undo", "Write it up"]
    assert "already been sent" in words(first.press("decision", "keep"))

    told = same.press("decision", "keep")
    assert "Ann had already kept it" in words(told, ".messagelist")
    assert buttons(told, lead) == ["Open again", "Write it up"]
    assert "Ann has just kept it, so nothing was changed" in words(other.press("decision", "dismiss"))
    assert "nothing of yours to undo" in words(row(bob, lead, told).press("decision", "undo"))

    dismissed = row(bob, lead, row(bob, lead, told).press("decision", "reopen")).press("decision", "dismiss")
    assert "Bob has dismissed it" in words(row(ann, lead, kept).press("decision", "undo"), ".messagelist")
    assert "Bob has dismissed it" in words(write_up(row(ann, lead, kept)), ".messagelist")
    assert "Dismissed by Bob" in words(ann.get(INBOX, {"status": "dismissed"}), ".lead")
    row(bob, lead, dismissed).press("decision", "undo")
    assert (Lead.objects.get().status, Source.objects.count()) == ("open", 0)


def test_only_editors_decide():
    lead, contributor = arrive("Robots arrive"), make.signed_in(make.user("Contributor"))
    assert buttons(contributor.get(INBOX), lead) == ["Write it up"]
    assert row(contributor, lead).press("decision", "dismiss").status_code == 403
    assert Client().post(f"{INBOX}{lead.pk}/decide/", {"decision": "keep"}).status_code == 302
    assert "/record/add/" in write_up(row(contributor, lead)).wsgi_request.path
    assert Lead.objects.get().status == "open"


@pytest.mark.parametrize("status", ["open", "dismissed"])
def test_paging_while_deciding_skips_nothing(editor, editor_client, status):
    leads = Lead.objects.bulk_create(Lead(title=f"Lead {number}", score=number % 4 / 7) for number in range(70))
    if status == "dismissed":
        acts.decide_open_leads(leads=leads, status=status, by=editor)
    page, met = editor_client.get(INBOX, {"status": status}), []
    while True:
        shown = [int(each.id.removeprefix("lead-")) for each in select(page, ".lead")]
        met += shown
        for lead in Lead.objects.filter(pk__in=shown[1:]):
            acts.decide_lead(lead=lead, status="kept", by=editor)
        if not (onwards := select(page, "[rel=next]")):
            break
        page = editor_client.get(INBOX + onwards[0].attrs["href"])
    assert sorted(met) == [lead.pk for lead in leads]
    assert f"2 {status} leads come before this page" in words(page)


def test_writing_up_makes_the_copy_offers_the_occupations_and_ends_as_recorded(copying, editor, editor_client):
    job = make.occupation("Welder")
    copying.pages["/story"] = (200, web_page("Output rose 13%.", title="Its own title"))
    lead = arrive("Buy now", "http://news.example/story", abstract="Welders are affected.", by_way_of="reader")
    page = write_up(row(editor_client, lead))
    source = Source.objects.get()
    assert (page.wsgi_request.GET["source"], source.title) == (str(source.pk), "Its own title")
    assert "Output rose 13%." in source.copies.get().pages.first().text
    offered = editor_client.get("/admin/evidence/record/tasks/", {"source": source.pk}).json()
    assert [each["id"] for each in offered["occupations"]] == [job.pk]

    edition = make.submitted(source=source)
    assert "Being written up" in words(editor_client.get(INBOX, {"status": "kept"}), ".lead")
    acts.publish(edition, by=editor)
    assert "Its record" in words(editor_client.get(INBOX, {"status": "recorded"}), ".lead")

    dead = arrive(url="http://news.example/gone")
    assert Form(editor_client, write_up(row(editor_client, dead)))["link"] == dead.url
    early = arrive("Next year’s issue", "http://news.example/early", published="2999")
    assert "/record/add/" in write_up(row(editor_client, early)).wsgi_request.path
