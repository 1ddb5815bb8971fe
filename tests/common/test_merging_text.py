import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import merging
from common.prose import tidy

THREE = "It was tried. It worked well.\n\nNobody counted jobs."


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged", "clashes"),
    [
        ("One. Two.\n\nThree.", "Uno. Two.\n\nThree.", "One. Two.\n\nTres.", "Uno. Two.\n\nTres.", []),
        ("One. Two.\n\nThree.", "Uno. Two.\n\nThree.", "One. Dos.\n\nThree.", "Uno. Dos.\n\nThree.", []),
        ("One. Two.\n\nThree.", "One. Two.", "Zero. One. Two.\n\nThree.", "Zero. One. Two.", []),
        ("One. Two.\n\nThree.", "One. Dos.\n\nThree.", "One. Dos.\n\nTres.", "One. Dos.\n\nTres.", []),
        ("A. B.\n\nC.", "A. Dos.\n\nC.", "A. Deux.\n\nTrois.", "A. Dos.\n\nTrois.", [("Deux.", "Dos.")]),
        ("One. Two.\n\nThree.", "One. Two.", "One. Two.\n\nTrois.", "One. Two.", [("Trois.", "")]),
        ("One. Two. Three.", "One. Two. Tres.", "One. Two. Three. Four.", "One. Two. Tres. Four.", []),
        ("One.", "One. Mine.", "One.\n\nTheirs.", "One.\n\nTheirs. Mine.", []),
        ("One.", "One. Same. Mine.", "One. Same.", "One. Same. Mine.", []),
        ("One. Two.", "One.\n\nTwo.", "One. Dos.", "One.\n\nDos.", []),
        ("“One.” Two.", "“Uno.” Two.", "“One.” Dos.", "“Uno.” Dos.", []),
        ("", "Table 2", "The abstract", "The abstract\nTable 2", []),
        ("1. a", "1. a\n2. b", "1. a\n2. c", "1. a\n2. c\n2. b", []),
        (
            THREE,
            THREE.replace("It worked", "It is new. It worked very"),
            THREE.replace("well", "badly"),
            THREE.replace("It worked", "It is new. It worked very"),
            [("It worked badly.", "It worked very well.")],
        ),
    ],
)
def test_two_edits_of_one_text(base, mine, theirs, merged, clashes):
    value, found = merging.text(base, mine, theirs)
    assert (value, [(each.theirs, each.mine) for each in found]) == (merged, clashes)


WAYS = {
    "keep": "Old{n} is{n} here{n}.",
    "reword": "Old{n} is{n} {who}{n}.",
    "rewrite": "{who}{n}.",
    "drop": "",
    "follow": "Old{n} is{n} here{n}. {who}{n}.",
    "precede": "{who}{n}! Old{n} is{n} here{n}.",
    "reword and follow": "Old{n} is{n} {who}{n}. And {who}x{n}?",
    "split": "Old{n} {who}{n}. is{n} here{n}.",
    "run on": "Old{n} is{n} here{n} {who}{n}",
}
SPACES = st.sampled_from([" ", "\n", "\n\n"])
random_edits = settings(derandomize=True, max_examples=300, deadline=None)


def edits_of(ways):
    return st.lists(st.tuples(st.sampled_from(ways), st.sampled_from(ways), SPACES), max_size=8)


def texts(edits):
    def text(who, ways):
        pieces = [(WAYS[way].format(n=n, who=who), edits[n][2]) for n, way in enumerate(ways)]
        return "".join(words + space for words, space in pieces if words).strip()

    return text("", ["keep"] * len(edits)), text("Mine", [e[0] for e in edits]), text("Theirs", [e[1] for e in edits])


def new_words(text, who):
    return sorted(word for word in text.split() if word.startswith(who))


@random_edits
@given(edits_of(list(WAYS)))
def test_no_added_word_is_lost_unless_it_is_shown_as_a_clash(edits):
    base, mine, theirs = texts(edits)
    merged, clashes = merging.text(base, mine, theirs)

    assert new_words(merged, "Mine") == new_words(mine, "Mine")
    assert new_words(" ".join([merged, *(each.theirs for each in clashes)]), "Theirs") == new_words(theirs, "Theirs")
    assert merging.settle(merged, clashes, {}) == (merged, clashes)
    assert merging.settle(merged, clashes, {each.name: "mine" for each in clashes}) == (merged, [])
    their_way, left = merging.settle(merged, clashes, {each.name: "theirs" for each in clashes})
    assert (new_words(their_way, "Theirs"), left) == (new_words(theirs, "Theirs"), [])


@random_edits
@given(edits_of(["keep", "reword", "follow", "precede", "reword and follow"]))
def test_only_two_rewordings_of_one_sentence_clash(edits):
    _, clashes = merging.text(*texts(edits))
    assert len(clashes) == sum("reword" in mine and "reword" in theirs for mine, theirs, _ in edits)


def test_rows_are_merged_by_key_and_a_removal_clashes_with_a_change():
    base = {"a": "One.", "b": "Two.", "c": "Three."}
    mine = {"c": "Three. Mine.", "a": "One.", "m": "New."}
    theirs = {"b": "Deux.", "c": "Trois.", "t": "Neuf."}
    merged, [clash] = merging.rows(merging.text)(base, mine, theirs)

    assert list(merged.items()) == [("c", "Trois. Mine."), ("m", "New."), ("t", "Neuf.")]
    assert merging.settle(merged, [clash], {clash.name: "theirs"}) == (merged | {"b": "Deux."}, [])


def test_tidying_drops_controls_but_not_what_a_script_needs():
    assert tidy("a\x07\u202eb\u2066\vc\r\n\ufeffd\u200c\u200f\x1b") == "ab c\nd\u200c\u200f"
