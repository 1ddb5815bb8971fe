from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from evidence import acts
from evidence.models import Profile
from tests import factories as make
from tests.forms import Form
from volo.website.acts import publish_page
from volo.website.models import StandingPage

SETTINGS = "/admin/website/sitesettings/"


def published_page(title, text="Some words.", **fields):
    page = StandingPage(title=title, text=text, **fields)
    page.full_clean()
    page.save()
    publish_page(page=page, by=make.author())
    return page


def shown_profile(contributor, **fields):
    profile = Profile(contributor=contributor, **{"is_public": True, **fields})
    acts.save_profile(profile=profile, by=contributor)
    return profile


def picture(size=(300, 100), kind="PNG", mode="RGB", colour=0, **options):
    Image.new(mode, size, colour).save(content := BytesIO(), kind, **options)
    return content.getvalue()


def settings_form(client):
    return Form(client, client.get(SETTINGS, follow=True))


def save_settings(client, logo=None, **values):
    form = settings_form(client).fill(**values)
    if logo is not None:
        form.data["new_logo"] = [SimpleUploadedFile("logo.png", logo, "image/png")]
    return form.press()
