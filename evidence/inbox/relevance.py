"""A model of what editors keep, learnt from examples. It loads scikit-learn, so no web worker imports it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from evidence.inbox.examples import Example, Guess

MOST_TERMS = 100_000
TOPICS = 100
TERMS_TOLD = 3
# A lead that is only a link has that for its title.
_UNTELLING = ENGLISH_STOP_WORDS | {"http", "https", "www", "com", "org", "html", "pdf"}


def learn(examples: Sequence[Example]) -> Callable[[Sequence[str]], list[Guess]]:
    """With too little to learn from, every text is guessed to be average."""
    try:
        return Relevance(examples).guess
    except ValueError:
        return lambda texts: [Guess(0, [])] * len(texts)


def learn_and_guess(examples: Sequence[Example], texts: Sequence[str]) -> list[Guess]:
    """In one call, for a child process."""
    return learn(examples)(texts)


class Relevance:
    """The average of two linear SVMs: one on the TF-IDF of words and pairs, and one on the topics that those form.

    Undecided examples help to form the topics, so a text can rank high in words that no wanted one used. Raises
    ValueError where there is too little to learn from: examples of one kind only, or no words in common.
    """

    def __init__(self, examples: Sequence[Example]) -> None:
        self._words = TfidfVectorizer(
            ngram_range=(1, 2), sublinear_tf=True, min_df=2, max_features=MOST_TERMS, strip_accents="unicode"
        )
        words = self._words.fit_transform(each.text for each in examples)
        with np.errstate(invalid="ignore", divide="ignore"):  # Texts that are all alike have no variance to explain.
            self._topics = TruncatedSVD(min(TOPICS, *words.shape), random_state=0).fit(words)
        self._by_words, self._by_topics = _Scorer(words, examples), _Scorer(self._topics_of(words), examples)

        self._terms = self._words.get_feature_names_out()
        is_telling = [_UNTELLING.isdisjoint(term.split()) and not term.isdigit() for term in self._terms]
        self._pulls = self._by_words.svm.coef_[0] * is_telling

    def guess(self, texts: Sequence[str]) -> list[Guess]:
        words = self._words.transform(texts)
        scores = (self._by_words.scores(words) + self._by_topics.scores(self._topics_of(words))) / 2
        guesses = []
        for score, start, end in zip(scores, words.indptr, words.indptr[1:], strict=False):
            columns = words.indices[start:end]
            guesses.append(Guess(float(score), self._best_terms(columns, words.data[start:end] * self._pulls[columns])))
        return guesses

    def _topics_of(self, words: Any) -> Any:
        return normalize(self._topics.transform(words))

    def _best_terms(self, columns: Any, pulls: Any) -> list[str]:
        best: list[str] = []
        for place in np.argsort(-pulls, kind="stable"):
            if pulls[place] <= 0 or len(best) == TERMS_TOLD:
                break
            term = self._terms[columns[place]]
            if set(term.split()).isdisjoint(" ".join(best).split()):
                best.append(term)
        return best


class _Scorer:
    """One SVM, whose scores are put on a scale that can be averaged with another's."""

    def __init__(self, features: Any, examples: Sequence[Example]) -> None:
        wanted = np.array([bool(each.is_wanted) for each in examples])
        weights = np.array([each.weight for each in examples], dtype=float)
        taught = weights > 0
        # Keepers are few, so each side is given the same weight in all.
        self.svm = LinearSVC(C=0.1, class_weight="balanced", random_state=0)
        self.svm.fit(features[taught], wanted[taught], sample_weight=weights[taught])
        scores = self.svm.decision_function(features)
        self._mean = scores[[each.is_wanted is None for each in examples]].mean()
        self._spread = scores.std() or 1

    def scores(self, features: Any) -> Any:
        return (self.svm.decision_function(features) - self._mean) / self._spread
