"""Every tray opens an item that says what happened, offers its decisions, and moves on."""

from datetime import timedelta

import pytest
from django.utils import timezone

from evidence import acts
from evidence.models import Answer, Edition, Judgement, Note, Report, Watch
from evidence.records.snapshots import Snapshot
from tests import factories as make
from tests.evidence.admin.pages import form_url, review_url
from tests.evidence.assessments.drafts import entry, hygienist, proposed
from tests.forms import Form, select, soup, words

pytestmark = pytest.mark.django_db


def opened(client, tray):
    return client.get(f"/admin/desk/{tray}/", follow=True)


def decide(client, page, decision, **typed):
    return Form(client, page, "form.decisions").fill(**typed).press("decision", decision)


def follow(client, page, label):
    return client.get(soup(page).find("a", string=label)["href"], follow=True)


def title(page):
    return soup(page).select_one("h1").text


def buttons(page):
    return [each.text for each in soup(page).select(".decisions .buttons > *")]


def dated_tasks(*titles):
    tasks = [make.task(each, of=make.occupation("Clerk")) for each in titles]
    for task in tasks:
        make.judgement(task)
    return make.published("Robots file", tasks=tasks)


def test_a_double_click_back_and_a_second_editor(editor_client):
    record, bob = dated_tasks("Filing", "Sorting", "Typing"), make.signed_in(make.user("Editor"))
    first, other = opened(editor_client, "dated-judgements"), opened(bob, "dated-judgements")
    assert ("Filing" in title(first), "Sorting" in title(other)) == (True, True)
    assert soup(first).select_one(".happened a")["href"] == record.get_absolute_url()
    address = first.wsgi_request.path
    form, late = Form(editor_client, first, "form.decisions"), bob.get(address)

    form.press("decision", "reaffirm")
    assert "Typing" in title(form.press("decision", "reaffirm"))
    assert buttons(editor_client.get(address)) == ["Open it", "Next"]
    assert "nothing was done" in words(decide(bob, late, "reaffirm"), ".errornote")
    assert Judgement.objects.count() == 4

    make.published("Robots sort", tasks=[record.bearings.get(task__title="Sorting").task])
    again = decide(bob, other, "reaffirm")
    assert ("nothing was done" in words(again, ".errornote"), "Robots sort" in words(again)) == (True, True)
    assert Judgement.objects.count() == 4


def test_a_decision_with_a_form_of_its_own_leads_back_to_the_next_item(editor_client):
    dated_tasks("Filing", "Sorting")
    page = follow(editor_client, opened(editor_client, "dated-judgements"), "Judge it again")
    assert "Back to the tray" in words(page, ".errand")
    unrelated = Form(editor_client, form_url(make.draft())).press()
    assert unrelated.wsgi_request.path == "/admin/evidence/record/"
    form = Form(editor_client, page).fill(reason="Robots do it.")

    for landed in form.press(), form.press():
        assert "Sorting" in title(landed)
        assert "The judgement is public" in words(landed, ".messagelist")
    assert Judgement.objects.count() == 3
    assert not select(editor_client.get("/admin/"), ".errand")


def test_an_accepted_correction_leads_back_only_once_it_is_submitted(editor_client):
    live = make.published("As it was")
    text = Snapshot.of(live)
    text.fields["means"] = "Less than we said."
    acts.offer_correction(record=live.record, snapshot=text, public_note="Overstated.", by=make.author())
    item = opened(editor_client, "corrections")
    assert "Overstated." in words(item, ".happened")

    form = Form(editor_client, follow(editor_client, item, "Review and accept")).press("decision", "accept")
    assert form.wsgi_request.path == form_url(live.record)
    assert title(Form(editor_client, form).press("_submit")) == "Nothing is waiting"


def test_what_would_change_most_is_cosigned_first_and_says_where_to_look(editor_client, client):
    job = make.occupation()
    bare, covered = make.task(of=job), make.task(of=job)
    live = make.published(tasks=[covered])
    make.judgement(covered, cites=[live])
    hint = "The filing, at https://example.org/8-k <b>"
    expected = {
        "More": ({"tasks": [covered]}, "add to the evidence on file"),
        "New job": ({}, "give 1 occupation its first record"),
        "First": ({"tasks": [bare]}, "give 1 task its first standing evidence"),
        "Against": ({"tasks": {covered: "against"}}, "cut against 1 judgement"),
        "Undone": ({"occupations": [job], "follows": live.record, "relation": "reverses"}, "undercut a live record"),
    }
    editions = [make.submitted(name, tier="secondary", look_for=hint, **how) for name, (how, _) in expected.items()]
    assert hint in words(editor_client.get(review_url(editions[0])), "#look-for")

    page = opened(editor_client, "cosign")
    assert soup(page).select_one("#look-for a")["href"] == "https://example.org/8-k"
    for name, (_, reason) in reversed(expected.items()):
        assert (title(page), words(page, ".why").endswith(f"would {reason}.")) == (name, True)
        page = decide(editor_client, page, "cosign" if name == "First" else "skip")

    [published] = Edition.objects.live().filter(cosigned_by__isnull=False)
    assert published.headline == "First"
    assert "8-k" not in client.get(f"/api/v1/records/{published.slug}/").text + client.get(published.permalink).text


