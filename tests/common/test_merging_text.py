import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import merging
from common.prose import tidy


def merge_text(base, mine, theirs):
    merged, clashes = merging.text(base, mine, theirs)
    return merged, [(each.theirs, each.mine) for each in clashes]


@pytest.mark.parametrize(
    ("mine", "theirs", "merged", "clashes"),
    [
        ("Uno. Two.\n\nThree.", "One. Two.\n\nTres.", "Uno. Two.\n\nTres.", []),
        ("Uno. Two.\n\nThree.", "One. Dos.\n\nThree.", "Uno. Dos.\n\nThree.", []),
        ("One. Two.", "Zero. One. Two.\n\nThree.", "Zero. One. Two.", []),
        ("One. Dos.\n\nThree.", "One. Dos.\n\nTres.", "One. Dos.\n\nTres.", []),
        ("One. Dos.\n\nThree.", "One. Deux.\n\nTrois.", "One. Dos.\n\nTrois.", [("Deux.", "Dos.")]),
        ("One. Two.", "One. Two.\n\nTrois.", "One. Two.", [("Trois.", "")]),
    ],
)
def test_two_edits_of_one_text(mine, theirs, merged, clashes):
    assert merge_text("One. Two.\n\nThree.", mine, theirs) == (merged, clashes)


@given(st.lists(st.tuples(*[st.sampled_from(["keep", "reword", "drop", "add"])] * 2, st.sampled_from([" ", "\n\n"]))))
def test_a_new_sentence_is_in_the_result_or_in_a_clash(edits):
    def text(side, name):
        ways = {"keep": "Old{0}.{1}", "reword": "{2}{0}.{1}", "drop": "", "add": "Old{0}. {2}{0}.{1}"}
        return "".join(ways[edit[side]].format(n, edit[2], name) for n, edit in enumerate(edits)).strip()

    base = "".join(f"Old{n}.{edit[2]}" for n, edit in enumerate(edits)).strip()
    mine, theirs = text(0, "Mine"), text(1, "Theirs")
    merged, clashes = merge_text(base, mine, theirs)

    shown = " ".join([merged, *(their for their, _ in clashes)])
    assert all(merged.count(word) == 1 for word in mine.split() if word.startswith("Mine"))
    assert all(shown.count(word) == 1 for word in theirs.split() if word.startswith("Theirs"))


def test_tidying_drops_controls_but_not_what_a_script_needs():
    assert tidy("a\x07\u202eb\u2066\vc\r\n\ufeffd\u200c\u200f\x1b") == "ab c\nd\u200c\u200f"
