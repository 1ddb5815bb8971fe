import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from occupations.catalogue.entry_pages import save_codes
from occupations.models import Entry, Occupation, OccupationCode, OccupationSlug, Task
from tests import factories
from tests.occupations.releases import KITES, LAMPS, page_of

ADD = "/admin/occupations/occupation/add/"


def change(occupation):
    return reverse("admin:occupations_occupation_change", args=[occupation.pk])


def grouping(occupation):
    return reverse("admin:occupations_occupation_group", args=[occupation.pk])


def opened(client, url):
    """What a browser would post from the untouched form."""
    data = {}
    for field in BeautifulSoup(client.get(url).text, "html.parser").select("#content form [name]"):
        if field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field.get("type") == "submit" or (field.get("type") == "checkbox" and not field.has_attr("checked")):
            continue
        else:
            value = (
                field.text.strip() if field.name == "textarea" else field.get("value", "on" * field.has_attr("checked"))
            )
        data.setdefault(field["name"], []).append(value)
    return data


def save(client, url, changes):
    return client.post(url, {**opened(client, url), **changes}, follow=True)


def exact(code, row=0):
    return {f"codes-{row}-code": code, f"codes-{row}-fit": "exact"}


def test_an_editor_adds_an_occupation_with_its_tasks_codes_and_titles(db):
    client = factories.signed_in(factories.user("Editor"))
    tasks = {"tasks-TOTAL_FORMS": 2, "tasks-0-title": "Sewing", "tasks-0-description": "Joining the panels."}
    tasks |= {"tasks-1-title": "Flying", "tasks-1-description": "Trying it out.", "tasks-1-order": 0}

    save(client, ADD, {"title": "Kite maker", **tasks, **exact(KITES), "job_titles-0-title": "Kitewright"})

    occupation = Occupation.objects.assessed().get(slug="kite-maker")
    assert [(task.slug, task.order) for task in occupation.tasks.all()] == [("sewing", 1), ("flying", 2)]
    assert (occupation.onet_code.code, occupation.job_titles.get().title) == (KITES, "Kitewright")
    judge = f"{reverse('admin:evidence_judgement_add')}?task={occupation.tasks.first().pk}"
    assert judge in client.get(change(occupation)).text
    assert judge in client.get("/admin/occupations/task/").text


def test_wording_goes_live_and_keeps_a_history(editor_client, editor):
    task = factories.task("Sewing", of=factories.occupation("Kite maker"))

    save(editor_client, change(task.occupation), {"title": "Kitewright", "tasks-0-title": "Stitching"})

    assert "Stitching" in editor_client.get("/occupations/kite-maker/").text
    assert [(each.title, each.history_user) for each in task.history.all()] == [
        ("Stitching", editor.user),
        ("Sewing", None),
    ]
    history = editor_client.get(reverse("admin:occupations_occupation_history", args=[task.occupation_id])).text
    assert "Kite maker" in history


def test_nothing_is_deleted_and_a_task_is_retired_instead(editor_client):
    task = factories.task()
    for url in (f"occupation/{task.occupation_id}", f"task/{task.pk}"):
        assert editor_client.post(f"/admin/occupations/{url}/delete/", {"post": "yes"}).status_code == 403

    save(editor_client, change(task.occupation), {"tasks-0-DELETE": "on", "tasks-0-retired": "on"})

    assert Task.objects.get().retired


def test_a_task_never_moves(editor_client):
    task, other = factories.task(), factories.occupation()

    save(editor_client, f"/admin/occupations/task/{task.pk}/change/", {"occupation": other.pk, "title": "Renamed"})

    assert task.occupation.tasks.get().title == "Renamed"
    task.occupation = other
    with pytest.raises(ValidationError, match="stays with its occupation"):
        task.save()


def test_old_addresses_redirect_once_and_are_never_handed_on(editor_client, client):
    occupation = factories.occupation("Kite maker", slug="a")
    for slug in "bac":
        save(editor_client, change(occupation), {"slug": slug})

    for old in "ab":
        assert client.get(f"/occupations/{old}/", follow=True).redirect_chain == [("/occupations/c/", 301)]
    assert "once had, this address" in save(editor_client, ADD, {"title": "Other", "slug": "a"}).text


