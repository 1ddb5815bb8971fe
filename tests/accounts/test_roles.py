"""Every admin URL and action against every role. A URL or action that is missing from these tables fails the test."""

import re

import pytest
from django.contrib import admin
from django.urls import URLResolver, reverse
from django.utils import timezone

from evidence import acts
from evidence.models import Edition, Lead, Move, Note, Profile, Token, Watch
from evidence.records.snapshots import Snapshot
from occupations.models import BusinessFunction
from tests import factories as make
from tests.contents import built_once
from tests.evidence.admin.pages import form_url, review_url
from tests.evidence.assessments.drafts import proposed
from tests.forms import Form
from volo.search.models import SynonymList
from volo.website.models import SiteSettings, StandingPage

pytestmark = pytest.mark.django_db

ROLES = [None, "Staff", "Contributor", "Editor", "Managing editor"]
ANY_ACCOUNT, STAFF, CONTRIBUTOR, EDITOR, MANAGER, NOBODY = range(6)

# The lowest role that may view, add, change and delete.
MODELS = {
    "accounts_user": (MANAGER, MANAGER, MANAGER, NOBODY),
    "evidence_answer": (STAFF, NOBODY, NOBODY, NOBODY),
    "evidence_assessmentdraft": (STAFF, CONTRIBUTOR, EDITOR, NOBODY),
    "evidence_contributor": (STAFF, EDITOR, MANAGER, NOBODY),
    "evidence_copy": (STAFF, NOBODY, NOBODY, EDITOR),
    "evidence_correction": (STAFF, NOBODY, EDITOR, NOBODY),
    "evidence_emptysearch": (STAFF, EDITOR, NOBODY, NOBODY),
    "evidence_judgement": (STAFF, EDITOR, NOBODY, NOBODY),
    "evidence_lead": (CONTRIBUTOR, CONTRIBUTOR, NOBODY, NOBODY),
    "evidence_move": (STAFF, EDITOR, EDITOR, NOBODY),
    "evidence_note": (STAFF, CONTRIBUTOR, CONTRIBUTOR, EDITOR),
    "evidence_profile": (EDITOR, EDITOR, MANAGER, NOBODY),  # An editor may change their own.
    "evidence_record": (STAFF, CONTRIBUTOR, CONTRIBUTOR, EDITOR),
    "evidence_report": (STAFF, NOBODY, EDITOR, NOBODY),
    "evidence_signoff": (STAFF, NOBODY, NOBODY, NOBODY),
    "evidence_source": (STAFF, CONTRIBUTOR, CONTRIBUTOR, EDITOR),
    "evidence_sourcealert": (STAFF, NOBODY, EDITOR, NOBODY),
    "evidence_stage": (STAFF, MANAGER, MANAGER, NOBODY),
    "evidence_tasktojudge": (STAFF, NOBODY, NOBODY, NOBODY),
    "evidence_technology": (STAFF, MANAGER, MANAGER, NOBODY),
    "evidence_token": (MANAGER, MANAGER, MANAGER, NOBODY),
    "evidence_watch": (EDITOR, EDITOR, EDITOR, EDITOR),
    "occupations_businessfunction": (STAFF, EDITOR, EDITOR, NOBODY),
    "occupations_occupation": (STAFF, EDITOR, EDITOR, NOBODY),
    "occupations_task": (STAFF, EDITOR, EDITOR, NOBODY),
    "search_synonymlist": (STAFF, NOBODY, EDITOR, NOBODY),
    "website_sitesettings": (MANAGER, NOBODY, MANAGER, NOBODY),
    "website_standingpage": (STAFF, EDITOR, EDITOR, EDITOR),
}
# The lowest role that may open, and post to, each of the other pages. None: it does not take that method.
PAGES = {
    "auth_user_password_change": (MANAGER, MANAGER),
    "evidence_assessmentdraft_next": (STAFF, None),
    "evidence_assessmentdraft_preview": (STAFF, STAFF),
    "evidence_contributor_link": (MANAGER, MANAGER),
    "evidence_copy_document": (STAFF, CONTRIBUTOR),
    "evidence_copy_download": (STAFF, None),
    "evidence_judgement_reaffirm": (None, EDITOR),
    "evidence_lead_decide": (None, EDITOR),
    "evidence_lead_import": (CONTRIBUTOR, CONTRIBUTOR),
    "evidence_lead_write_up": (None, CONTRIBUTOR),
    "evidence_note_preview": (STAFF, None),
    "evidence_note_publish": (STAFF, EDITOR),
    "evidence_note_retract": (EDITOR, EDITOR),
    "evidence_record_draft": (STAFF, CONTRIBUTOR),
    "evidence_record_export": (STAFF, None),
    "evidence_record_from_document": (CONTRIBUTOR, CONTRIBUTOR),
    "evidence_record_import": (CONTRIBUTOR, CONTRIBUTOR),
    "evidence_record_notice": (EDITOR, EDITOR),
    "evidence_record_passage": (EDITOR, EDITOR),
    "evidence_record_preview": (STAFF, None),
    "evidence_record_restore": (CONTRIBUTOR, CONTRIBUTOR),
    "evidence_record_retract": (EDITOR, EDITOR),
    "evidence_record_review": (STAFF, None),  # Its buttons are tested below.
    "evidence_record_tasks": (STAFF, None),
    "evidence_signoff_queue": (EDITOR, EDITOR),
    "evidence_source_beside_document": (STAFF, CONTRIBUTOR),
    "evidence_source_copies": (EDITOR, EDITOR),
    "evidence_source_import": (CONTRIBUTOR, CONTRIBUTOR),
    "evidence_source_lookup": (CONTRIBUTOR, None),
    "evidence_source_merge": (EDITOR, EDITOR),
    "evidence_source_reinstate": (EDITOR, EDITOR),
    "evidence_source_retract": (EDITOR, EDITOR),
    "evidence_watch_read": (None, EDITOR),
    "evidence_watch_readall": (None, EDITOR),
    "occupations_occupation_group": (EDITOR, EDITOR),
    "website_standingpage_preview": (STAFF, None),
    "website_standingpage_publish": (STAFF, EDITOR),
    "website_standingpage_take_down": (EDITOR, EDITOR),
}
# These show an account only itself, or only what its permissions on a model allow.
PERSONAL = {"index", "app_list", "login", "logout", "authenticator", "password_change", "password_change_done"}
# Each has its own right, which tests/volo/desk/test_tray_queues.py tries.
PERSONAL |= {"tray"}
PLUMBING = {"autocomplete", "jsi18n", "view_on_site"}
ACTIONS = {
    "accounts_user": {"remove_authenticator": MANAGER, "unlock": MANAGER},
    "evidence_contributor": {"link": MANAGER},
    "evidence_note": {"delete_selected": EDITOR},
    "evidence_record": {"submit": CONTRIBUTOR, "publish": EDITOR, "delete_selected": EDITOR},
    "evidence_signoff": {"withdraw": EDITOR},
    "evidence_source": {"merge": EDITOR, "delete_selected": EDITOR},
    "evidence_sourcealert": {"accept_copies": EDITOR},
    "evidence_token": {"revoke": MANAGER},
}


