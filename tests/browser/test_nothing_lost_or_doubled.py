"""Every form that writes, through reload, a double click and Back."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from evidence import acts
from evidence.acts.requests import asked
from evidence.models import (
    Act,
    Answer,
    ArchiveCopy,
    Change,
    Contributor,
    EmptySearch,
    Judgement,
    Move,
    Note,
    NoteVersion,
    OccupationRequest,
    Record,
    Report,
    SavedDraft,
    Source,
    SourceAlert,
    Stage,
    Token,
)
from evidence.records.snapshots import Snapshot
from occupations.models import BusinessFunction, Occupation, Task
from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.browser.test_editing import choose
from tests.evidence.admin.pages import RECORDS, form_url, judge_url, review_url
from tests.evidence.assessments.drafts import proposed
from tests.forms import Form

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")
SOURCES, NOTES = "/admin/evidence/source/", "/admin/evidence/note/"
PASSWORD = "a long password of mine"


@pytest.fixture
def page(new_context, live_server, editor):
    with admin_page(new_context, live_server, editor.user) as page:
        yield page


@dataclass
class Case:
    address: str
    typed: dict
    press: str
    # What grows by exactly one.
    count: Callable[[], int]
    # For a form whose values no browser keeps: how to fill it in, and get as far as its button.
    prepare: Callable | None = None


def history(kind):
    return Act.objects.filter(kind=kind).count


def logged(flag):
    return LogEntry.objects.filter(action_flag=flag).count


def record_cases():
    edited = make.published().record
    make.edit(edited, means="Later words.")
    restore = reverse("admin:evidence_record_restore", args=[edited.pk, edited.editions.get().pk])
    note = {"note": "Why."}
    return {
        "add": Case(f"{RECORDS}add/", {"headline": "Robots"}, "Save and preview", Record.objects.count),
        "submit": Case(form_url(make.draft()), {"means": "More."}, "Save and submit", history("submitted")),
        "publish": Case(review_url(make.submitted()), note, "Publish", history("published")),
        "decline": Case(review_url(make.submitted()), note, "Decline", history("declined")),
        "notice": Case(f"{RECORDS}{make.published().record_id}/notice/", note, "Put up a notice", Change.objects.count),
        "retract": Case(
            f"{RECORDS}{make.published().record_id}/retract/", note, "Retract the record", Change.objects.count
        ),
        "restore": Case(restore, {}, "Restore into the working copy", history("restored")),
        "delete": Case(f"{RECORDS}{make.draft().pk}/delete/", {}, "Yes, I’m sure", logged(3)),
    }


def occupation_cases():
    task, judged = {"tasks-0-title": "Packing", "tasks-0-description": "Filling boxes."}, make.task()
    make.judgement(judged)
    judgement = {"direction": "automating", "reason": "Because.", "would_change": "A study."}
    search = f"/admin/evidence/emptysearch/add/?task={judged.pk}"
    group = f"/admin/occupations/occupation/{make.occupation().pk}/group/"
    return {
        "add": Case(
            "/admin/occupations/occupation/add/", {"title": "Packer", **task}, "Save", Occupation.objects.count
        ),
        "group": Case(group, task, "Save the tasks", Task.objects.count),
        "judge": Case(judge_url(make.task()), judgement, "Publish the judgement", Judgement.objects.count),
        "reaffirm": Case(judge_url(judged), {}, "Reaffirm as it stands", Change.objects.count),
        "search": Case(search, {"searched_on": "2024-01-01", "note": "None."}, "Save", EmptySearch.objects.count),
    }


def source_cases():
    def upload(page):
        ris = b"TY  - JOUR\nTI  - An uploaded paper\nER  - \n"
        page.set_input_files("[type=file]", {"name": "a.ris", "mimeType": "text/plain", "buffer": ris})
        # Or `press_twice` would take this page's load for the next one's.
        with page.expect_event("load"):
            button(page, "Preview").click()

    merge = f"{SOURCES}{make.source().pk}/merge/{make.source().pk}/"
    cited = make.published().citations.get().source
    return {
        "add": Case(f"{SOURCES}add/", {"title": "A report"}, "Save", Source.objects.count),
        "merge": Case(merge, {"keep": "first"}, "Merge", lambda: -Source.objects.count()),
        "mark": Case(f"{SOURCES}{cited.pk}/retract/", {"note": "Why."}, "Mark the source retracted", history("notice")),
        "upload": Case(f"{SOURCES}import/", {}, "Import", Source.objects.count, upload),
    }


def other_cases():
    def tick_and_submit(page):
        page.locator(f"[name=_selected_action][value='{waiting.pk}']").check()
        page.locator("[name=action]").select_option("submit")

    def type_passwords(page):
        for name, value in {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}.items():
            page.locator(f"[name={name}]").fill(value)

    waiting, edition = make.draft(), make.published()
    close = f"/admin/evidence/report/{acts.receive_report(edition=edition, text='Wrong.', sender='x').pk}/change/"
    token = {"label": "A script", "contributor": str(make.author().pk)}
    stage = f"/admin/evidence/stage/{make.stage().pk}/change/"
    return {
        "token": Case("/admin/evidence/token/add/", token, "Save", Token.objects.count),
        "user": Case("/admin/accounts/user/add/", {}, "Save", User.objects.count, type_passwords),
        "contributor": Case(
            "/admin/evidence/contributor/add/",
            {"name": "Kim", "kind": "model"},
            "Save",
            Contributor.objects.filter(kind="model").count,
        ),
        "stage": Case(stage, {"definition": "New words."}, "Save", Stage.history.count),
        "bulk": Case(RECORDS, {}, "Go", history("submitted"), tick_and_submit),
        "close": Case(close, {"outcome": "Corrected."}, "Save", logged(2)),
        "report": Case(
            f"{edition.get_absolute_url()}report/", {"text": "No."}, "Send the report", Report.objects.count
        ),
    }


def prose_cases():
    def choose_jobs(page):
        for field, job in {"occupation": "Packer", "to": "Loader"}.items():
            choose(page, field, make.occupation(job).title)

    edition = make.published()
    live, changed = (make.note(question, cites=[edition]).note for question in ("Why?", "When?"))
    changed.answer = "Later."
    acts.save_note(note=changed, sections=[(changed.sections.get(), [edition.record])], by=make.author())
    function = BusinessFunction.objects.create(title="Legal", slug="legal")
    function.occupations.add(make.occupation())
    assessment = f"/admin/evidence/assessmentdraft/{proposed().pk}/change/"
    other = Snapshot.of(make.published("Other words"))
    offer = acts.offer_correction(record=edition.record, snapshot=other, public_note="Why.", by=make.author())
    why = {"public_note": "Why."}
    update, move = {"kind": "update", **why}, {"cost": "A year.", "to_try": "Ask."}
    return {
        "add": Case(f"{NOTES}add/", {"question": "How?"}, "Save", Note.objects.count),
        "version": Case(f"{NOTES}{changed.pk}/publish/", update, "Publish", NoteVersion.objects.count),
        "retract": Case(f"{NOTES}{live.pk}/retract/", why, "Retract the note", Change.objects.count),
        "assessment": Case(assessment, {"title": "Hygienist"}, "Publish", Answer.objects.count),
        "accept": Case(f"/admin/evidence/correction/{offer.pk}/change/", {}, "Accept", SavedDraft.objects.count),
        "move": Case("/admin/evidence/move/add/", move, "Save", Move.objects.count, choose_jobs),
        "function": Case(
            f"/admin/occupations/businessfunction/{function.pk}/change/", {"summary": "Law."}, "Save", logged(2)
        ),
    }


def decision_cases():
    def alert():
        source = make.published().citations.get().source
        copy = f"https://web.archive.org/web/20240503101500/{source.url}"
        acts.note_failed_link(source=source, url=source.url, cause="it answered with the status 404", gone=True)
        acts.offer_archive_copy(source=source, url=source.url, link=copy, captured_on=date(2024, 5, 3))
        return f"/admin/evidence/sourcealert/{SourceAlert.objects.get(source=source).pk}/change/"

    def requests():
        return sum(OccupationRequest.objects.values_list("count", flat=True))

    asked.clear()
    twin = Contributor.objects.create(name="Kim", kind="person")
    link = reverse("admin:evidence_contributor_link", args=[twin.pk, make.person("Editor").pk])
    return {
        "accept": Case(alert(), {}, "Accept the copy", ArchiveCopy.objects.count),
        "dismiss": Case(alert(), {"note": "Why."}, "Dismiss", SourceAlert.objects.exclude(decided_at=None).count),
        "link": Case(link, {}, "Link them", Contributor.objects.exclude(same_as=None).count),
        "request": Case(make.occupation().get_absolute_url(), {}, "Ask us to assess this job", requests),
    }


def fill(page, typed):
    for name, value in typed.items():
        field = page.locator(f"[name={name}]")
        if field.first.get_attribute("type") == "radio":
            page.locator(f"[name={name}][value={value}]").check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)


def settle(page):
    """A form that comes back is drawn twice."""
    page.wait_for_function(
        "() => document.readyState === 'complete' && !document.querySelector('#content > form [name=_resume]')"
    )
    page.wait_for_load_state()


def holds(page, name):
    return page.evaluate("name => new FormData(document.getElementsByName(name)[0].form).get(name)", name)


def press_twice(page, name):
    """Both clicks reach the server, as they do where scripts are off, and the browser drops the first answer."""

    def send_first(route):
        if route.request.method == "POST":
            route.fetch(max_redirects=0)
        route.continue_()

    page.route(page.url.partition("?")[0].rstrip("/") + "*/**", send_first, times=1)
    # Not `expect_navigation`, which the form's own `replaceState` would satisfy.
    with page.expect_event("load"):
        button(page, name).first.dblclick()
    page.unroute_all()


@pytest.mark.parametrize(
    "cases", [record_cases, occupation_cases, source_cases, other_cases, prose_cases, decision_cases]
)
def test_each_form_keeps_its_text_and_acts_once(page, cases):
    for name, case in cases().items():
        page.goto(case.address)
        fill(page, case.typed)
        if case.address.startswith("/admin/"):
            page.reload(wait_until="commit")
            settle(page)
        assert {field: holds(page, field) for field in case.typed} == case.typed, name
        if case.prepare:
            case.prepare(page)
        once = case.count() + 1

        press_twice(page, case.press)
        assert page.locator(".errornote, .errorlist, .messagelist .error").count() == 0, name
        assert (page.reload().status, case.count()) == (200, once), name

        back = page.go_back(wait_until="commit")
        settle(page)
        assert back is None or back.ok, name
        if name in ("add", "submit", "notice", "reaffirm", "report") and button(page, case.press).count():
            with page.expect_event("load"):
                button(page, case.press).first.click()
        assert case.count() == once, name


def test_a_double_click_still_shows_a_new_tokens_secret(page):
    model = make.author()
    page.goto("/admin/evidence/token/add/")
    fill(page, {"label": "A script", "contributor": str(model.pk)})
    button(page, "Save").dblclick()
    expect(page.locator("#secret")).not_to_be_empty()
    page.reload()
    expect(page.locator("#content")).to_contain_text("Its secret was shown once")
    assert Token.objects.count() == 1


def test_back_moves_no_value_to_another_row_and_undoes_nobodys_save(page):
    record = make.draft(tier="secondary")
    page.goto(form_url(record))
    page.locator("#citations-group .add-row a").click()
    fill(page, {"citations-1-new_url": "https://example.org/new", "citations-1-new_title": "New"})
    fill(page, {"citations-1-tier": "primary", "citations-1-read": "Page 2"})
    button(page, "Save and preview").click()
    expect(page.get_by_role("link", name="Back to the form")).to_be_visible()
    Form(make.signed_in(make.user()), form_url(record)).fill(means="Theirs.").press()

    page.go_back(wait_until="commit")
    expect(page.locator(".messagelist")).to_contain_text("Somebody else saved this after you did")
    page.locator("details:has(#id_region) > summary").click()
    fill(page, {"region": "Wales"})
    button(page, "Save").click()

    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    assert list(record.citations.values_list("tier", "read")) == [("primary", "Page 2"), ("secondary", "All of it")]
    assert Record.objects.values_list("means", "region").get() == ("Theirs.", "Wales")


def test_unsaved_rows_come_back_from_a_preview_and_meet_another_save(page):
    record = make.draft()
    page.goto(form_url(record))
    page.locator("#measures-group .add-row a").click()
    fill(page, {"headline": "Unsaved", "measures-0-value": "41%", "measures-0-of": "it", "measures-0-where": "p. 3"})
    page.get_by_role("link", name="Preview").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Unsaved")
    Form(make.signed_in(make.user()), form_url(record)).fill(means="Theirs.").press()

    page.go_back(wait_until="commit")
    expect(page.locator("#content")).to_contain_text("Somebody else saved this while")
    button(page, "Save").click()

    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    assert Record.objects.values_list("headline", "means", "measures__value").get() == ("Unsaved", "Theirs.", "41%")


def test_a_long_headline_stays_clear_and_the_review_frames_links_work(page):
    edition = make.submitted("A long headline " * 18, occupations=[make.occupation("Packer")])
    page.goto(form_url(edition.record))
    headline, tools = page.locator("#content > h2").bounding_box(), page.locator(".object-tools").bounding_box()
    assert headline["y"] + headline["height"] <= tools["y"]

    page.goto(review_url(edition))
    with page.expect_popup() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Packer").first.click()
    expect(opened.value.get_by_role("heading", level=1)).to_contain_text("Packer")
    # The fixture fails on anything that the security policy blocks.
    assert page.goto(f"/admin/evidence/stage/{edition.stage_id}/history/").ok
