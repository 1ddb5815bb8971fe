from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evidence.numbers import passages
from evidence.numbers.claims import values_in
from evidence.numbers.matching import mentions_in
from evidence.numbers.passages import Finder


def marked(value, text, of="of something", quote=""):
    passage = Finder([text]).find(value, of, quote)
    return passage and passage.marked


@pytest.mark.parametrize(
    "spellings",
    [
        ["16.9%", "16.9 %", "16.9\u00a0%", "16.9 percent", "16.9 per cent", "16·9%", "16,9 %", "16.90%"],
        ["43,949", "43 949", "43\u202f949", "43949"],
        ["$1.2 billion", "$1.2bn", "US$1.2B", "1.2 billion dollars", "$1,200 million", "$1,200,000,000"],
        ["19", "nineteen", "Nineteen"],
        ["-4.5%", "−4.5%", "–4.5%", "‐4.5 per cent", "minus 4.5%"],
        ["-$5m", "$-5 million"],
        ["£3.2m", "£3.2 million", "GBP 3,200,000"],
        ["two thirds", "two-thirds", "2 in 3"],
        ["nine out of 10", "9 in 10", "nine in ten"],
        ["500,000", "half a million", "500k", "0.5 million", "five hundred thousand"],
        ["1,000,000", "a million", "millionth"],
        ["24", "2 dozen"],
        ["10–20%", "10 to 20 percent", "between 10% and 20%", "between 10 and 20 per cent"],
        ["$300–$400 million", "$300-400m", "$300 million to $400 million"],
        ["9 points", "9 percentage points", "9pp"],
        ["6.1 per 1,000", "6·1 per 1000"],
        ["1,200 km", "1200km", "1,200 kilometres"],
        ["0%", "0.0 percent", "zero percent"],
    ],
)
def test_the_same_number_is_found_however_it_is_set(spellings):
    for text in spellings:
        finder = Finder([f"It was first said in 2020. They put it at {text} overall. Nobody checked."])
        for value in spellings:
            passage = finder.find(value, "of something")
            assert passage, (value, text)
            assert passage.text.startswith("They put it at")
            assert passage.text.endswith("overall.")


