"""Files that are not UTF-8: Windows-1252 just works, and what would be garbage is refused."""

from functools import partial

import pytest
from django.core.management import CommandError

from evidence.models import Source
from tests.files import run_import

ENGLISH = "".join(f"Report {number} on the use of software in warehouses\n" for number in range(400))


@pytest.fixture
def run(db, tmp_path):
    return partial(run_import, "import_sources", tmp_path / "export.csv")


@pytest.mark.parametrize(
    "title",
    [
        *("Café", "Clerks’ pay fell", "à la carte", "École", "‘Quoted’", "£5m – or €6m", "Škoda", "IBM® Watson"),
        *("Größe", "São Paulo", "Søren Kjær", "Introduza um valor válido"),
    ],
)
@pytest.mark.parametrize("others", ["", ENGLISH], ids=["alone", "in a long file"])
def test_windows_1252_needs_no_option(run, title, others):
    assert f": {title} (new)" in run(f"Title\n{others[:2000]}\n{title}".encode("cp1252"), "--dry-run")


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("mac-roman", "Café chain tests kiosks in Zürich"),
        ("mac-roman", "Clerks’ pay and the “AI” effect"),
        ("cp1250", "Zakład w Łodzi zwolnił część księgowych"),
        ("cp1257", "Darbuotojų skaičius sumažėjo įmonėje"),
        ("cp1254", "Türkiye'de işçiler ve yapay zekâ değişimi"),
        ("cp1255", "הבנק החליף את הפקידים"),
        ("cp874", "ธนาคารใช้หุ่นยนต์"),
        ("cp1251", "Банк заменил операторов"),
        ("koi8-r", "Банк заменил операторов"),
        ("cp932", "銀行がロボットを導入"),
    ],
)
@pytest.mark.parametrize("others", ["", ENGLISH], ids=["alone", "in a long file"])
def test_garbage_is_refused_and_the_advice_then_gives_the_right_words(run, encoding, title, others):
    content = f"Title\n{others}{title}\n".encode(encoding)

    with pytest.raises(CommandError, match=f"--encoding {encoding}"):
        run(content)
    assert not Source.objects.exists()

    run(content, "--encoding", encoding)
    assert Source.objects.filter(title=title).count() == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_whatever_it_begins_with(run, encoding):
    run("BMW’s reading list\nTitle\nБанк and café\n".encode(encoding))

    assert Source.objects.get().title == "Банк and café"