@pytest.fixture(params=range(len(ROLES)), ids=[role or "No role" for role in ROLES])
def rank(request):
    return request.param


@pytest.fixture
def account(rank):
    user = make.user(ROLES[rank] or "Staff")
    if rank == ANY_ACCOUNT:
        user.groups.clear()
    return user


@pytest.fixture
@built_once
def examples(db):
    """One row of each model, and the edition for URLs that name one."""
    task, now = make.task(), timezone.now()
    edition = make.published(tasks=[task], by=make.person())
    move = Move(occupation=task.occupation, to=make.occupation(), cost="A year.", to_try="Ask.")
    acts.save_move(move=move, by=make.author())
    return edition, {
        "accounts_user": make.user("Staff"),
        "evidence_answer": acts.write_answer(occupation=task.occupation, text="Little.", by=make.author()),
        "evidence_assessmentdraft": proposed(),
        "evidence_contributor": make.author(),
        "evidence_copy": make.copy(make.source(), "Its text.", origin="pasted"),
        "evidence_correction": acts.offer_correction(
            record=edition.record, snapshot=Snapshot.of(edition), public_note="Why.", by=make.author()
        ),
        "evidence_emptysearch": acts.note_empty_search(task=task, searched_on="2024-01-01", by=make.author()),
        "evidence_judgement": make.judgement(task),
        "evidence_lead": Lead.objects.create(title="Robots arrive"),
        "evidence_watch": Watch.objects.create(kind="arxiv", query="robots", name="Robots"),
        "evidence_move": move,
        "evidence_note": Note.objects.create(question="Why?", slug="why"),
        "occupations_businessfunction": BusinessFunction.objects.create(title="Legal", slug="legal"),
        "evidence_profile": Profile.objects.create(contributor=make.author(), slug="model"),
        "evidence_record": make.draft(),
        "evidence_report": acts.receive_report(edition=edition, text="Wrong.", sender="a reader"),
        "evidence_signoff": acts.sign_off(edition, by=make.person()),
        "evidence_source": make.source(),
        "evidence_sourcealert": make.source().alerts.create(kind="dead", subject="A link", seen_at=now, raised_at=now),
        "evidence_stage": edition.stage,
        "evidence_tasktojudge": task,
        "evidence_technology": edition.technology,
        "evidence_token": Token.objects.create(contributor=make.author(), label="A script", digest="0"),
        "occupations_occupation": task.occupation,
        "occupations_task": task,
        "search_synonymlist": SynonymList.objects.create(pk=1),
        "website_sitesettings": SiteSettings.objects.create(pk=1),
        "website_standingpage": StandingPage.objects.create(title="Jobs", slug="jobs"),
    }


