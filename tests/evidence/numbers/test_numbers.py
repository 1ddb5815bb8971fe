import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidence.numbers.claims import claimed_by
from evidence.numbers.parsing import numbers_in
from evidence.numbers.values import figures_in


@pytest.mark.parametrize(
    ("headline", "claims"),
    [
        ("o1-preview won medals in 16.9% of 75 contests in 2024", ["16.9%", "75"]),
        ("GPT-4, GPT-4o and Gemini 2.5 passed under Local Law 144", []),
        ("From 15 March 2024 to May 3, 2025, and in 2024–25, nothing changed in the 2020s", []),
        ("Only 12 firms cut 2000 jobs and saved $1.5bn", ["12", "2000", "$1.5bn"]),
        ("Amazon 30,000 roles go, at four sites, 3x faster", ["30,000", "four", "3x"]),
        ("Software Took Over 30 Jobs Last Week", ["30"]),
        ("Output rose 20-30 per cent in a 12-week trial", ["20", "30 per cent", "12-week"]),
        ("-20% staff after COVID-19", ["20%"]),
        ("At Klarna 700 agents went", ["700"]),
        ("In March 300 clerks left, and in May 30 tellers did", ["300", "30"]),
        ("On March 30 regulators acted on the 2023 figures", []),
        ("2000 clerks and 1950 call centre staff cost $5B", ["2000", "1950", "$5B"]),
        ("Half of clerks saved 3.5hrs, a gain of 4pp", ["Half", "3.5hrs", "4pp"]),
        ("Twenty-five banks cut staff by a third", ["Twenty-five", "a third"]),
        ("A third bank wrote 3,000 stories a quarter in the first half of 2024", ["3,000"]),
        ("Software built the Airbus 350", []),
        ("Layoffs at IBM Hit 7800", ["7800"]),
        ("A 2000-strong bank halves its staff as output doubles", ["2000", "halves", "doubles"]),
        ("Saving USD40m cost c.300 jobs", ["USD40m", "300"]),
        ("One firm took up 5G on the 21st", []),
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
        ("$1.2 billion", "$1.2bn", True),
        ("$5B", "US$5 billion", True),
        ("43,949", "43 949", True),
        ("4pp", "4 percentage points", True),
        ("3.5hrs", "3.5 hours", True),
        ("Twenty-five", "25", True),
        ("Half", "50%", True),
        ("Twenty-five", "twenty", False),
        ("3.5hrs", "3 hours", False),
        ("3.5hrs", "3.5 minutes", False),
        ("4pp", "4%", False),
        ("$5B", "£5bn", False),
        ("16.9", "2016.9 or 16.95", False),
        ("16.9%", "19.6%", False),
        ("16.9%", "116.9%", False),
        ("41%", "41", False),
        ("17%", "16.9%", False),
    ],
)
def test_a_measure_holds_the_same_number_in_any_spelling(claim, measure, held):
    assert claimed_by(claim)[0].is_among(numbers_in(measure)) == held


@pytest.mark.parametrize(
    ("value", "figures"),
    [
        ("about 9%", (9, "percent")),
        ("fell 4.5%", (-4.5, "percent")),
        ("fell to 4.5%", (4.5, "percent")),
        ("21% fewer postings", (-21, "percent")),
        ("up 4% in 2024", (4, "percent")),
        ("—3 points", (-3, "points")),
        ("$-5m", (-5_000_000, "dollars")),
        ("NZ$65 million", (65_000_000, "NZ dollars")),
        ("Six in ten", (60, "percent")),
        ("two-thirds", (66.7, "percent")),
        ("half a million", (500_000, None)),
        ("two and a half days", (2.5, "days")),
        ("one hundred and twenty", (120, None)),
        ("6.1 per 1,000", (6.1, "per 1,000")),
        ("1,5", (1.5, None)),
        ("1.500.000", (1_500_000, None)),
        ("2000", (2000, None)),
        ("16.9% ± 1.1", (16.9, "percent", 15.8, 18)),
        ("0.3 (95% CI: -0.1, 0.7)", (0.3, None, -0.1, 0.7)),
        ("19% (CI +2% to +39%)", (19, "percent", 2, 39)),
        ("fell 21% (17–25%)", (-21, "percent", -25, -17)),
        ("14% (n=5,179)", (14, "percent")),
        ("26.08% (SE: 10.3%)", (26.08, "percent")),
        ("reduced handling time by 30%", (-30, "percent")),
        ("4 percent points", (4, "percentage points")),
        ("$1.2 B", (1_200_000_000, "dollars")),
        ("$3T", (3 * 10**12, "dollars")),
        ("5 m", (5, "m")),
        ("EUR 1.5 mln", (1_500_000, "euros")),
        ("₹5 crore", (50_000_000, "rupees")),
        *((value, ()) for value in ("11 minutes to 2", "1% at most")),
        ("10–20%", (None, "percent", 10, 20)),
        ("fell 10–20%", (None, "percent", -20, -10)),
        ("−5 to −2", (None, None, -5, -2)),
        ("between 60% and 70%", (None, "percent", 60, 70)),
        ("$300–$400 million", (None, "dollars", 300_000_000, 400_000_000)),
        *((value, ()) for value in ("<1%", "up to 30%", "300+", "over 15 million", "from 2.5 to 2.0", "1.2.3", "many")),
    ],
)
def test_a_value_gives_its_figures(value, figures):
    assert figures_in(value) == (*figures, None, None, None, None)[:4]


PIECES = [*"0159.,%$-–±()< ", "to", "from", "fell", "half", "a", "in", "ten", "million", "third", "CI", "2024", "bn"]


@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from(["", " "]))
def test_any_value_is_read_or_left_and_a_range_runs_upwards(pieces, joint):
    figures = figures_in(joint.join(pieces))
    assert (figures.low is None) == (figures.high is None)
    assert figures.low is None or figures.low <= figures.high
