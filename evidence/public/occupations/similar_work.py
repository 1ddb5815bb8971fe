"""Similar work: judged tasks of other occupations that share detailed work activities with this one.

It is borrowed, and never evidence (rule 12). One shared activity proves little, since a butcher and a supervisor both
“clean work areas”. So the two occupations, and the wording of the task, must agree too.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.db.models import Count, Q
from Stemmer import Stemmer

from evidence.models import Judgement
from evidence.public.names import Names, TaskName
from evidence.public.occupations.positions import Position, current_positions
from occupations.models import Activity, Entry, OccupationCode, RelatedEntry, StatementActivity, Task

MOST_SHOWN = 5
# Anything weaker is a stretch. `benchmarks/similar_work.py` measures a change to it, or to `_strength`.
LEAST_STRENGTH = 0.43
# The best is shown alone unless others are this strong, because each further one is less likely to be right.
LEAST_STRENGTH_OF_MORE = 0.8
# About how many entries have statements. An activity is rare if few of them use it.
ENTRIES = 923
_COLUMNS = "statement", "statement__text", "activity"
_FILLERS = re.compile(
    "a|an|and|are|as|at|be|by|each|ensure|for|from|how|in|including|into|is|its?|not|of|on|or|other|so|such|that|the|"
    "their|them|they|to|up|use|using|what|when|who|with|work"
)


@dataclass(frozen=True)
class SimilarWork:
    task_id: int
    # The other occupation, whose task it is.
    occupation_id: int
    # What the two share, rarest first, in the O*NET database's words.
    activities: tuple[str, ...]
    # This occupation's own statements that involve those activities.
    statement_ids: tuple[int, ...]
    strength: float


@dataclass(frozen=True)
class SimilarTask:
    """As the page shows it: named, and with its judgement."""

    task: TaskName
    judgement: Position
    # What the two occupations share, rarest first.
    activities: tuple[str, ...]


@dataclass
class _Work:
    """Some statements: each one's text and activities."""

    texts: dict[int, str] = field(default_factory=dict)
    activities: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    every_activity: set[int] = field(default_factory=set)
    words: set[str] = field(default_factory=set)

    def add(self, statement: int, text: str, activity: int) -> None:
        self.texts[statement] = text
        self.words |= _words(text)
        self.activities[statement].add(activity)
        self.every_activity.add(activity)


@dataclass(frozen=True)
class _Kinship:
    """How alike two occupations are as wholes."""

    # Of their activities, from 0 to 1.
    overlap: float = 0
    # The catalogue lists them as related.
    related: bool = False


def read_similar_work(occupation_id: int) -> list[SimilarTask]:
    found = similar_work(occupation_id)
    ids = [each.task_id for each in found]
    names, positions = Names(None, tasks=ids), current_positions(ids)
    return [SimilarTask(names.tasks[each.task_id], positions[each.task_id], each.activities) for each in found]


