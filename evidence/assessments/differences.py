"""How two pages, or two baselines, differ, in an editor's words."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from common.diffs import Difference
from evidence.assessments.baseline import Baseline
from evidence.assessments.page import Page, PageTask
from evidence.models import Direction, Edition
from occupations.models import Fit, Group, Statement

LABELS = {
    "slug": "address",
    "onet_code": "O*NET code",
    "onet_fit": "fit",
    "job_titles": "job titles",
    "draws_on": "draws on",
    "would_change": "what would change it",
    "withdrawal_reason": "reason for withdrawing evidence",
}
CHOICES: dict[str, dict[Any, Any]] = {
    "group": dict(Group.choices),
    "onet_fit": dict(Fit.choices),
    "direction": dict(Direction.choices),
    "retired": {True: "Retired", False: "Current"},
}


def differences(old: Page, new: Page) -> Iterator[Difference]:
    before, after = asdict(old) | {"tasks": ""}, asdict(new) | {"tasks": ""}
    yield from _between(before, after)
    for task in new.tasks:
        if old.has_task(task.slug):
            yield from _between(_parts(old.task(task.slug)), _parts(task), of=task.title)
        else:
            yield Difference("New task", "", task.title)
    yield from (Difference("Task removed", task.title, "") for task in old.tasks if not new.has_task(task.slug))
    kept = [[task.slug for task in one.tasks if other.has_task(task.slug)] for one, other in ((old, new), (new, old))]
    if kept[0] != kept[1]:
        yield Difference("Order of tasks", *("; ".join(new.task(slug).title for slug in slugs) for slugs in kept))


def evidence_changes(old: Baseline, new: Baseline) -> list[str]:
    changed = {record for record, _ in old.evidence.items() ^ new.evidence.items()}
    editions = Edition.objects.filter(pk__in=[(old.evidence | new.evidence)[record][0] for record in changed])
    return [
        f"“{edition}” {_what_befell(old.evidence.get(edition.record_id), new.evidence.get(edition.record_id))}."
        for edition in editions.order_by("pk")
    ]


def _what_befell(was: tuple[int, bool] | None, now: tuple[int, bool] | None) -> str:
    if was is None:
        return "is newly on file"
    if now is None:
        return "was retracted, or is no longer filed here"
    if was[0] != now[0]:
        return "has a new edition"
    return "can now carry a judgement" if now[1] else "can no longer carry a judgement"


def _parts(task: PageTask) -> dict[str, Any]:
    return asdict(task) | {"judgement": ""} | asdict(task.judgement)


def _between(before: dict[str, Any], after: dict[str, Any], of: str = "") -> Iterator[Difference]:
    for name, value in after.items():
        if value != before[name]:
            label = LABELS.get(name, name)
            label = f"{of}: {label}" if of else label[0].upper() + label[1:]
            yield Difference(label, _shown(name, before[name]), _shown(name, value))


def _shown(name: str, value: Any) -> str:
    if name == "draws_on" and not value:
        return "Not stated" if value is None else "No record"
    if name == "statements":
        texts = dict(Statement.objects.filter(pk__in=value).values_list("pk", "text"))
        return "\n".join(texts.get(number, str(number)) for number in value)
    return ", ".join(map(str, value)) if isinstance(value, list) else str(CHOICES.get(name, {}).get(value, value))
