"""All that a draft can set on an occupation's page, as plain values that can be laid over one another and compared."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from common.merging import Merged, members, parts, rows, text, whole
from evidence.assessments.serializers import Content
from occupations.models import Fit


@dataclass(frozen=True)
class Verdict:
    direction: str = ""
    reason: str = ""
    limits: str = ""
    would_change: str = ""
    cites: list[str] = field(default_factory=list)
    # None where it is not stated, which differs from naming no record (rule 15).
    draws_on: list[str] | None = None
    # It explains one change, so a live page has none for a later judgement to inherit.
    withdrawal_reason: str = ""

    def __bool__(self) -> bool:
        return self != Verdict()


@dataclass(frozen=True)
class PageTask:
    slug: str
    title: str = ""
    description: str = ""
    statements: list[int] = field(default_factory=list)
    retired: bool = False
    judgement: Verdict = field(default_factory=Verdict)

    def with_changes(self, content: Content) -> Self:
        task = replace(self, **{**content, "judgement": replace(self.judgement, **content.get("judgement", {}))})
        judgement = replace(task.judgement, cites=sorted(task.judgement.cites))
        return replace(task, statements=sorted(task.statements), judgement=judgement)


@dataclass(frozen=True)
class Page:
    """The empty page is that of an occupation which does not exist yet."""

    slug: str = ""
    title: str = ""
    summary: str = ""
    group: str = ""
    onet_code: str = ""
    onet_fit: str = Fit.EXACT.value
    job_titles: list[str] = field(default_factory=list)
    answer: str = ""
    check: str = ""
    draws_on: list[str] | None = None
    tasks: list[PageTask] = field(default_factory=list)

    @property
    def whole_answer(self) -> tuple[str, str, list[str] | None]:
        return self.answer, self.check, self.draws_on if self.answer else None

    @property
    def current_tasks(self) -> list[PageTask]:
        return [task for task in self.tasks if not task.retired]

    @property
    def records(self) -> set[str]:
        """The slugs of all that it cites, or says it draws on."""
        verdicts = [task.judgement for task in self.tasks]
        lists = [self.draws_on, *(each.cites for each in verdicts), *(each.draws_on for each in verdicts)]
        return {slug for slugs in lists for slug in slugs or ()}

    def task(self, slug: str) -> PageTask:
        """An empty one, if the page has no such task."""
        return next((task for task in self.tasks if task.slug == slug), PageTask(slug))

    def has_task(self, slug: str) -> bool:
        return any(task.slug == slug for task in self.tasks)

    def with_changes(self, content: Content) -> Self:
        """What publishing that draft would leave. Each of its tasks must have a slug."""
        listed = {each["slug"]: self.task(each["slug"]).with_changes(each) for each in content.get("tasks", [])}
        present = {task.slug: task for task in self.tasks}
        sets_order = all(task.slug in listed for task in self.current_tasks)
        order = list(listed if sets_order else present | listed)
        for position, slug in enumerate(present):
            if slug not in order:
                order.insert(position, slug)
        return replace(self, **{**content, "tasks": [(present | listed)[slug] for slug in order]})

    def changes_from(self, live: "Page") -> Content:
        """The least draft that turns that page into this one."""
        tasks = [{"slug": task.slug, **_differing(asdict(task), asdict(live.task(task.slug)))} for task in self.tasks]
        # A new address names no occupation yet, so the code has to.
        code = {"onet_code": self.onet_code, "onet_fit": self.onet_fit} if self.slug != live.slug else {}
        return {"slug": self.slug, **code, **_differing(asdict(self), asdict(live)), "tasks": tasks}

    def merge(self, mine: "Page", theirs: "Page") -> Merged["Page"]:
        """Two people's changes to this page. A clash's path leads through `keyed()`."""
        merged, clashes = _PAGE(self.keyed(), mine.keyed(), theirs.keyed())
        return Merged(Page.from_keyed(merged), clashes)

    def keyed(self) -> dict[str, Any]:
        return asdict(self) | {"tasks": {task.slug: asdict(task) for task in self.tasks}}

    @classmethod
    def from_keyed(cls, keyed: dict[str, Any]) -> Self:
        return cls().with_changes(keyed | {"tasks": list(keyed["tasks"].values())})


def _merge_verdict(base: Content, mine: Content, theirs: Content) -> Merged[Content]:
    """A reason never joins a direction that it was not written for."""
    return (_VERDICT if mine["direction"] == theirs["direction"] else whole)(base, mine, theirs)


_VERDICT = parts({"reason": text, "limits": text, "would_change": text, "withdrawal_reason": text, "cites": members})
_TASK = parts({"description": text, "statements": members, "judgement": _merge_verdict})
_TASKS = rows(_TASK, blank=asdict(PageTask("")))
_PAGE = parts({"summary": text, "answer": text, "check": text, "job_titles": members, "tasks": _TASKS})


def _differing(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    changed = {name: value for name, value in new.items() if value != old[name]}
    return {name: _differing(value, old[name]) if isinstance(value, dict) else value for name, value in changed.items()}