def similar_work(occupation_id: int, moment: datetime | None = None) -> list[SimilarWork]:
    """Strongest first, among tasks that had a judgement at that moment. It takes at most seven queries."""
    codes = OccupationCode.objects.onet().filter(occupation=occupation_id).values("code")
    links, own = StatementActivity.objects.filter(statement__retired=False), _Work()
    for row in links.filter(statement__entry__code__in=codes).values_list(*_COLUMNS):
        own.add(*row)
    if not own.texts:
        return []

    judged = Task.objects.current().filter(pk__in=Judgement.objects.as_of(moment).values("task"))
    sharing = Task.statements.through.objects.filter(statement__activities__activity__in=own.every_activity)
    others = judged.filter(pk__in=sharing.values("task")).exclude(occupation=occupation_id)
    named = others.values_list("pk", "occupation", "title", "description")
    tasks = {pk: (occupation, title, description) for pk, occupation, title, description in named}
    covered: defaultdict[int, _Work] = defaultdict(_Work)
    for task, *values in links.filter(statement__tasks__in=list(tasks)).values_list("statement__tasks", *_COLUMNS):
        covered[task].add(*values)

    used = Activity.objects.filter(pk__in={each for work in covered.values() for each in work.every_activity})
    spread = Count("statements__statement__entry", distinct=True)
    activities = {pk: (users, title) for pk, users, title in used.values_list("pk", spread, "title")}
    kinship = _kinship(occupation_id, own, {occupation for occupation, _, _ in tasks.values()})
    found = []
    for task, work in covered.items():
        occupation, title, description = tasks[task]
        if not (shared := work.every_activity & own.every_activity):
            continue
        rarity = sum(math.log(1 + ENTRIES / activities[each][0]) for each in shared)
        strength = _strength(own, work, title, description, kinship.get(occupation, _Kinship()), rarity)
        if strength >= LEAST_STRENGTH:
            titles = tuple(name for _, name in sorted(activities[each] for each in shared))
            statements = tuple(sorted(pk for pk, its in own.activities.items() if its & shared))
            found.append(SimilarWork(task, occupation, titles, statements, strength))
    best = _without_repeats(sorted(found, key=lambda each: (-each.strength, each.task_id)))[:MOST_SHOWN]
    return best[:1] + [each for each in best[1:] if each.strength >= LEAST_STRENGTH_OF_MORE]


def _strength(own: _Work, task: _Work, title: str, description: str, kinship: _Kinship, rarity: float) -> float:
    """The chance that this occupation does the task too. The weights are a logistic fit to model-labelled pairs."""
    title_words = _words(title)
    words = title_words | _words(description)
    # Words that the editor and the task's statements agree on, such as “wheel”, often tie it to another setting.
    foreign_words = (words & task.words) - own.words
    log_odds = (
        -4.04
        + 0.69 * math.log(rarity)
        + 2.23 * math.sqrt(kinship.overlap)
        + 0.73 * kinship.related
        + 5.65 * max(_cosine(words, _words(text)) for text in own.texts.values())
        + 0.73 * len(title_words & own.words) / max(len(title_words), 1)
        - 0.37 * len(foreign_words)
    )
    # The logistic function, in a form that cannot overflow.
    return (1 + math.tanh(log_odds / 2)) / 2


def _kinship(occupation_id: int, own: _Work, others: Collection[int]) -> dict[int, _Kinship]:
    pages = defaultdict(set)
    holders = OccupationCode.objects.onet().filter(occupation__in=[occupation_id, *others])
    for occupation, code in holders.values_list("occupation", "code"):
        pages[occupation].add(code)
    codes = pages.pop(occupation_id, set())
    entries = Entry.objects.filter(code__in=codes)
    pairs = RelatedEntry.objects.filter(Q(entry__in=entries) | Q(other__in=entries)).order_by()
    related = codes.union(*pairs.values_list("entry__code", "other__code"))
    activities = defaultdict(set)
    links = StatementActivity.objects.filter(statement__entry__code__in=set().union(*pages.values()))
    for code, activity in links.filter(statement__retired=False).values_list("statement__entry__code", "activity"):
        activities[code].add(activity)
    return {
        occupation: _Kinship(max(_cosine(own.every_activity, activities[code]) for code in its), bool(its & related))
        for occupation, its in pages.items()
    }


def _without_repeats(found: Iterable[SimilarWork]) -> list[SimilarWork]:
    """Three kinds of teacher all mark work. The strongest of them speaks for the rest."""
    firsts: dict[tuple[str, ...], SimilarWork] = {}
    for each in found:
        firsts.setdefault(each.activities, each)
    return list(firsts.values())


def _cosine(one: Collection[object], other: Collection[object]) -> float:
    return sum(each in other for each in one) / math.sqrt(len(one) * len(other) or 1)


@lru_cache(maxsize=2000)
def _words(text: str) -> frozenset[str]:
    words = [word for word in re.findall(r"[^\W\d]+", text.lower()) if not _FILLERS.fullmatch(word)]
    return frozenset(Stemmer("english", 0).stemWords(words))
