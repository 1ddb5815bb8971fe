import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.db.freshness import current_token
from evidence import acts
from evidence.admin.assessments.addresses import draft_url, start_url
from evidence.models import Answer, AssessmentDraft, Judgement
from occupations.models import Occupation, Task
from tests import factories as make
from tests.evidence.assessments.drafts import assessed, entry, hygienist, judging, proposed
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db

A_TASK = {
    "task1-title": "Scaling",
    "task1-description": "Taking off tartar.",
    "task1-direction": "human-led",
    "task1-reason": "It is done by hand.",
    "task1-would_change": "A machine.",
}


class Screen(Form):
    def __init__(self, client, page):
        super().__init__(client, draft_url(page) if isinstance(page, AssessmentDraft) else page)

    def decide(self, decision, **values):
        return self.fill(**values).press("decision", decision)


def current(slug):
    return Judgement.objects.current().get(task__slug=slug)


def test_an_editor_amends_and_publishes_and_lands_on_the_next(editor, editor_client):
    draft, following = proposed(), proposed(hygienist(slug="cook", title="Cook", onet_code=""))

    landed = Screen(editor_client, draft).decide("publish", **{"task2-reason": "It is mostly dictation."})

    assert landed.redirect_chain == [(draft_url(following), 302)]
    assert "Published: Dental hygienist . This is the next draft." in words(landed, ".messagelist")
    made = current("keep-charts")
    assert (made.reason, made.drafters, made.approved_by) == (
        "It is mostly dictation.",
        [make.author(), editor],
        editor,
    )


def test_publishing_untouched_text_makes_the_editor_no_writer(editor_client):
    entry()
    task = hygienist()["tasks"][0] | {"statements": [2, 1], "description": "Two\nlines.", "slug": "Chosen_slug"}
    draft = proposed(hygienist(tasks=[task], summary="One.\n\nTwo."))

    assert Screen(editor_client, draft).decide("publish").redirect_chain == [("/admin/", 302)]
    assert (draft.revisions.count(), current("Chosen_slug").drafters) == (1, [make.author()])


def test_it_shows_what_differs_the_evidence_and_the_statements(editor_client):
    entry()
    task = assessed().tasks.get(slug="keep-charts")
    cited = make.published("Charts by machine", tasks=[task])
    content = judging(reason="It is now dictation.", cites=[cited.slug])
    content["tasks"][0]["statements"] = [2]

    page = editor_client.get(draft_url(proposed(content)))

    assert "now" in words(page, "#differences ins")
    assert "2 of 3 O*NET statements are in no task" in words(page, "#differences")
    assert "the answer will give way" in words(page, "#differences")
    assert "Chart decay." in words(page, ".card[open] .covers")
    assert "Charts by machine" in words(page, ".card[open]")
    assert words(page, ".statement-grid thead").startswith("Statement Cleaning teeth Keeping charts")


def test_the_preview_is_the_real_page_and_leaves_nothing_behind(editor, editor_client, client):
    screen, token = Screen(editor_client, proposed()), current_token()
    address = soup(screen.response).iframe["src"]

    assert "It is done by hand." in words(editor_client.get(address), "#task-clean-teeth")
    screen.fill(**{"task1-reason": "Marker1x.", "task2-reason": "", "task3-description": "No title yet"})
    assert "Marker1x." in words(editor_client.post(address, screen.data), "#task-clean-teeth")
    assert editor_client.post(address, screen.fill(title="x" * 300).data).status_code == 422

    assert (Occupation.objects.count(), Judgement.objects.count(), current_token()) == (0, 0, token)
    assert client.get(address).status_code == 302


@pytest.mark.parametrize(("decision", "status"), [("send-back", "sent-back"), ("decline", "declined")])
def test_sending_back_or_declining_needs_a_note(editor_client, decision, status):
    draft = proposed()
    refused = Screen(editor_client, draft).decide(decision, summary="Amended.")
    assert "Write a note" in words(refused, ".errornote")

    Screen(editor_client, refused).decide(decision, note="Too vague.")

    draft.refresh_from_db()
    assert (draft.status, draft.note, draft.latest.content["summary"]) == (status, "Too vague.", "Amended.")