def test_awkward_titles_get_distinct_addresses(editor_client):
    for title in ("C++ developer", "C# developer", "软件工程师", "???"):
        save(editor_client, ADD, {"title": title})

    occupations = Occupation.objects.order_by("pk")
    assert [each.slug for each in occupations] == [
        "c-plus-plus-developer",
        "c-sharp-developer",
        "软件工程师",
        "untitled",
    ]
    assert {editor_client.get(each.get_absolute_url()).status_code for each in occupations} == {200}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (exact("Nov-11"), "looks like 15-1252.00"),
        ({**exact(KITES), "codes-0-edition": "30.3"}, "The year of the codes"),
        (
            {
                "codes-TOTAL_FORMS": 2,
                **exact(KITES),
                **exact(KITES, 1),
                "codes-1-scheme": "onet-soc",
                "codes-1-edition": "2019",
            },
            "twice",
        ),
        ({"job_titles-0-title": "Kitewright", "job_titles-1-title": "Kitewright"}, "duplicate|twice"),
        ({"tasks-0-title": "A", "tasks-0-description": "B", "tasks-0-order": 10**9}, "less than or equal to 999"),
    ],
)
def test_a_bad_row_is_refused(editor_client, changes, message):
    response = save(editor_client, ADD, {"title": "Kite maker", **changes})

    errors = " ".join(each.text for each in BeautifulSoup(response.text, "html.parser").select(".errorlist"))
    assert any(part in errors for part in message.split("|"))
    assert not Occupation.objects.exists()


def test_two_rows_may_swap_values(editor_client):
    occupation = factories.occupation()
    for title in "AB":
        occupation.job_titles.create(title=title)
    save(editor_client, change(occupation), {"job_titles-0-title": "B", "job_titles-1-title": "A"})
    assert [each.title for each in occupation.job_titles.all()] == ["B", "A"]


def test_an_exact_code_takes_over_the_catalogues_page(catalogue, editor_client, client):
    page_of(KITES).job_titles.create(title="Kite sewer")

    response = save(editor_client, ADD, {"title": "Kite maker", **exact(KITES), "job_titles-0-title": "Kite sewer"})

    assert "This replaces the catalogue’s “Kite Makers”" in response.text
    assert (page_of(KITES).slug, Occupation.objects.count()) == ("kite-maker", 4)
    assert page_of(KITES).job_titles.get().title == "Kite sewer"
    assert client.get("/occupations/kite-makers/", follow=True).redirect_chain == [("/occupations/kite-maker/", 301)]


@pytest.mark.parametrize("changes", [{"codes-0-fit": "nearest"}, {"codes-0-DELETE": "on"}, exact(LAMPS)])
def test_an_entry_that_is_given_up_gets_its_own_page_back(catalogue, editor_client, changes):
    save(editor_client, ADD, {"title": "Kite maker", **exact(KITES)})
    save(editor_client, change(page_of(KITES)), changes)
    assert (page_of(KITES).title, page_of(KITES).is_stand_in) == ("Kite Makers", True)


@pytest.mark.parametrize("work", ["task", "draft", "edition", "wording"])
def test_a_page_that_editors_have_worked_on_is_not_taken_over(catalogue, editor_client, work):
    page = page_of(KITES)
    if work == "task":
        factories.task(of=page, retired=True)
    elif work == "draft":
        factories.draft(occupations=[page])
    elif work == "edition":
        factories.published(occupations=[page]).record.occupations.set([page_of(LAMPS)])
    else:
        save(editor_client, change(page), {"summary": "Makes kites."})
    wanted = {"title": "Kite maker", **exact(KITES)}

    assert "first change the fit there to nearest" in save(editor_client, ADD, wanted).text
    assert page_of(KITES) == page

    save(editor_client, change(page), {"codes-0-fit": "nearest"})
    save(editor_client, ADD, wanted)
    assert page_of(KITES).title == "Kite maker"
    assert Occupation.objects.get(slug="kite-makers") == page


