import pytest

from evidence.headline_numbers import claimed_by, numbers_in


@pytest.mark.parametrize(
    ("headline", "claims"),
    [
        ("o1-preview won medals in 16.9% of 75 contests in 2024", ["16.9%", "75"]),
        ("GPT-4, GPT-4o and Gemini 2.5 passed under Local Law 144", []),
        ("From 15 March 2024 to May 3, 2025, and in 2024–25, nothing changed in the 2020s", []),
        ("Only 12 firms cut 2000 jobs and saved $1.5bn", ["12", "2000", "$1.5bn"]),
        ("Amazon 30,000 roles go, at four sites, 3x faster", ["30,000", "four", "3x"]),
        ("Software Took Over 30 Jobs Last Week", ["30"]),
        ("Output rose 20-30 per cent in a 12-week trial", ["20", "30 per cent", "12"]),
        ("-20% staff after COVID-19", ["20%"]),
    ],
)
def test_it_finds_the_claims_in_a_headline(headline, claims):
    assert [number.text for number in claimed_by(headline)] == claims


@pytest.mark.parametrize(
    ("claim", "measure", "held"),
    [
        ("16.9%", "16.9 per cent", True),
        ("16.9%", "16,9 %", True),
        ("1.5 million", "1,500,000", True),
        ("four", "4 sites", True),
        ("16.9%", "19.6%", False),
        ("16.9%", "116.9%", False),
        ("41%", "41", False),
        ("17%", "16.9%", False),
    ],
)
def test_a_measure_holds_the_same_number_in_any_spelling(claim, measure, held):
    assert claimed_by(claim)[0].is_among(numbers_in(measure)) == held
