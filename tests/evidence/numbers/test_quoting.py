import pytest

from evidence.models import Measure
from evidence.numbers.passages import Finder
from evidence.numbers.quoting import QUOTE_LIMIT, VALUE_LIMIT, pieces_of, sentences_in


def values(sentence):
    return [piece for piece in pieces_of(sentence) if piece.quote]


@pytest.mark.parametrize(
    ("sentence", "offered"),
    [
        ("In March 2024, GPT-4 drafted 41% of letters for 200 staff.", ["41%", "200"]),
        ("It saves up to 40 minutes, and no more than $1.2bn.", ["up to 40 minutes", "no more than $1.2bn"]),
        ("Postings fell by about 21%, and pay by −4.5%.", ["fell by about 21%", "−4.5%"]),
        ("They saw a 13 percent relative decline.", ["13 percent relative decline"]),
        ("It erred 17 to 33% of the time, in between 5 and 9 firms.", ["17 to 33%", "between 5 and 9"]),
        ("The share went from 11% to 4%.", ["11%", "4%"]),
        ("No one counted.", []),
    ],
)
def test_a_value_keeps_the_words_that_qualify_it_and_is_found_again(sentence, offered):
    assert [each.text for each in values(sentence)] == offered
    assert "".join(piece.text for piece in pieces_of(sentence)) == sentence
    assert all(Finder([sentence]).find(each.text, quote=each.quote).holds_quote for each in values(sentence))


def test_what_it_is_of_is_offered_only_where_the_sentence_is_plain():
    plain, unclear, _ = values("It drafted 41% of all letters, and 9% of notes in 12 wards.")

    assert (plain.of, unclear.of) == ("of all letters", "")


def test_a_long_sentence_is_quoted_about_its_number():
    sentence = f"They {'read and wrote ' * 40}in 41% of cases {'and then rested ' * 40}again."
    [value] = values(sentence)

    assert (Measure.value.field.max_length, Measure.quote.field.max_length) == (VALUE_LIMIT, QUOTE_LIMIT)
    assert len(value.quote) <= QUOTE_LIMIT
    assert Finder([sentence]).find("41%", quote=value.quote).holds_quote


def test_a_sentence_runs_over_its_lines():
    assert sentences_in("Dr. Ng counted them in all of the\nwards. It rose 4.5%.") == [
        "Dr. Ng counted them in all of the wards.",
        "It rose 4.5%.",
    ]