@settings(max_examples=15)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from([KITES, LAMPS]), st.sampled_from(["exact", "nearest"]))))
def test_every_entry_always_has_its_exact_page_and_no_address_is_lost(catalogue, steps):
    for first, code, fit in steps:
        addresses = set(OccupationSlug.objects.values_list("slug"))
        occupation = Occupation.objects.get_or_create(title=f"Ours {first}")[0]
        row = occupation.codes.filter(code=code).first() or OccupationCode(occupation=occupation, code=code)
        row.fit = fit
        try:
            row.full_clean()
        except ValidationError:
            assert page_of(code).title == f"Ours {not first}"
            continue
        save_codes([row])

        exact_fits = OccupationCode.objects.exact().values_list("code", "occupation")
        assert set(Entry.objects.values_list("code", "occupation")) == set(exact_fits)
        assert addresses <= set(OccupationSlug.objects.values_list("slug"))


def test_an_editor_starts_an_assessment_by_grouping_statements(catalogue):
    client, page = factories.signed_in(factories.user("Editor")), page_of(KITES)
    assert grouping(page) in client.get(change(page)).text
    making = {
        "tasks-0-title": "Making the kite",
        "tasks-0-description": "Cutting, tying.",
        "tasks-0-statements": [1, 2],
    }

    refused = save(client, grouping(page), {**making, "tasks-3-statements": [3]})
    assert "This field is required" in refused.text
    assert len(BeautifulSoup(refused.text, "html.parser").select(".matrix [checked]")) == 3
    assert "Select a valid choice" in save(client, grouping(page), {**making, "tasks-0-statements": [4]}).text

    assert "2 of 3 are in a task" in save(client, grouping(page), making).text
    save(client, grouping(page), {})
    save(client, change(page), {"tasks-0-title": "Building the kite"})
    task = Occupation.objects.assessed().get().tasks.get()
    assert (task.title, [each.id for each in task.statements.all()]) == ("Building the kite", [1, 2])


def test_a_stale_grouping_form_is_refused(catalogue, editor_client):
    task = factories.task(of=page_of(KITES))
    url = grouping(task.occupation)
    stale = opened(editor_client, url)
    save(editor_client, url, {"tasks-0-statements": [1]})

    assert "Somebody else saved" in editor_client.post(url, {**stale, "tasks-0-statements": [2]}).text
    assert task.statements.get().id == 1


def test_staff_may_look_but_not_group(catalogue):
    client = factories.signed_in(factories.user("Staff"))
    task = factories.task(of=page_of(KITES))
    assert client.get(change(task.occupation)).status_code == 200
    assert client.get(f"/admin/occupations/task/{task.pk}/change/").status_code == 200
    assert client.get(grouping(task.occupation)).status_code == 403


def test_the_list_keeps_assessed_occupations_first_and_apart(catalogue, editor_client, django_assert_max_num_queries):
    factories.task(of=page_of(LAMPS))

    def titles(**query):
        response = editor_client.get("/admin/occupations/occupation/", query)
        return [each.title for each in response.context["cl"].result_list]

    with django_assert_max_num_queries(8):
        assert titles()[:2] == ["Lamplighters", "Clock Tower Managers"]
    assert titles(assessed="yes", _facets="") == ["Lamplighters"]
    assert titles(assessed="no", q="51-9901") == ["Kite Makers", "Stunt Kite Makers"]


def test_an_empty_grouping_page_does_not_say_that_tasks_are_live(catalogue, editor_client):
    said = save(editor_client, grouping(factories.occupation()), {}).text
    assert "still unassessed" in said
    assert "The tasks are live" not in said


def test_a_retitled_task_cannot_repeat_a_siblings_title(editor_client):
    first = factories.task("Sweeping")
    second = factories.task("Mopping", of=first.occupation)
    own_form = reverse("admin:occupations_task_change", args=[second.pk])

    assert "already a task" in save(editor_client, own_form, {"title": "sweeping"}).text
    assert "already a task" in save(editor_client, change(first.occupation), {"tasks-1-title": "Sweeping."}).text
    save(editor_client, change(first.occupation), {"tasks-0-title": "Mopping", "tasks-1-title": "Sweeping"})
    assert [task.title for task in first.occupation.tasks.all()] == ["Mopping", "Sweeping"]