def named_patterns(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from named_patterns(pattern.url_patterns)
        elif pattern.name and pattern.name not in PERSONAL | PLUMBING:
            yield pattern


def lowest_roles(name):
    if name in PAGES:
        return PAGES[name]
    model, page = re.fullmatch(r"([a-z]+_[a-z]+)_(\w+)", name).groups()
    view, add, change, delete = MODELS[model]
    return {
        "changelist": (view, None),
        "history": (view, None),
        "simple_history": (view, NOBODY),
        "add": (add, add),
        "change": (view, change),
        "delete": (delete, delete),
    }[page]


def address(pattern, edition, rows):
    parameters = len(pattern.pattern.regex.groupindex) or pattern.pattern.regex.groups
    row = rows.get("_".join(pattern.name.split("_")[:2]), rows["accounts_user"])
    if "edition_pk" in str(pattern.pattern):
        arguments = [edition.record_id, edition.pk]
    elif "draft_pk" in str(pattern.pattern):
        arguments = [row.pk, row.acts.first().draft.pk]
    elif "source_pk" in str(pattern.pattern):
        arguments = [row.source_id]
    elif "other_pk" in str(pattern.pattern):
        arguments = [row.pk, type(row).objects.exclude(pk=row.pk).first().pk]
    else:
        arguments = [row.pk, row.history.first().pk if parameters == 2 else None][:parameters]
    return reverse(f"admin:{pattern.name}", args=arguments)


def test_every_url(examples, rank, account, client):
    signed_in, wrong = make.signed_in(account), []
    for pattern in named_patterns(admin.site.get_urls()):
        url = address(pattern, *examples)
        if rank == ANY_ACCOUNT:
            assert client.get(url).url.startswith("/admin/login/")
        for request, lowest in zip((signed_in.get, signed_in.post), lowest_roles(pattern.name), strict=True):
            if lowest is not None:
                status = request(url).status_code
                if status not in ((200, 302) if rank >= lowest else (403,)):
                    wrong.append((request.__name__, url, status))
    assert wrong == []


def test_every_list_action(rank, account, rf):
    request = rf.get("/admin/")
    request.user = account
    for model, model_admin in admin.site._registry.items():
        actions = ACTIONS.get(f"{model._meta.app_label}_{model._meta.model_name}", {})
        assert set(model_admin.get_actions(request)) == {name for name, lowest in actions.items() if rank >= lowest}


@pytest.mark.parametrize(
    ("decision", "tier"), [("cosign", "secondary"), ("publish", "primary"), ("send-back", "primary")]
)
def test_every_review_decision(rank, account, decision, tier):
    edition = make.submitted(tier=tier)
    response = make.signed_in(account).post(review_url(edition), {"decision": decision, "note": "Why."})
    untouched = Edition.objects.pending().filter(cosigned_by=None).exists()
    assert (response.status_code, untouched) == ((302, False) if rank >= EDITOR else (403, True))


def test_submitting_from_the_form(rank, account, editor_client):
    form = Form(editor_client, form_url(make.draft()))
    # Otherwise it would be turned away as another account's form, whatever the role.
    form.client, form["_drawn_for"] = make.signed_in(account), ""
    form.press("_submit")
    assert Edition.objects.exists() == (rank >= CONTRIBUTOR)


def test_autocomplete_and_the_desk_show_drafts_only_to_staff(rank, account):
    make.submitted("Unpublished")
    client = make.signed_in(account)
    found = client.get("/admin/autocomplete/?app_label=evidence&model_name=record&field_name=follows")
    assert ("Unpublished" in found.text) == ("ready to publish" in client.get("/admin/").text) == (rank >= STAFF)
