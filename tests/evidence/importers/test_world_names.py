"""Countries by the names that people use, and headlines in scripts that have vowel signs."""

from functools import partial
from urllib.parse import quote

import pytest
from django.core.management import CommandError

from evidence.models import Record
from tests import factories
from tests.evidence.admin.pages import form_url
from tests.files import run_import
from tests.forms import Form


@pytest.fixture
def run(vocabulary, editor, tmp_path):
    return partial(run_import, "import_records", tmp_path / "records.csv")


def test_a_country_is_known_by_its_former_official_and_everyday_names(run):
    codes = {
        **{"Kosovo": "XK", "XK": "XK", "Turkey": "TR", "Turkiye": "TR", "Czech Republic": "CZ", "Ivory Coast": "CI"},
        **{"Cote d'Ivoire": "CI", "UAE": "AE", "U.S.A.": "US", "the Netherlands": "NL", "Russian Federation": "RU"},
        **{"St. Lucia": "LC", "Trinidad & Tobago": "TT", "NA": "NA", "Korea, Rep.": "KR"},
    }

    run("headline\tcountries\n" + "".join(f"Case {at}\t{name}\n" for at, name in enumerate(codes)))

    assert [each.countries for each in Record.objects.order_by("pk")] == [(code,) for code in codes.values()]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("Siberia", "Write its two-letter"), ("EU", "Write its two-letter"), ("Korea", "one of: k[pr], k[pr]")],
)
def test_no_other_country_is_suggested(run, name, advice):
    with pytest.raises(CommandError, match=advice):
        run(f"headline,countries\nA,{name}\n")


def test_a_record_in_kosovo_can_be_found_by_readers(client, vocabulary):
    factories.published(headline="Voice agents in Pristina", countries=("XK",))

    page = client.get("/records/", {"country": "XK"}).text

    assert "Voice agents in Pristina" in page
    assert "Kosovo" in page


def test_words_that_differ_by_a_vowel_sign_stay_apart(run):
    run("headline\nकाम कम\nकाम कमी\nหุ่นยนต์ที่ธนาคาร\n")

    assert [each.slug for each in Record.objects.order_by("pk")] == ["काम-कम", "काम-कमी", "หุ่นยนต์ที่ธนาคาร"]


@pytest.mark.parametrize("route", ["/records/नई-मशीनें/", "/api/v1/records/नई-मशीनें/", "/occupations/मुनीम/"])
def test_an_address_with_vowel_signs_answers(client, vocabulary, route):
    factories.occupation("मुनीम")
    factories.published(headline="नई मशीनें")

    assert client.get(quote(route)).status_code == 200


@pytest.mark.parametrize(("typed", "saved"), [("नई-मशीनें", "नई-मशीनें"), ("a/b", "robots")])
def test_the_form_takes_an_address_with_vowel_signs_and_no_slash(editor_client, vocabulary, typed, saved):
    record = factories.draft("Robots")

    Form(editor_client, form_url(record)).fill(slug=typed).press()

    assert Record.objects.get().slug == saved
