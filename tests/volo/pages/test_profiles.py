import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evidence import acts
from evidence.models import Contributor, Profile
from tests import factories as make
from tests.forms import Form, select, words
from tests.volo.website.builders import shown_profile

pytestmark = pytest.mark.django_db

LIST = "/admin/evidence/profile/"


def linked(response):
    return {link.attrs["href"] for link in select(response, "main a[href^='/people/']")}


def work(client, query=""):
    return [
        " ".join(each.text().split()) for each in select(client.get(f"/people/ada/{query}"), "#work h3, #work .note")
    ]


def test_an_editor_opts_in_and_out_and_their_bylines_follow(client):
    ada, other = make.person("Editor", first_name="Ada"), make.person("Editor")
    desk, task = make.signed_in(ada.user), make.task(of=make.occupation("Baker"))
    make.judgement(task, cites=[make.published(slug="ovens", tasks=[task], by=ada)], by=ada)
    pages = ("/records/ovens/", "/occupations/baker/", "/changes/")

    assert "Select a valid choice" in words(Form(desk, f"{LIST}add/").fill(contributor=other.pk).press())
    Form(desk, f"{LIST}add/").fill(role="Editor", biography="<b>Bakes</b>", interests="Owns an oven.").press()
    address = f"{LIST}{Profile.objects.get().pk}/change/"
    assert client.get("/people/ada/").status_code == 404
    assert not any(linked(client.get(each)) for each in pages)
    assert make.signed_in(other.user).post(address).status_code == 403

    Form(desk, address).fill(is_public="on").press()
    assert words(client.get("/people/ada/"), "#biography, #interests p") == "<b>Bakes</b> Owns an oven."
    assert [linked(client.get(each)) for each in pages] == [{"/people/ada/"}] * 3
    assert "/people/ada/" in client.get("/sitemap-people.xml").text

    Form(desk, address).fill(slug="ada-l").press()
    assert client.get("/people/ada/")["Location"] == "/people/ada-l/"
    assert shown_profile(make.person(first_name="Ada"), is_public=False).slug == "ada-2"

    Form(desk, address).fill(is_public=[]).press()
    assert [client.get(f"/people/{slug}/").status_code for slug in ("ada", "ada-l")] == [404, 404]
    assert not any(linked(client.get(each)) for each in pages)
    assert "/people/" not in client.get("/sitemap-people.xml").text
    assert "Ada" in words(Form(desk, address).fill(is_public="on").press(), "#result_list")
    assert client.get("/people/ada-l/").status_code == 200


def test_it_lists_only_published_work_a_page_at_a_time(client, monkeypatch):
    ada, task = make.person(first_name="Ada"), make.task(of=make.occupation("Baker"))
    shown_profile(ada)
    make.published("Hers", by=ada)
    theirs = make.published("Theirs", tasks=[task])
    make.judgement(task, by=ada)
    acts.sign_off(theirs, by=ada)
    acts.sign_off(task.occupation, by=ada)
    acts.retract(record=make.published("Retracted", by=ada).record, by=ada, note="Wrong.")
    make.submitted("Pending", by=ada)
    acts.submit(
        record=make.edit(make.published("Being edited").record, by=ada, means="More."),
        by=ada,
        kind="update",
        note="More.",
    )

    assert work(client) == ["Theirs", "Reviewed", "Hers", "Wrote · Interpreted · Verified a source"]
    assert work(client, "?work=occupations") == ["Baker", "Judged tasks · Reviewed"]
    assert work(client, "?work=notes") == []
    assert client.get("/people/ada/?work=drafts").status_code == 400

    with CaptureQueriesContext(connection) as for_two:
        work(client)
    count = len(for_two)
    monkeypatch.setattr("volo.pages.people.PAGE_SIZE", 1)
    with CaptureQueriesContext(connection) as for_one:
        assert work(client, "?page=2")[0] == "Hers"
    assert len(for_one) == count

    make.judgement(task, "augmented")
    assert work(client, "?work=occupations") == ["Baker", "Judged tasks"]


@pytest.mark.parametrize("has_own", [False, True])
def test_two_linked_entries_have_one_profile_with_the_work_of_both(client, has_own):
    ada, twin = make.person(first_name="Ada"), Contributor.objects.create(name="A. L.", kind="person")
    make.published("Early", slug="early", by=twin)
    shown_profile(twin, slug="al")
    address = shown_profile(ada).get_absolute_url() if has_own else "/people/al/"

    acts.link_contributors(twin=twin, person=ada, by=ada)

    assert linked(client.get("/records/early/")) == {address}
    assert words(client.get("/people/al/", follow=True), "h1, #work h3") == "Ada Early"
    assert Profile.objects.filter(is_public=True).count() == 1
