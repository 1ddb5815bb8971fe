import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core import mail
from django.db import OperationalError
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice
from PIL import ExifTags, Image, PngImagePlugin

from common import http
from common.imports.files import MEGABYTE
from tests import factories as make
from tests.forms import select, words
from tests.volo.website.builders import picture, save_settings, settings_form
from volo.mcp.server import build
from volo.settings import CONTACT_EMAIL
from volo.website.identity import contact_email, this_site
from volo.website.models import SiteSettings

pytestmark = pytest.mark.django_db


@pytest.fixture
def manager():
    return make.signed_in(make.user("Managing editor"))


def test_everything_that_names_the_site_follows_the_form(manager, client, settings, outside):
    make.published(slug="ovens")
    settings.MAIL_CONFIGURED, settings.CONTACT_EMAIL = True, CONTACT_EMAIL
    assert words(client.get("/"), ".wordmark") == "VOLO"

    save_settings(manager, name="Work\nWatch", tagline="Tasks & <machines>", contact="desk@watch.example")

    for address in (
        *("/", "/records/ovens/", "/nowhere/", "/data/", "/records.atom", "/overview/stages.svg", "/api/v1/docs/"),
        *("/records/ovens/editions/1/citation.bib", "/records/ovens/editions/1/citation.ris", "/api/v1/schema/"),
        *("/admin/login/", "/admin/password-reset/"),
    ):
        text = client.get(address).getvalue().decode()
        assert ("Work Watch" in text, "VOLO" in text, "<machines>" in text) == (True, False, False), address
    home = client.get("/")
    assert words(home, "title") == "Tasks & <machines> · Work Watch"
    assert select(home, "footer a[href='mailto:desk@watch.example']")
    assert words(manager.get("/admin/"), "title, #site-name") == "The desk | Work Watch Work Watch"
    package = json.loads(ZipFile(BytesIO(client.get("/data/register.zip").getvalue())).read("datapackage.json"))
    assert package["title"] == "Work Watch: Tasks & <machines>"
    assert build().title == "Work Watch"

    account = make.user(email="ada@watch.example")
    assert "issuer=Work%20Watch" in TOTPDevice(user=account).config_url
    client.post("/admin/password-reset/", {"email": account.email})
    assert mail.outbox[0].subject == "Password reset on Work Watch"
    outside.pages["/story"] = (200,)
    http.Client(outside.url).get(f"{outside.url}/story")
    assert outside.headers[-1]["User-Agent"] == "VOLO (mailto:desk@watch.example)"


def test_a_variable_wins_and_the_form_says_so(manager, client, settings):
    save_settings(manager, name="Saved", contact="saved@watch.example")
    settings.SITE_NAME, settings.SITE_CONTACT = "Fixed", "fixed@watch.example"

    form = settings_form(manager)
    assert not {"name", "contact"} & form.data.keys()
    assert "Fixed The server sets this with VOLO_SITE_NAME" in words(form.response)
    form.fill(name="Forced", tagline="New").press()
    assert words(client.get("/"), ".wordmark") == "Fixed New"

    settings.SITE_NAME = settings.SITE_CONTACT = ""
    assert (this_site().name, this_site().contact) == ("Saved", "saved@watch.example")


def test_outside_services_get_only_an_address_that_was_given(settings):
    for contact, sender, email in [
        ("desk@volo.example", "robot@volo.example", "desk@volo.example"),
        ("mailto:desk@volo.example", "", "desk@volo.example"),
        ("https://social.example/@volo.example", "VOLO <robot@volo.example>", "robot@volo.example"),
        ("", "", ""),
    ]:
        settings.SITE_CONTACT, settings.MAIL_FROM_GIVEN = contact, sender
        assert contact_email() == email


def test_it_takes_no_query_once_known_even_after_a_publication(django_assert_num_queries):
    make.published()
    with django_assert_num_queries(0):
        this_site()


def test_error_pages_keep_the_name_while_the_database_is_away(manager, monkeypatch):
    save_settings(manager, name="Work Watch")

    def away(*subject):
        raise OperationalError

    monkeypatch.setattr("common.db.freshness.current_token", away)
    for address, status in ("/method/", 503), ("/nowhere/", 404):
        response = Client(raise_request_exception=False).get(address)
        assert (response.status_code, words(response, ".wordmark")) == (status, "Work Watch")


def test_only_a_logos_pixels_are_kept_until_it_is_removed(manager, client):
    note = PngImagePlugin.PngInfo()
    note.add_text("Comment", "<script>alert(1)</script>")
    save_settings(manager, logo=picture((1200, 600), pnginfo=note) + b"<script>alert(2)</script>")
    save_settings(manager, tagline="The logo stays")

    address = select(client.get("/"), ".wordmark img")[0].attrs["src"]
    served = client.get(address)
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert (Image.open(BytesIO(served.content)).size, b"script" in served.content) == ((320, 160), False)

    save_settings(manager, logo=picture((90, 90), "JPEG", "CMYK", (200, 0, 0, 0)))
    assert select(client.get("/"), "[rel=icon]")[0].attrs["href"] == this_site().logo.url != address
    save_settings(manager, remove_logo="on")
    assert not select(client.get("/"), ".wordmark img")
    assert client.get(address).status_code == 404


def test_a_photograph_from_a_phone_is_taken_and_turned_upright(manager):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    save_settings(manager, logo=picture((5712, 4284), "JPEG", "L", exif=exif) + bytes(5 * MEGABYTE))

    assert this_site().logo[1:] == (120, 160)


def test_a_transparent_margin_is_cut_off(manager):
    canvas = Image.new("RGBA", (1600, 900))
    canvas.paste("navy", (650, 300, 950, 600))
    canvas.save(png := BytesIO(), "PNG")
    save_settings(manager, logo=png.getvalue())

    assert this_site().logo[1:] == (160, 160)


def test_a_refused_form_saves_nothing_and_says_why(manager):
    for logo, values, why in [
        (b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>', {}, "export it as a PNG"),
        (picture()[:60], {}, "not a whole PNG"),
        (picture(kind="TIFF"), {}, "not a whole PNG"),
        (picture((4001, 4000), mode="1"), {}, "more than 16 million pixels"),
        (picture(mode="RGBA"), {}, "would not show"),
        (picture(colour="white"), {}, "would not show"),
        (picture(), {"name": " "}, "Choose the picture again"),
    ]:
        response = save_settings(manager, logo=logo, tagline="Typed", **values)
        assert why in words(response, ".errorlist")
        assert select(response, "[name=tagline]")[0].attrs["value"] == "Typed"
    assert list(SiteSettings.objects.values_list("tagline", "logo_digest")) == [("", "")]
