"""Making a layer of the index from titles, and from the passages that describe their occupations."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from volo.search.job_titles.index import COLUMN_TYPES, ROOT_LENGTH, TITLES_TOGETHER, mark, rarity
from volo.search.job_titles.names import Title, name_of, plainly_typed, words_of
from volo.search.job_titles.sounds import sounds_of
from volo.search.spelling import one_spelling
from volo.search.words import fold, singular, stem, stems

# Cuts a title's words into the terms by which it is compared with others.
Terms = Callable[[Sequence[str]], Iterable[str]]


def shelve_passages(passages: Iterable[tuple[int, str]]) -> dict[str, Any]:
    users = defaultdict(list)
    for owner, passage in passages:
        for word in set(stems(passage)):
            users[word].append(owner)
    roots = defaultdict(list)
    for word in sorted(users):
        roots[word[:ROOT_LENGTH]].append(word)
    return {
        f"root {root}": {"stems": words, "owners": list(Counter(o for word in words for o in users[word]).items())}
        for root, words in roots.items()
    }


def shelve_titles(
    titles: Iterable[Title], *, terms: Terms | None = None, spread: Mapping[str, int] | None = None
) -> tuple[dict[str, Any], dict[str, "array[Any]"]]:
    """A layer's shelf and columns. Titles are weighed by `terms`, or else by their stems.

    `spread` is that of a larger layer beneath, which knows better how rare a word is.
    """
    kept, names = _distinct(titles)
    stem_of = cache(stem)
    stemmed = [list(map(stem_of, words)) for _, words in kept]
    weighed = [set(terms(words)) for _, words in kept] if terms else list(map(set, stemmed))
    having = defaultdict(list)
    for at, (its_stems, its_terms) in enumerate(zip(stemmed, weighed, strict=True)):
        for term in its_terms.union(its_stems):
            having[term].append(at)

    owners = [title.occupation for title, _ in kept]
    users = {term: len(set(map(owners.__getitem__, numbers))) for term, numbers in having.items()}
    rarities = {term: rarity(max(count, (spread or {}).get(term, 0))) for term, count in users.items()}
    columns: dict[str, Iterable[Any]] = {
        "owners": owners,
        "weights": (sum(map(rarities.__getitem__, its_terms)) for its_terms in weighed),
        "standings": (title.standing for title, _ in kept),
        "lengths": (len(title.text) for title, _ in kept),
        "firsts": (mark(its_stems[0]) for its_stems in stemmed),
        "lasts": (mark(its_stems[-1]) for its_stems in stemmed),
    }
    texts = [(title.text, title.language) for title, _ in kept]
    shelf = {
        **{
            f"titles {at // TITLES_TOGETHER}": texts[at : at + TITLES_TOGETHER]
            for at in range(0, len(kept), TITLES_TOGETHER)
        },
        **{f"name {name}": numbers for name, numbers in names.items()},
        **{f"term {term}": numbers for term, numbers in having.items()},
        **_grouped("names", names, len),
        **_vocabulary([words for _, words in kept]),
        **({} if terms else shelve_sounds(word for _, words in kept for word in words)),
        "spread": {} if terms else {term: count for term, count in users.items() if count > 2},
    }
    return shelf, {name: array(COLUMN_TYPES[name], values) for name, values in columns.items()}


def shelve_sounds(words: Iterable[str]) -> dict[str, str]:
    alike = defaultdict(list)
    for word in dict.fromkeys(map(fold, dict.fromkeys(words))):
        for key in sounds_of(word):
            alike[key].append(word)
    return {f"sounds {key}": " ".join(its) for key, its in alike.items()}


def _distinct(titles: Iterable[Title]) -> tuple[list[tuple[Title, list[str]]], dict[str, list[int]]]:
    """Each occupation's titles once, at their firmest, with their words; and the numbers that go by each name."""
    singular_of, shared = cache(singular), cache(str)
    is_respelt = cache(lambda word: one_spelling(fold(word)) != fold(word))
    # A slip is made in the spelling that was meant: “councellor” is further from “counselor” than from “counsellor”.
    as_written: defaultdict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    firmest: dict[tuple[str, int], tuple[Title, list[str]]] = {}
    for title in titles:
        # Shared, or a copy of each word for each title would be held until the end.
        if words := list(map(shared, words_of(title.text))):
            key = "".join(map(singular_of, words)), title.occupation
            if key not in firmest or title.standing > firmest[key][0].standing:
                firmest[key] = title, words
            if any(map(is_respelt, words)):
                as_written[key]["".join(map(fold, words))] = None
    names = defaultdict(list)
    for at, (key, (title, _)) in enumerate(firmest.items()):
        for name in (key[0], *as_written.get(key, ())):
            names[name].append(at)
        if (typed := plainly_typed(title.text)) != title.text:
            names[name_of(words_of(typed))].append(at)
    return list(firmest.values()), names


def _vocabulary(titles: Sequence[Sequence[str]]) -> dict[str, Any]:
    uses, endings = Counter(word for words in titles for word in words), Counter(words[-1] for words in titles)
    usage: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
    spellings = Counter[str]()
    for word, count in uses.items():
        counts = usage[f"word {singular(word)}"]
        counts[0] += count
        counts[1] += endings[word]
        spellings[fold(word)] += count
    return {**usage, **_grouped("spellings", (word for word, _ in spellings.most_common()), lambda word: word[0])}


def _grouped(kind: str, texts: Iterable[str], by: Callable[[str], object]) -> dict[str, str]:
    groups = defaultdict(list)
    for text in texts:
        groups[by(text)].append(text)
    return {f"{kind} {key}": " ".join(group) for key, group in groups.items()}