@pytest.mark.parametrize(
    ("value", "text", "mark"),
    [
        ("about 1,200", "Some 1200 clerks left.", "1200"),
        ("fell 4.5%", "Postings were 4.5% lower.", "4.5%"),
        ("fell 4.5%", "The change was −4.5%.", "4.5%"),
        ("-4.5%", "It reduced the time to close by 4.5%.", "4.5%"),
        ("4.5%", "Clerks—4.5% of staff—left.", "4.5%"),
        ("20%", "Gains were 10-20%.", "20%"),
        ("10%", "Gains were 10-20%.", "10"),
        ("26", "It saved 26 minutes.", "26 minutes"),
        ("7.5 days", "It took 7.5 working days.", "7.5"),
        ("81.5 minutes", "They took 81.5 vs. 56.2 minutes.", "81.5"),
        ("from 2.5 to 2.0", "It fell to 2.0 from 2.5.", "2.0 from 2.5"),
        ("from 2.5 to 2.0", "It went from 2.5 in 2019 to 2.0 in 2020.", "2.5 in 2019 to 2.0"),
        ("up 4% in 2024", "Pay rose 4%.", "4%"),
        ("19% (CI 2% to 39%)", "They were 19% slower (2–39%).", "19% slower (2–39%"),
        ("about half", "Of them, 50% agreed.", "50%"),
        ("2000", "The total was 2000.", "2000"),
        ("no change", "There was no\nchange in pay.", "no change"),
        ("1.2 million", "It reached 1.2 mil-\nlion people.", "1.2 million"),
        ("55", "In all ﬁfty-\nﬁve left.", "fifty-five"),
        ("41%", "It was 41%² of all.", "41%"),
        ("1,200", "Clerks 1,200 -3.2%", "1,200"),
        ("16.9%", "Model | Any medal (%)\nBest | 16.9 ± 1.1 | 75", "16.9"),
        ("1.2.3", "They ran 1.2.3 there.", "1.2.3"),
    ],
)
def test_a_value_as_editors_write_it_is_found(value, text, mark):
    assert marked(value, text) == mark


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("6.9%", "It was 16.9%."),
        ("9%", "It was 16.9%, or 16·9%, or 16,9%."),
        ("16.9", "It was 16.95 or 2016.9."),
        ("41%", "They asked 41 people."),
        ("41%", "Group | Share (%) | N\nClerks | 16.9 | 41"),
        ("41", "It was 41%."),
        ("41 people", "It took 41 hours and cost $41."),
        ("949", "There were 43,949, or 43 949."),
        ("43949", "Clerks\t43\t949\nTellers 43\n949"),
        ("$5,000", "They asked 5,000 people, and paid £5,000."),
        ("NZ$65 million", "It cost US$65 million."),
        ("$3", "It cost $3 to 4 million."),
        ("$400", "It paid $300 to 400 workers."),
        ("1.2", "It reached 1.2 mil-\nlion."),
        ("4%", "It rose 4 percentage points."),
        ("1,200 miles", "It ran 1,200 km."),
        ("7", "There were seven-\nteen, or twenty-seven."),
        ("10", "It is of-\nten said."),
        ("2", "Output doubled."),
        ("19", "On Nov. 19, at 10:19, Table 19 blamed COVID-19 [19]."),
        ("2,000", "It began in 2000."),
        ("50%", "Half of them agreed."),
        ("4.5%", "The change was −4.5%."),
        ("-4.5%", "It fell to 4.5%."),
        ("fell 4.5%", "Jobs fell while pay rose by 4.5%."),
        ("21% fewer", "There were 21% more."),
        ("more than 90%", "Less than 90% agreed."),
        ("10–20%", "Gains were 10–25%. Losses were 20%."),
        ("22 to 25", "There were 22 sites with 3 clerks and 25 tellers."),
        ("from 2.5 to 2.0", "It rose from 2.0 to 2.5."),
        ("from 2000 to 2500", "It rose from 1800 to 2500."),
        ("6.1 per 1,000", "It was 6.1 per 100,000 among 1,000 women."),
        ("many", "It was in Germany."),
        ("—", "Nothing — at all."),
    ],
)
def test_another_number_is_not_taken_for_it(value, text):
    assert marked(value, text) is None


def test_the_measures_own_words_settle_a_doubt():
    assert marked("4.5%", "The change was −4.5%.", of="fall in postings") == "4.5%"
    assert marked("50%", "Half of them agreed.", quote="half of them agreed") == "Half"
    assert marked("41%", "They asked 41 people.", quote="They asked 41 people") is None


def test_sentences_that_spell_out_other_numbers_are_not_read(monkeypatch):
    read = []
    monkeypatch.setattr(passages, "mentions_in", lambda sentence: read.append(sentence) or mentions_in(sentence))
    assert Finder(["They had three teams. " * 50 + "Thirteen left."]).find("13").marked == "Thirteen"
    assert len(read) == 1


def test_a_day_of_the_month_is_a_place_of_last_resort_for_a_bare_number():
    finder = Finder(["It began on Nov. 19. It ended on 09 May. In March 21% left, says Table 22 of June 2023."])
    assert [(each.marked, each.in_a_date) for each in (*finder.in_dates("19"), *finder.in_dates("9"))] == [
        ("19", True),
        ("09", True),
    ]
    assert not any(map(finder.in_dates, ["19%", "19 people", "1", "21", "22", "20"]))


def test_page_numbers_are_kept_and_are_not_the_documents_numbers():
    finder = Finder(
        [f"Nothing is said here about any of the clerks\n{page}" for page in range(17, 21)] + ["", "It was 18."]
    )
    assert finder.find("19") is None
    assert [each.page for each in finder.passages("18")] == [6]


