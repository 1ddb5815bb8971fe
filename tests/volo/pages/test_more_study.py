import pytest

from evidence.public.occupations.moves import MoveReading
from occupations.catalogue.moves import Prospect
from occupations.models import Figure
from volo.pages.moves import published_cost

DOCTORATE, BACHELORS = "Doctoral or professional degree", "Bachelor’s degree"


@pytest.mark.parametrize(
    ("here", "there", "level", "is_more"),
    [
        pytest.param("29-1051.00", "29-1214.00", DOCTORATE, True, id="pharmacist to emergency physician"),
        pytest.param("29-1214.00", "29-1051.00", DOCTORATE, True, id="and back"),
        pytest.param("29-1141.00", "29-1031.00", BACHELORS, True, id="nurse to dietitian"),
        pytest.param("29-1215.00", "29-1224.00", DOCTORATE, False, id="family physician to radiologist"),
        pytest.param("23-1011.00", "23-1023.00", DOCTORATE, False, id="lawyer to judge"),
        pytest.param("13-2011.00", "13-2051.00", BACHELORS, False, id="accountant to analyst"),
    ],
)
def test_another_professions_degree_is_more_study_even_at_the_same_level(here, there, level, is_more):
    sides = [Prospect(code, is_nearest=False, education=Figure(label=level)) for code in (here, there)]

    assert published_cost(MoveReading(None, None, *sides)).startswith("More study") == is_more
