"""The plain methods that Find my job is set beside. Each is given the very titles that it has."""

import re
import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from volo.search.words import fold

# Takes what was typed and gives O*NET codes, best first.
Finder = Callable[[str], list[str]]
# An O*NET code and a title.
Titles = Sequence[tuple[str, str]]


def full_text(titles: Titles) -> dict[str, Finder]:
    return {"FTS5, a row per title": _fts5(titles), "FTS5, a row per occupation": _fts5(_joined(titles))}


def n_grams(titles: Titles) -> dict[str, Finder]:
    return {"TF-IDF, a row per title": _tf_idf(titles), "TF-IDF, a row per occupation": _tf_idf(_joined(titles))}


def _joined(titles: Titles) -> Titles:
    joined = defaultdict(list)
    for code, title in titles:
        joined[code].append(title)
    return [(code, "; ".join(its)) for code, its in joined.items()]


def _fts5(rows: Titles) -> Finder:
    """SQLite's FTS5 with Porter stemming and BM25, matching any of the words."""
    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE titles USING fts5(code UNINDEXED, title, tokenize=porter)")
    index.executemany("INSERT INTO titles VALUES (?, ?)", rows)

    def find(text: str) -> list[str]:
        query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", text))
        found = index.execute("SELECT code FROM titles(?) ORDER BY rank LIMIT 200", [query])
        return [code for (code,) in dict.fromkeys(found)]

    return find


def _tf_idf(rows: Titles) -> Finder:
    """Cosine similarity over runs of three to five characters within words, with sublinear counts and smoothed IDF."""
    having: defaultdict[str, tuple[array[int], array[int]]] = defaultdict(lambda: (array("I"), array("I")))
    for at, (_, text) in enumerate(rows):
        for gram, count in Counter(_grams(text)).items():
            numbers, counts = having[gram]
            numbers.append(at)
            counts.append(count)
    columns, lengths = {}, np.zeros(len(rows))
    for gram, (numbers, counts) in having.items():
        idf = 1 + np.log((1 + len(rows)) / (1 + len(numbers)))
        columns[gram] = places, values, _ = np.asarray(numbers), (1 + np.log(counts)) * idf, idf
        lengths[places] += values**2
    lengths = np.sqrt(lengths) + 1e-9

    def find(text: str) -> list[str]:
        scores = np.zeros(len(rows))
        for gram, count in Counter(_grams(text)).items():
            if gram in columns:
                places, values, idf = columns[gram]
                scores[places] += values * (1 + np.log(count)) * idf
        scores /= lengths
        best = np.argpartition(-scores, min(200, len(rows) - 1))[:200]
        return list(dict.fromkeys(rows[at][0] for at in best[np.argsort(-scores[best])] if scores[at]))

    return find


def _grams(text: str) -> Iterable[str]:
    words = [f" {fold(word)} " for word in re.findall(r"\w+", text)]
    return [word[at : at + size] for word in words for size in (3, 4, 5) for at in range(len(word) - size + 1)]