def test_writing_where_to_look_bars_nobody_from_cosigning(editor_client):
    edition = make.submitted(tier="secondary")
    Form(editor_client, form_url(edition.record)).fill(look_for="Ask the union.").press()
    assert "Ask the union." in words(opened(editor_client, "cosign"), "#look-for")


def test_a_retraction_is_named_on_all_that_rested_on_it(editor, editor_client):
    task = make.task()
    cited = make.published("Robots file", tasks=[task])
    make.judgement(task, cites=[cited])
    acts.write_answer(occupation=task.occupation, text="Filing is going.", by=editor)
    make.note("Has it?", cites=[cited])
    acts.retract(record=cited.record, by=editor, note="It never happened.")

    for tray in "judgements-under-review", "withheld-answers", "notes-under-review":
        assert words(opened(editor_client, tray), ".happened").endswith("Robots file It never happened.")
    refused = decide(editor_client, opened(editor_client, "judgements-under-review"), "reaffirm")
    assert "Replace it" in words(refused, ".errornote")
    decide(editor_client, opened(editor_client, "withheld-answers"), "confirm")
    assert Answer.objects.shown().exists()


def test_each_other_kind_of_item_is_decided_in_one_press(editor, editor_client):
    task, now = make.task(), timezone.now()
    cited = make.published(tasks=[task])
    make.judgement(make.task(), review_on=now.date() - timedelta(days=1))
    acts.write_answer(occupation=task.occupation, text="Little.", by=editor)
    make.note("Has it?", cites=[cited])
    make.published(occupations=[task.occupation], follows=cited.record, relation="updates")
    make.draft()
    proposed()
    acts.receive_report(edition=cited, text="Wrong year.", sender="a reader")
    source = cited.citations.get().source
    acts.note_failed_link(source=source, url=source.url, cause="It is gone", gone=True)
    Watch.objects.create(
        kind="arxiv", query="robots", name="Robots", is_on=True, failures=99, failure="No answer", failing_since=now
    )

    for tray, says, decision, typed in [
        ("overdue", "due for another look", "reaffirm", {}),
        ("dated-answers", "A newer record", "confirm", {}),
        ("dated-notes", "It updates", "confirm", {}),
        ("drafts", "not been submitted", "submit", {}),
        ("ready", "ready to publish", "send-back", {"note": "Not yet."}),
        ("sent-back", "Not yet.", "withdraw", {}),
        ("assessments", "drafted it", "publish", {}),
        ("reports", "Wrong year.", "close", {"outcome": "It is right."}),
        ("source-checks", "It is gone", "dismiss", {}),
        ("watches", "No answer", "off", {}),
    ]:
        page = opened(editor_client, tray)
        assert says in words(page), tray
        assert title(decide(editor_client, page, decision, **typed)) == "Nothing is waiting", tray
    assert Report.objects.get().outcome == "It is right."


def test_the_items_that_lead_to_a_form(editor, editor_client):
    make.edit(make.published("As it was", tasks=[make.task()]).record, headline="As it is")
    acts.retract_source(source=make.published().citations.get().source, by=editor, note="Faked.")
    acts.save_note(note=Note(question="Has it?"), sections=[], by=editor)
    entry()
    acts.send_back(proposed(hygienist(), by=editor), by=make.person(), note="Shorter.")

    for tray, says, offers in [
        ("edited", "What would change", ["Edit", "Undo the edits"]),
        ("retracted-sources", "Faked.", ["Amend", "Put up a notice", "Retract"]),
        ("first-evidence", "As it was", ["Judge it", "Assess the whole job"]),
        ("draft-notes", "Write the short answer.", ["Amend", "Delete"]),
        ("assessments-sent-back", "statements: “Clean teeth”, “Chart decay” and “Order stock”.", ["Amend", "Withdraw"]),
    ]:
        page = opened(editor_client, tray)
        assert (says in words(page), buttons(page)) == (True, [*offers, "Skip"]), tray
        assert follow(editor_client, page, offers[0]).status_code == 200


def test_whoever_cannot_decide_gets_the_list_and_the_desk_says_whose_each_tray_is(editor_client, client):
    edition = make.submitted()
    make.draft()
    acts.receive_report(edition=make.published(), text="Wrong year.", sender="a reader")
    contributor, item = make.signed_in(make.user("Contributor")), f"/admin/desk/ready/{edition.record_id}/"

    desk = editor_client.get("/admin/")
    assert [words(desk, f"#{part} .desk") for part in ("public", "mine", "rest")] == [
        "1 open reader report",
        "1 ready to publish",
        "1 draft not yet submitted",
    ]
    assert "Nothing" not in words(desk, ".trays")
    assert "ready to publish" in words(contributor.get("/admin/"), "#rest")
    assert words(opened(contributor, "ready"), "#content h1") == "Ready to publish"
    assert contributor.post(item, {"decision": "publish"}).status_code == 403
    assert contributor.get("/admin/desk/watches/").status_code == 403
    assert client.get(item).url.startswith("/admin/login/")
    assert editor_client.get("/admin/desk/nothing/").status_code == 404
    assert "no longer there" in words(editor_client.get(f"/admin/desk/ready/{'9' * 30}/", follow=True))
