"""Offering one of the starter's occupations. Each value is offered once, and never in place of an editor's own."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from django.core.exceptions import ValidationError

from evidence import acts
from evidence.assessments.baseline import live_page
from evidence.assessments.draws_on import refusals
from evidence.assessments.naming import find_occupation
from evidence.assessments.page import Page, PageTask, Verdict
from evidence.assessments.serializers import Content, clean_content
from evidence.importers.starter.files import Entry
from evidence.importers.starter.results import Offer, Result, held_up_by
from evidence.models import AssessmentDraft, Contributor, DraftRevision, DraftStatus, Judgement
from occupations.models import Occupation, Task

# A value of a page, by the slug of its task ("" for the occupation's own) and its field.
Key = tuple[str, str]
ANSWER = ("", "answer")
# Rule 4 wants a public reason where a later starter makes an inference of what an earlier one called evidenced.
WITHDRAWAL = "On a second look, the record that we cited does not by itself establish this about the task."


def offer_assessment(slug: str, entry: Entry, author: Contributor, awaited: Mapping[str, Entry]) -> Offer:
    """`awaited` has the records that are about to be published or changed."""
    try:
        return _offer(
            clean_content({**entry, "slug": slug}), author, awaited, origin=f"starter/occupations/{slug}.toml"
        )
    except ValidationError as refusal:
        faults = getattr(refusal, "message_dict", {"draft": refusal.messages})
        return Offer(Result.LEFT, obstacle=" ".join(f"{field}: {' '.join(said)}" for field, said in faults.items()))


def _offer(content: Content, author: Contributor, awaited: Mapping[str, Entry], origin: str) -> Offer:
    drafts = AssessmentDraft.objects.filter(proposed_by=author, origin=origin).values_list("pk", flat=True)
    earlier = [DraftRevision.objects.select_related("draft").get(draft=pk, number=1) for pk in drafts]
    occupation = find_occupation(content)
    live, wanted = live_page(occupation), Page().with_changes(content)
    if any(revision.draft.is_open for revision in earlier):
        return Offer(Result.WAITING, has_more=True)
    if not _is_starters(occupation, live, author, earlier):
        return Offer(Result.LEFT)

    offered = [_values(Page().with_changes(revision.content)) for revision in earlier]
    present = _values(live)
    theirs = _editors_own(occupation, live, author, offered) if occupation and live.tasks else set()
    if any(_disagree(present.get(key), value) for key, value in _values(wanted).items() if key in theirs):
        # The starter's answer sums up its own judgements.
        theirs.add(ANSWER)
    new = {
        key: value
        for key, value in _values(wanted).items()
        if value != present.get(key) and key not in theirs and all(value != each.get(key) for each in offered)
    }
    if live.tasks:
        new = _sparing(new, live, offered)
    waiting = new.keys() & set(_unsettled(live, wanted, awaited))
    lacking = {key: slugs for key in new.keys() - waiting if (slugs := _not_live(new[key]))}
    obstacle = held_up_by({slug for slugs in lacking.values() for slug in slugs}) if lacking else ""
    held = waiting | lacking.keys() | ({ANSWER} if waiting or lacking else set())
    if ready := {key: value for key, value in new.items() if key not in held}:
        _, is_new = acts.propose_assessment(
            content=_content(ready, live, wanted), by=author, origin=origin, match_catalogue=False
        )
        result = Result.OFFERED if is_new else Result.UNCHANGED
    else:
        result = Result.WAITING if waiting else Result.LEFT if lacking else Result.UNCHANGED
    return Offer(result, bool(waiting), obstacle)


def _disagree(theirs: Any, ours: Any) -> bool:
    return isinstance(theirs, Verdict) and theirs.direction != ours.direction


def _unsettled(live: Page, wanted: Page, awaited: Mapping[str, Entry]) -> Iterator[Key]:
    """Prose goes after the page's records, or publishing them would put it under review, or date it (rules 15, 16)."""
    coming = [
        each for slug, each in awaited.items() if slug in wanted.records or wanted.slug in each.get("occupations", [])
    ]
    if not coming:
        return
    yield ANSWER
    borne_on = {row["task"] for each in coming for row in each.get("bearings", [])}
    for task in wanted.tasks:
        if live.has_task(task.slug) or _named(task.judgement) or f"{wanted.slug}/{task.slug}" in borne_on:
            yield task.slug, "judgement"


