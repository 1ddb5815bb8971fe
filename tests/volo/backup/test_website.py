from django.core.management import call_command

from evidence import acts
from tests import factories as make
from tests.forms import words
from tests.volo.website.builders import picture, published_page, save_settings, shown_profile
from volo.website.acts import publish_page, take_down_page
from volo.website.identity import this_site


def test_a_restore_brings_back_the_site_but_no_profile_or_page_that_was_taken_down(transactional_db, client, tmp_path):
    manager = make.signed_in(make.user("Managing editor"))
    save_settings(manager, name="Work Watch", logo=picture())
    logo = client.get(this_site().logo.url).content
    funding, staff = published_page("Funding"), published_page("Staff")
    hidden, _ = (shown_profile(make.person(), slug=slug) for slug in ("hidden", "kept"))
    call_command("backup", tmp_path / "backup.zip")
    save_settings(manager, name="Another", remove_logo="on")
    for page in funding, staff:
        page.text = "Later words."
        page.save()
        publish_page(page=page, by=make.author())
    take_down_page(page=staff, by=make.author())
    hidden.is_public = False
    acts.save_profile(profile=hidden, by=hidden.contributor)

    for _ in range(2):
        call_command("restore", tmp_path / "backup.zip", "--replace")
        assert [client.get(f"/people/{slug}/").status_code for slug in ("hidden", "kept")] == [404, 200]
        assert [client.get(f"/about/{slug}/").status_code for slug in ("staff", "funding")] == [404, 200]

    assert words(client.get("/about/funding/"), "title") == "Funding · Work Watch"
    assert client.get(this_site().logo.url).content == logo