def test_starting_an_assessment_publishes_nothing_until_it_is_whole(editor_client):
    page = entry()
    assert start_url(page) in editor_client.get(f"/admin/occupations/occupation/{page.pk}/change/").text
    screen = Screen(editor_client, start_url(page))
    assert "Nothing differs" in words(screen.decide("save"), ".errornote")

    saved = screen.decide("save", **{"task1-title": "TODO", "task1-statements": [1, 2]})
    assert not Task.objects.exists()
    assert editor_client.get(start_url(page)).url == draft_url(AssessmentDraft.objects.get())

    refused = Screen(editor_client, saved).decide("publish", **A_TASK | {"task1-reason": "", "title": "Hygienist"})
    assert words(refused, ".errors") == "Reason Give the reason."
    Screen(editor_client, refused).decide("publish", **A_TASK)

    task = Task.objects.get()
    assert (task.occupation.title, task.occupation, task.slug, task.statements.count()) == (
        "Hygienist",
        page,
        "scaling",
        2,
    )


def test_a_new_occupation_cannot_take_over_one_that_is_on_file(editor_client):
    occupation = assessed()
    refused = Screen(editor_client, start_url(None)).decide("publish", title="Dental hygienist", **A_TASK)
    assert "Another occupation has" in words(refused, ".errors")

    Screen(editor_client, refused).decide("publish", slug="other-hygienist")
    assert (occupation.tasks.count(), Occupation.objects.count()) == (2, 2)


@pytest.mark.parametrize(
    ("field", "text", "said"),
    [
        ("task2-reason", "x" * 10_500, "no more than 10000"),
        ("task2-title", "cleaning teeth", "already a task"),
        ("job_titles", "Fine\n" + "x" * 300, "no more than 200"),
        ("onet_code", "Nov-11", "looks like"),
        ("slug", "two words", "valid"),
        ("summary", "a\0b", "Null"),
    ],
    ids=range(6),
)
def test_a_refusal_marks_its_field_and_keeps_the_text(editor_client, field, text, said):
    refused = Screen(editor_client, proposed()).decide("publish", **{field: text})
    assert said in words(refused, ".errors")
    assert soup(refused).select_one(f".errors [name={field}]")
    assert Screen(editor_client, refused)[field][-1] == text[-1]
    assert not Occupation.objects.exists()


def test_rows_set_the_order_and_a_task_can_be_left_out_or_retired(editor_client):
    occupation = assessed()
    screen = Screen(editor_client, start_url(occupation))
    new = {name.replace("1", "3"): value for name, value in A_TASK.items()}
    unwanted = {"task4-title": "Unwanted", "task4-retired": "on", "task1-retired": "on"}

    screen.decide("publish", rows=["task3", "task2", "task1", "task4"], **new, **unwanted)

    assert list(occupation.tasks.values_list("slug", "retired")) == [
        ("scaling", False),
        ("keep-charts", False),
        ("clean-teeth", True),
    ]


def test_a_revision_that_was_not_shown_is_not_published(editor_client):
    draft = proposed()
    screen = Screen(editor_client, draft)
    tasks = hygienist()["tasks"][::-1]
    acts.revise_assessment(draft=draft, content=hygienist(summary="Unseen.", tasks=tasks), by=make.author())

    refused = screen.decide("publish", **{"task1-reason": "Mine."})

    assert not Occupation.objects.exists()
    assert "Unseen." in words(refused, ".warning ins")
    Screen(editor_client, refused).decide("publish")
    assert (Occupation.objects.get().summary, current("clean-teeth").reason) == ("Unseen.", "Mine.")


def test_a_stale_draft_says_what_changed_and_overwrites_nothing_unasked(editor_client):
    task = assessed().tasks.get(slug="keep-charts")
    draft = proposed(judging(reason="The draft’s.") | {"summary": "Plainer."})
    make.judgement(task, "new", reason="An editor’s.")

    screen = Screen(editor_client, draft)
    assert "Set aside" in words(screen.response, "#stale")
    assert Screen(editor_client, screen.decide("restore"))["task2-reason"] == "The draft’s."
    assert "tick the box" in words(screen.decide("publish"), ".errornote")
    screen.decide("publish", read="on")

    assert (Occupation.objects.get().summary, current("keep-charts").reason) == ("Plainer.", "An editor’s.")
    assert draft.writers == [make.author()]


