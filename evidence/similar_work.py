"""Similar work: judged tasks of other occupations that share detailed work activities with this one.

It is borrowed, and never evidence (rule 12). One shared activity proves little, since a butcher and a supervisor both
“clean work areas”. So the two occupations, and the wording of their statements, must agree too.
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
from occupations.models import Activity, Entry, OccupationCode, RelatedEntry, Statement, StatementActivity, Task

MOST_SHOWN = 5
# Anything weaker is a stretch. It and the weights in `_strength` were tuned with `benchmarks/similar_work.py`.
LEAST_STRENGTH = 0.2
# The best is shown alone unless others are this strong, because each further one is less likely to be right.
LEAST_STRENGTH_OF_MORE = 0.8
# About how many entries have statements, and how few of them may use an activity for it to count as rare.
ENTRIES, RARE = 923, 40
_COLUMNS = "statement", "statement__text", "statement__kind", "activity"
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


@dataclass
class _Work:
    """Some statements: each one's text and activities."""

    texts: dict[int, str] = field(default_factory=dict)
    activities: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    every_activity: set[int] = field(default_factory=set)
    # Those of the statements that most people in the job do.
    core_activities: set[int] = field(default_factory=set)

    def add(self, statement: int, text: str, kind: str, activity: int) -> None:
        if kind != Statement.Kind.SUPPLEMENTAL:
            self.core_activities.add(activity)
        self.texts[statement] = text
        self.activities[statement].add(activity)
        self.every_activity.add(activity)


def similar_work(occupation_id: int, moment: datetime | None = None, *, limit: int = MOST_SHOWN) -> list[SimilarWork]:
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
    tasks = {pk: (occupation, f"{title}. {description}") for pk, occupation, title, description in named}
    covered: defaultdict[int, _Work] = defaultdict(_Work)
    for task, *values in links.filter(statement__tasks__in=list(tasks)).values_list("statement__tasks", *_COLUMNS):
        covered[task].add(*values)

    used = Activity.objects.filter(pk__in={each for work in covered.values() for each in work.every_activity})
    spread = Count("statements__statement__entry", distinct=True)
    activities = {pk: (users, title) for pk, users, title in used.values_list("pk", spread, "title")}
    kinship = _kinship(occupation_id, own, {occupation for occupation, _ in tasks.values()})
    found = []
    for task, work in covered.items():
        occupation, wording = tasks[task]
        shared = work.every_activity & own.every_activity
        users = {each: activities[each][0] for each in work.every_activity}
        strength = kinship.get(occupation, 0) * _strength(own, work, wording, users)
        if strength >= LEAST_STRENGTH:
            titles = tuple(title for _, title in sorted(activities[each] for each in shared))
            statements = tuple(sorted(pk for pk, its in own.activities.items() if its & shared))
            found.append(SimilarWork(task, occupation, titles, statements, strength))
    best = _without_repeats(sorted(found, key=lambda each: (-each.strength, each.task_id)))[:limit]
    return best[:1] + [each for each in best[1:] if each.strength >= LEAST_STRENGTH_OF_MORE]


def _strength(own: _Work, task: _Work, wording: str, users: dict[int, int]) -> float:
    """How surely the task is work that this occupation does too. `users` counts the entries with each activity."""
    if not (shared := task.every_activity & own.every_activity):
        return 0
    weights = [
        (each, math.log(1 + ENTRIES / users[each]) / len(its)) for its in task.activities.values() for each in its
    ]
    share = sum(weight for each, weight in weights if each in shared) / sum(weight for _, weight in weights)
    breadth = min(1, 0.3 + 0.25 * len(shared)) * (1 if min(users[each] for each in shared) <= RARE else 0.7)

    centrality = 0.25 + len(shared & own.core_activities) / len(shared)
    # The editor's words say what the task is really about, where an activity may be a small part of it.
    words = _words(wording)
    in_own_words = len(words & frozenset().union(*map(_words, own.texts.values()))) / max(len(words), 1)
    likenesses = [
        max(
            (_likeness(text, own.texts[pk]) for pk, its in own.activities.items() if its & task.activities[at]),
            default=0,
        )
        for at, text in task.texts.items()
    ]
    return (
        10
        * math.pow(share, 0.75)
        * breadth
        * centrality
        * (0.1 + in_own_words)
        * (0.1 + sum(likenesses) / len(likenesses))
    )


def _kinship(occupation_id: int, own: _Work, others: Collection[int]) -> dict[int, float]:
    """How alike each of those occupations is to this one as a whole: by activities, and by being listed as related."""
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
        occupation: max(
            math.sqrt(_cosine(own.every_activity, activities[code])) * (1.4 if code in related else 1) for code in its
        )
        for occupation, its in pages.items()
    }


def _without_repeats(found: Iterable[SimilarWork]) -> list[SimilarWork]:
    """Three kinds of teacher all mark work. The strongest of them speaks for the rest."""
    firsts: dict[tuple[str, ...], SimilarWork] = {}
    for each in found:
        firsts.setdefault(each.activities, each)
    return list(firsts.values())


def _likeness(one: str, other: str) -> float:
    return _cosine(_words(one), _words(other))


def _cosine(one: Collection[object], other: Collection[object]) -> float:
    return sum(each in other for each in one) / math.sqrt(len(one) * len(other) or 1)


@lru_cache(maxsize=2000)
def _words(text: str) -> frozenset[str]:
    words = [word for word in re.findall(r"[^\W\d]+", text.lower()) if not _FILLERS.fullmatch(word)]
    return frozenset(Stemmer("english", 0).stemWords(words))
