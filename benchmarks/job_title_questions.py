"""What `job_titles.py` asks, and which answers count as right. Each set has a part to tune on and a part to report."""

import hashlib
import random
import string
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from rapidfuzz import fuzz

from common.imports.files import InputFile
from common.imports.tables import Layout, read_table
from occupations.models import Concept, ConceptLabel, ConceptLink, Entry, EntryTitle
from volo.search.job_titles.catalogue_titles import everyday_titles, everyday_titles_abroad
from volo.search.job_titles.names import forms_of, genders_of, name_of, parts_of, words_of
from volo.search.words import stem

SEED = 1
PARTS = {"test": 0, "dev": 1}
LISTS = tomllib.loads(Path(__file__).with_name("job_titles.toml").read_text("utf-8"))
SLIPS_OF_EACH = 5
_ONS_TITLE, _ONS_GROUP = "INDEXOCC_-_natural_word_order", "ISCO-08 code based on SOC2020"

# What was typed, and the beginnings of the codes that count as right.
Questions = dict[str, tuple[str, ...]]


def bucket(text: str, buckets: int) -> int:
    return int(hashlib.sha256(f"{SEED}:{text}".encode()).hexdigest(), 16) % buckets


def half(texts: Iterable[str], split: str) -> list[str]:
    return [text for text in texts if bucket(text, 2) == PARTS[split]]


def listed(name: str, split: str) -> Questions:
    return {text: tuple(LISTS[name][text]) for text in half(LISTS[name], split)}


def identities(title: str) -> tuple[str, str]:
    """Titles that share either are the same title, whatever the order, endings or spacing of their words."""
    words = words_of(title)
    return " ".join(sorted(map(stem, words))), name_of(words)


def hold_out(split: str) -> Questions:
    """Deletes a tenth of the O*NET titles, under every occupation, source and spelling, and returns them."""
    names = list(Entry.objects.values_list("title", flat=True))
    kept = chain(names, *map(parts_of, names), *everyday_titles().values())
    cannot_go = {identity for title in kept for identity in identities(title)}
    stored = EntryTitle.objects.values_list("pk", "entry__code", "title", "short_title")
    rows = [(pk, code, forms_of(title, short_title)) for pk, code, title, short_title in stored]
    # While tuning, the test tenth is out of sight altogether.
    going = {
        forms[0]: tenth
        for _, _, forms in rows
        if cannot_go.isdisjoint(identities(forms[0]))
        and (tenth := bucket(identities(forms[0])[0], 10)) in (PARTS[split], PARTS["test"])
    }
    gone = {identity for title in going for identity in identities(title)}
    codes, doomed = defaultdict(set), set()
    for pk, code, forms in rows:
        for identity in gone.intersection(identity for form in forms for identity in identities(form)):
            codes[identity].add(code)
            doomed.add(pk)
    EntryTitle.objects.filter(pk__in=doomed).delete()
    _delete_labels(gone)
    asked = {identities(title)[0]: title for title, tenth in sorted(going.items()) if tenth == PARTS[split]}
    return {title: tuple(code for each in identities(title) for code in codes[each]) for title in asked.values()}


def hold_out_labels(language: str, split: str) -> Questions:
    """Deletes a tenth of ESCO's titles in that language, each with its other gender and its near spellings."""
    codes, labels = defaultdict(list), defaultdict(list)
    for uri, code in ConceptLink.objects.values_list("uri", "onet_code"):
        codes[uri].append(code)
    for uri, text in ConceptLabel.objects.filter(language=language).order_by("text").values_list("uri", "text"):
        labels[uri].append(genders_of(text))
    questions, gone = defaultdict[str, tuple[str, ...]](tuple), set[str]()
    for uri, its in sorted(labels.items()):
        for family in _families(its):
            tenth = bucket(family[0], 10)
            if tenth in (PARTS[split], PARTS["test"]):
                gone.update(identity for title in family for identity in identities(title))
            if tenth == PARTS[split] and codes[uri]:
                questions[family[bucket(uri, len(family))]] += tuple(codes[uri])
    _delete_labels(gone)
    # One that is also on another list, such as Barista, would be found as that.
    kept = {name_of(words_of(form)) for title in _other_titles() for form in forms_of(*title)}
    return {title: right for title, right in questions.items() if name_of(words_of(title)) not in kept}


def british(index: Path, split: str) -> Questions:
    """Titles that the ONS codes to one ISCO group without a qualifier. Any occupation linked to that group is right."""
    groups = defaultdict(set)
    for row in read_table(InputFile.from_path(index), Layout([_ONS_TITLE, _ONS_GROUP, "IND", "ADD"])).rows:
        if row[_ONS_GROUP].isdecimal() and not row["IND"] and not row["ADD"]:
            groups[row[_ONS_TITLE]].add(row[_ONS_GROUP].zfill(4))
    codes, concepts = defaultdict(set), dict(Concept.objects.values_list("uri", "code"))
    for uri, code in ConceptLink.objects.values_list("uri", "onet_code"):
        codes[concepts.get(uri, "")[:4]].add(code)
    only = {title: min(its) for title, its in groups.items() if len(its) == 1}
    return {title: tuple(codes[only[title]]) for title in half(only, split) if codes[only[title]]}


def with_slips(questions: Questions) -> Questions:
    """Each title several times, each time with one letter dropped, added, changed or swapped, the first included."""
    slipped = {}
    for title, right in questions.items():
        chance = random.Random(f"{SEED}:{title}")
        for _ in range(SLIPS_OF_EACH):
            at = chance.choice([at for at, letter in enumerate(title) if letter.isalpha()])
            before, rest, letter = title[:at], title[at:], chance.choice(string.ascii_lowercase)
            slip = before + chance.choice([rest[1:], letter + rest, letter + rest[1:], rest[1::-1] + rest[2:]])
            if slip.lower() != title.lower():
                slipped[slip] = right
    return slipped


def nonsense(split: str) -> list[str]:
    chance = random.Random(f"{SEED}:{split}")

    def word() -> str:
        return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 10)))

    return [" ".join(word() for _ in range(chance.randint(1, 3))) for _ in range(500)]


def _families(labels: list[list[str]]) -> list[list[str]]:
    """One occupation's titles, with those that are much alike put together."""
    families: list[set[str]] = []
    for forms in labels:
        alike = [each for each in families if any(fuzz.ratio(a.lower(), b.lower()) >= 80 for a in each for b in forms)]
        families = [*(each for each in families if each not in alike), set(forms).union(*alike)]
    return list(map(sorted, families))


def _delete_labels(gone: set[str]) -> None:
    labels = ConceptLabel.objects.values_list("pk", "text")
    doomed = [pk for pk, text in labels if any(not gone.isdisjoint(identities(form)) for form in genders_of(text))]
    ConceptLabel.objects.filter(pk__in=doomed).delete()


def _other_titles() -> Iterable[tuple[str, ...]]:
    lists = [everyday_titles(), *everyday_titles_abroad().values()]
    everyday = ((form,) for each in lists for title in chain(*each.values()) for form in genders_of(title))
    return chain(Entry.objects.values_list("title"), EntryTitle.objects.values_list("title", "short_title"), everyday)