def test_evidence_that_changes_behind_an_open_screen_stops_publishing(editor_client):
    cited = make.published(tasks=[assessed().tasks.get(slug="keep-charts")])
    screen = Screen(editor_client, proposed(judging(cites=[cited.slug])))
    make.revised(cited.record, means="Less.")

    assert "has a new edition" in words(screen.decide("publish", read="on"), "#stale")
    assert current("keep-charts").basis == "inference"


def test_a_double_click_or_back_makes_one_draft(editor_client):
    screen = Screen(editor_client, start_url(None)).fill(title="Cook", **A_TASK)
    screen.decide("save")
    screen.decide("save")
    again = screen.decide("save", summary="Typed after Back.")
    Screen(editor_client, again).decide("save")

    assert AssessmentDraft.objects.get().latest.content["summary"] == "Typed after Back."


def test_back_redraws_unsaved_text_and_saves_nothing(editor_client):
    draft = proposed()
    resumed = Screen(editor_client, draft).fill(summary="Unsaved.").press("_resume")
    assert (Screen(editor_client, resumed)["summary"], draft.revisions.count()) == ("Unsaved.", 1)
    assert "not saved yet" in words(resumed, ".warning")


def test_text_typed_on_a_draft_that_somebody_else_published_is_kept(editor_client):
    draft, other = proposed(), make.signed_in(make.user())
    idle, busy = Screen(editor_client, draft), Screen(editor_client, draft)
    Screen(other, draft).decide("publish", answer="Theirs.")

    assert "already been published" in words(idle.decide("decline"), ".messagelist")
    kept = busy.decide("publish", summary="Mine.")
    assert "as a new draft" in words(kept, ".errornote")
    Screen(editor_client, kept).decide("publish")
    assert (Occupation.objects.get().summary, Answer.objects.shown().get().text) == ("Mine.", "Theirs.")


def test_an_answer_that_gave_way_is_confirmed_from_the_desk(editor, editor_client):
    make.judgement(assessed().tasks.first(), "new")
    tray = soup(editor_client.get("/admin/")).select_one(".desk a")
    assert tray.text == "1 answer to confirm or rewrite"
    row = soup(editor_client.get(tray["href"], follow=True)).find("a", string="Rewrite it")
    screen = Screen(editor_client, editor_client.get(row["href"], follow=True))

    screen.decide("publish", holds="on")

    assert (Answer.objects.shown().get().drafters, Answer.objects.shown().get().approved_by) == (
        [make.author()],
        editor,
    )


def test_only_an_editor_decides_and_a_contributor_keeps_to_their_own():
    def buttons(client, page):
        return [button["value"] for button in soup(client.get(page)).select(".decision button")]

    theirs, client = proposed(), make.signed_in(make.user("Contributor"))
    assert buttons(client, draft_url(theirs)) == []
    assert Screen(client, theirs).decide("save", summary="Mine.").status_code == 403
    screen = Screen(client, start_url(None)).fill(title="Cook", **A_TASK)
    assert screen.decide("publish").status_code == 403
    screen.decide("save")
    own = AssessmentDraft.objects.last()
    assert buttons(client, draft_url(own)) == ["save", "withdraw"]

    Screen(make.signed_in(make.user("Editor")), own).decide("send-back", note="More.")
    assert "1 assessment draft sent back to me" in words(client.get("/admin/"), ".desk")
    Screen(client, own).decide("save")
    assert AssessmentDraft.objects.waiting().count() == 2


def test_the_screen_takes_no_more_queries_for_more_evidence(editor_client):
    task = assessed().tasks.first()
    make.published(tasks=[task])

    def queries():
        with CaptureQueriesContext(connection) as captured:
            editor_client.get(start_url(task.occupation))
        return len(captured)

    queries()
    few = queries()
    for _ in range(3):
        make.published(tasks=[task, make.task(of=task.occupation)])
    assert queries() == few
