"""Publishers' files after a spreadsheet has had them, or as they are guarded against one."""

import pytest
from django.core.management import CommandError

from occupations.figures.queries import figures_for
from occupations.models import Concept
from tests.occupations.releases import KITES, run
from tests.occupations.world import CROSSWALK, ENGLISH, ESCO, PROJECTIONS, write_world

pytestmark = pytest.mark.django_db


def without(column, rows):
    return [row[:column] + row[column + 1 :] for row in rows]


def test_esco_codes_that_have_lost_a_zero_are_refused(tmp_path):
    tenth = [f"{ESCO}/occupation/t", 7319, "tail knotter", "", "7319.1"]

    with pytest.raises(CommandError, match=r"both “kite artisan” and “tail knotter”.* made 7319.10 into 7319.1"):
        run("import_catalogue", write_world(tmp_path, {"ESCO v1.2.1/occupations_en.csv": [*ENGLISH, tenth]}))
    assert not Concept.objects.exists()


@pytest.mark.parametrize(
    ("name", "rows", "column"),
    [
        ("ESCO v1.2.1/occupations_en.csv", without(1, ENGLISH), "iscoGroup"),
        ("ESCO v1.2.1/occupations_en.csv", without(3, ENGLISH), "altLabels"),
        ("crosswalk.csv", without(2, CROSSWALK), "Type of Match"),
    ],
)
def test_a_file_that_has_lost_a_column_is_told_which(tmp_path, name, rows, column):
    assert f"the column “{column}”" in run("import_catalogue", write_world(tmp_path, {name: rows}))


def test_a_code_written_as_a_formula_is_the_code(tmp_path):
    guarded = [['="51-9901"' if cell == "51-9901" else cell for cell in row] for row in PROJECTIONS]

    run("import_catalogue", write_world(tmp_path, {"bls/occupation.csv": guarded}))

    assert figures_for(KITES).outlook[1].reading == "1,200"