def test_the_best_passage_has_the_quote_then_is_in_the_article_then_fits():
    finder = Finder(
        ["Pay rose 13%. Employment of young workers fell 13%."], rest="Young workers' employment | 13%\nAds 7%"
    )
    of = "decline in employment among young workers"
    assert [each.page for each in finder.passages("13%", of)] == [1, 1, None]
    assert finder.find("13%", of).text == "Employment of young workers fell 13%."
    assert finder.find("13%", of, "Pay rose 13%").text == "Pay rose 13%."
    assert not finder.find("13%", of, "Pay rose by 13%").holds_quote
    assert finder.find("7%").page is None


def test_a_quote_is_found_however_it_was_printed():
    pages = [
        "Before. The ﬁrm’s “full-\ntime” staff, in employ-\nment, were ques\u00adtioned. Of",
        "them, 16.9% left. After.",
    ]
    finder = Finder(pages)
    quote = """The firm's "full-time" staff, in employment, were questioned. Of them, 16.9% left"""
    passage = finder.find("16.9%", "left", quote)
    assert (passage.holds_quote, passage.page, passage.marked) == (True, 2, "16.9%")
    assert passage.text.startswith("The firm’s")
    assert passage.text.endswith("left.")
    assert finder.find_quote("The firm's … were [all] questioned").marked.endswith("questioned")
    for other in (
        "6.9% left",
        "Of them, 16",
        "Of them, 169% left",
        "Of them, 16.9 left",
        "irm's",
        "were question",
        "…",
    ):
        assert finder.find_quote(other) is None, other


def test_a_sentence_with_no_end_is_cut_about_the_number():
    passage = Finder(["word " * 500 + "41% " + "word " * 500]).find("41%")
    assert passage.marked == "41%"
    assert len(passage.text) < 620
    assert passage.text.startswith("… word")
    assert passage.text.endswith("word …")


AMOUNTS = st.builds(lambda digits, places: Decimal(digits).scaleb(-places), st.integers(1, 99_999), st.integers(0, 2))
FORMS = {"share": ["{}%", "{} per cent"], "sum": ["${}", "{} dollars"], "large": ["{} million", "{}mn"]}
NUMBERS = st.tuples(AMOUNTS, st.sampled_from(sorted(FORMS)))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(NUMBERS, min_size=1, max_size=6), NUMBERS, st.randoms(use_true_random=False))
def test_just_the_numbers_that_were_written_are_found(written, other, random):
    def spell(amount, kind):
        return random.choice(FORMS[kind]).format(format(amount, random.choice([",f", "f"])))

    finder = Finder([f"It came to {spell(*each)} that year." for each in written])
    near = [(Decimal(text), kind) for a, kind in written for text in (f"1{a:f}", f"{a:f}1", f"0{f'{a:f}'[1:]}")]
    for number in [*written, other, *near, *((amount, kind) for amount, _ in written for kind in FORMS)]:
        pages = {each.page for each in finder.passages(spell(*number), "of something")}
        assert pages <= {page for page, each in enumerate(written, 1) if each == number}
        assert bool(pages) == (number in written)


PIECES = [*"019.,%$-–·(\n[]…²İ٣", "to", "from", "fell", "half", "a", "in", "ten", "million", "between", "and", "2024"]
TEXTS = st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=10))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_any_text_can_be_asked_for_any_value(text, value, quote):
    for passage in Finder([text, value], rest=quote).passages(value, "of", quote):
        assert passage.marked.strip()
        assert passage.before + passage.marked + passage.after == passage.text


def test_each_number_of_some_prose_is_found_in_that_prose():
    prose = "In 2024 one firm saved $3 to 4 million, or 20-30 per cent, over two to three years."
    values = [value for value, _ in values_in(prose)]
    assert values == ["3,000,000 dollars", "4,000,000 dollars", "20 percent", "30 per cent", "2 years", "three years"]
    assert all(map(Finder([prose]).find, values))
