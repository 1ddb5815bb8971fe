"""Loads the files in fixtures/ through the same acts as an editor's work."""

import tomllib
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from django.conf import settings

from common.db.locking import register_lock
from evidence import acts
from evidence.models import Bearing, Citation, Contributor, ContributorKind, Edition, Record, Source, Stage, Technology
from occupations.catalogue.placing import save_codes
from occupations.models import Occupation, OccupationCode, Task

STARTER_AUTHOR = "Claude, for the starter register"


@register_lock()
def load_vocabulary() -> None:
    vocabulary = _read(_fixtures() / "vocabulary.toml")
    for model, terms in ((Stage, vocabulary["stages"]), (Technology, vocabulary["technologies"])):
        for order, term in enumerate(terms, 1):
            model.objects.get_or_create(slug=term["slug"], defaults={**term, "order": order})


@register_lock()
def load_starter() -> None:
    """Expects the vocabulary and a register that holds at most the imported catalogue."""
    author = Contributor.objects.create(name=STARTER_AUTHOR, kind=ContributorKind.MODEL)
    occupations, records = _read_folder("occupations"), _read_folder("records")
    for slug, entry in occupations.items():
        _add_occupation(slug, entry)
    earlier = {slug: [entry["follows"]] if "follows" in entry else [] for slug, entry in records.items()}
    for slug in TopologicalSorter(earlier).static_order():
        _add_record(slug, records[slug], author)
    for slug, entry in occupations.items():
        for task in entry["tasks"]:
            _add_judgement(_task(f"{slug}/{task['slug']}"), task["judgement"], author)


def _add_occupation(slug: str, entry: dict[str, Any]) -> None:
    occupation = Occupation.objects.create(
        slug=slug, title=entry["title"], summary=entry["summary"].strip(), group=entry["group"]
    )
    for title in entry["job_titles"]:
        occupation.job_titles.create(title=title)
    save_codes([OccupationCode(occupation=occupation, code=entry["onet_code"], fit=entry["onet_fit"])])
    for order, task in enumerate(entry["tasks"], 1):
        occupation.tasks.create(slug=task["slug"], title=task["title"], description=task["description"], order=order)


def _add_record(slug: str, entry: dict[str, Any], author: Contributor) -> None:
    plain = ("headline", "event_date", "reported_date", "region", "interested_party", "applies", "means", "not_shown")
    record = acts.create_draft(
        record=Record(
            **{name: entry.get(name, "") for name in (*plain, "relation")},
            slug=slug,
            to_check=entry["check"],
            stage=Stage.objects.get(slug=entry["stage"]),
            technology=Technology.objects.get(slug=entry["technology"]),
            follows=Record.objects.get(slug=entry["follows"]) if "follows" in entry else None,
            interpreted_by=author,
            interpreted_on=entry["interpreted_on"],
        ),
        occupations=[Occupation.objects.get(slug=occupation) for occupation in entry["occupations"]],
        citations=[_citation(citation, author) for citation in entry["citations"]],
        bearings=[Bearing(task=_task(row["task"]), effect=row["effect"]) for row in entry.get("bearings", [])],
        by=author,
    )
    if entry["state"] != "draft":
        edition = acts.submit(record=record, by=author)
        if entry["state"] == "published":
            acts.publish(edition=edition, by=author)


def _citation(entry: dict[str, Any], author: Contributor) -> Citation:
    return Citation(
        source=acts.add_source(source=Source(**{name: entry[name] for name in Source.DETAILS if name in entry})),
        tier=entry["tier"],
        verified_by=author if "verified_on" in entry else None,
        verified_on=entry.get("verified_on"),
        read=entry["read"],
    )


def _add_judgement(task: Task, entry: dict[str, Any], author: Contributor) -> None:
    acts.judge(
        task=task,
        direction=entry["direction"],
        reason=entry["reason"],
        would_change=entry["would_change"],
        editions=[Edition.objects.live().get(slug=slug) for slug in entry["cites"]],
        by=author,
    )


def _task(reference: str) -> Task:
    occupation, slug = reference.split("/")
    return Task.objects.get(occupation__slug=occupation, slug=slug)


def _fixtures() -> Path:
    return Path(settings.CONTENT_DIR) / "fixtures"


def _read_folder(name: str) -> dict[str, dict[str, Any]]:
    return {path.stem: _read(path) for path in sorted((_fixtures() / "starter" / name).glob("*.toml"))}


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