def _is_starters(occupation: Occupation | None, live: Page, author: Contributor, earlier: list[DraftRevision]) -> bool:
    """False where editors have assessed the job themselves, or have declined to add it."""
    if not live.tasks:
        return not earlier
    was_accepted = any(revision.draft.status == DraftStatus.PUBLISHED for revision in earlier)
    return was_accepted or Judgement.objects.filter(task__occupation=occupation, author=author).exists()


def _values(page: Page) -> dict[Key, Any]:
    """Those that are not empty. What only makes sense together is one value."""
    values: dict[Key, Any] = {("", name): getattr(page, name) for name in ("title", "summary", "group", "job_titles")}
    values["", "code"] = page.onet_code and {"onet_code": page.onet_code, "onet_fit": page.onet_fit}
    values[ANSWER] = page.answer and {"answer": page.answer, "check": page.check, "draws_on": page.draws_on}
    for task in page.tasks:
        for name in ("title", "description", "statements"):
            values[task.slug, name] = getattr(task, name)
        values[task.slug, "judgement"] = replace(task.judgement, withdrawal_reason="")
    return {key: value for key, value in values.items() if value}


def _editors_own(occupation: Occupation, live: Page, author: Contributor, offered: list[dict[Key, Any]]) -> set[Key]:
    """The values on the live page that the starter did not put there."""
    first = _first_wording(occupation)
    judgements = Judgement.objects.current().filter(task__occupation=occupation).select_related("task", "author")
    judgements = judgements.order_by().prefetch_related("writers")
    by_starter = {(each.task.slug, "judgement") for each in judgements if each.drafters == [author]}
    # These keep no history. Job titles are only added to, and a change of code is shown like any other.
    unknown = {("", "job_titles"), ("", "code")}
    return {
        key
        for key, value in _values(live).items()
        if key not in by_starter | unknown and all(value != each.get(key) for each in (first, *offered))
    }


def _first_wording(occupation: Occupation) -> dict[Key, Any]:
    occupations: Any = Occupation.history
    tasks: Any = Task.history
    wording: dict[Key, Any] = {}
    for row in occupations.filter(id=occupation.pk, history_type="+"):
        wording |= {("", name): getattr(row, name) for name in ("title", "summary", "group")}
    for row in tasks.filter(occupation_id=occupation.pk, history_type="+"):
        wording |= {(row.slug, name): getattr(row, name) for name in ("title", "description")}
    return wording


def _sparing(new: dict[Key, Any], live: Page, offered: list[dict[Key, Any]]) -> dict[Key, Any]:
    """Takes no job title away, and leaves out the tasks that an editor retired or would not have."""
    unwanted = {task.slug for task in live.tasks if task.retired}
    unwanted |= {slug for each in offered for slug, _ in each if slug and not live.has_task(slug)}
    kept = {key: value for key, value in new.items() if key[0] not in unwanted}
    known = {*live.job_titles, *(title for each in offered for title in each.get(("", "job_titles"), []))}
    if added := [title for title in kept.pop(("", "job_titles"), []) if title not in known]:
        kept["", "job_titles"] = [*live.job_titles, *added]
    return kept


def _named(value: Any) -> list[str]:
    """The records that a judgement or an answer rests on."""
    if isinstance(value, Verdict):
        return [*value.cites, *(value.draws_on or ())]
    return value.get("draws_on") or [] if isinstance(value, dict) else []


def _not_live(value: Any) -> set[str]:
    return {slug for slug in _named(value) if refusals([slug], already=None)}


def _content(values: dict[Key, Any], live: Page, wanted: Page) -> Content:
    content: Content = {"slug": wanted.slug}
    tasks: dict[str, Content] = {}
    for (slug, name), value in values.items():
        if slug:
            task = tasks.setdefault(slug, {"slug": slug})
            task[name] = _judgement(value, live.task(slug)) if isinstance(value, Verdict) else value
        else:
            content |= value if isinstance(value, dict) else {name: value}
    # An unassessed entry is found by its code, even where that is no change.
    named = {"onet_code": wanted.onet_code, "onet_fit": wanted.onet_fit} if not live.tasks else {}
    return content | named | {"tasks": list(tasks.values())}


def _judgement(verdict: Verdict, was: PageTask) -> Content:
    withdraws = was.judgement.cites and not verdict.cites
    return asdict(verdict) | {"withdrawal_reason": WITHDRAWAL if withdraws else ""}
