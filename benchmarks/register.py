"""Fills an empty database with the synthetic register. The acts would take hours, so it writes their rows in bulk."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model
from simple_history.utils import bulk_create_with_history

from accounts.models import User
from benchmarks.wording import Writer, zipf
from common.db.frozen import thawed
from common.db.locking import register_lock
from evidence import models as m
from evidence.identity import url_key
from evidence.importers.starter import load_vocabulary
from evidence.records.snapshots import CITATION_FIELDS, SCALAR_FIELDS, values
from occupations import models as o
from volo.search import indexing

TASKS_EACH, CATALOGUE_TITLES_EACH = 19, 55
BATCH = 1000
START = datetime(2025, 1, 1, tzinfo=UTC)
FATES = {"live": 91, "corrected": 5, "retracted": 1, "submitted": 1, "draft": 2}


@register_lock()
@thawed()
def fill(*, records: int, occupations: int = 1000) -> None:
    load_vocabulary()
    maker = Maker(occupations)
    for first in range(1, records + 1, BATCH):
        _save(row for pk in range(first, min(first + BATCH, records + 1)) for row in maker.record(pk))
    _save(maker.judgements(at=START + timedelta(minutes=records + 1)))
    indexing.rebuild()
    # PostgreSQL does not notice ids that it did not give out.
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)


def _save(rows: Iterable[Model]) -> None:
    """Rows name each other by ids given here, and foreign keys are checked at the commit, so any order will do."""
    by_model = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for model, batch in by_model.items():
        if hasattr(model, "history"):
            bulk_create_with_history(batch, model, default_date=START)
        else:
            model._default_manager.bulk_create(batch)


class Maker:
    def __init__(self, occupations: int) -> None:
        self.chance = Random(2025)
        self.write = Writer(self.chance)
        self.author = m.Contributor.for_user(User.objects.create_user("synthetic", is_superuser=True))
        self.stages, self.technologies = list(m.Stage.objects.all()), list(m.Technology.objects.all())
        # The first occupation is the busiest: of 1,000, it draws more than an eighth of the records.
        self.occupations, self.popularity = range(1, occupations + 1), zipf(occupations)
        self.editions = 0
        self.grounds: dict[int, list[int]] = defaultdict(list)
        _save(row for pk in self.occupations for row in self.occupation(pk))

    def occupation(self, pk: int) -> Iterator[Model]:
        write, slug, group = self.write, f"occupation-{pk}", self.chance.choice(o.Group.values)
        title, code = write.name(), f"{group}-{pk:04}.00"
        yield o.Occupation(pk=pk, slug=slug, title=title, summary=write.prose(2), group=group)
        yield o.OccupationSlug(occupation_id=pk, slug=slug)
        yield o.OccupationCode(occupation_id=pk, code=code, fit=o.Fit.EXACT)
        yield o.Entry(pk=pk, occupation_id=pk, code=code, title=title)
        yield from (o.EntryTitle(entry_id=pk, title=write.name()) for _ in range(CATALOGUE_TITLES_EACH))
        for order, task in enumerate(_tasks_of(pk)):
            words = {"title": write.line(5), "description": write.prose(1)}
            yield o.Task(pk=task, occupation_id=pk, slug=f"task-{order}", order=order, **words)

    def record(self, pk: int) -> Iterator[Model]:
        chance, write, at = self.chance, self.write, START + timedelta(minutes=pk)
        # More happens each year, and one date in five is known only to the month or the year.
        day = START.date() - timedelta(days=1 + int(chance.triangular(0, 3650, 0)))
        record = m.Record(
            pk=pk,
            slug=f"record-{pk}",
            headline=write.line(14),
            stage=chance.choice(self.stages),
            technology=chance.choice(self.technologies),
            event_date=day.isoformat()[: chance.choices([10, 7, 4], [80, 15, 5])[0]],
            region=write.name(),
            interested_party=write.prose(1),
            applies=write.prose(7),
            means=write.prose(5),
            not_shown=write.prose(5),
            to_check=write.prose(3),
            interpreted_by=self.author,
            interpreted_on=at.date(),
            version=1,
        )
        url = f"https://example.org/synthetic/{pk}"
        source = m.Source(pk=pk, title=write.line(9), publisher=write.name(), url=url, url_key=url_key(url))
        checked = {"verified_by": self.author, "verified_on": at.date(), "read": write.prose(1)}
        citation = m.Citation(record=record, source=source, tier=m.Tier.PRIMARY, **checked)
        drawn = chance.choices(self.occupations, cum_weights=self.popularity, k=chance.choice([1, 1, 2]))
        occupations = sorted(set(drawn))
        bearings = [
            m.Bearing(record=record, task_id=task, effect=chance.choice(m.Effect.values))
            for occupation in occupations
            for task in chance.sample(_tasks_of(occupation), chance.choice([0, 1, 1, 2, 2]))
        ]
        yield from (record, source, citation, *bearings)
        yield from self.links(record, occupations)
        yield m.Act(kind=m.Act.Kind.DRAFTED, record=record, by=self.author, at=at)

        for edition in self.editions_of(record, at):
            yield edition
            yield from self.links(edition, occupations)
            yield m.EditionCitation(edition=edition, details=source.details(), **values(citation, CITATION_FIELDS))
            yield from (m.EditionBearing(edition=edition, task_id=b.task_id, effect=b.effect) for b in bearings)
            yield from self.trail(edition, at)
            if edition.state == m.EditionState.LIVE and record.stage and record.stage.can_move:
                for bearing in bearings:
                    if bearing.effect == m.Effect.AUTOMATION:
                        self.grounds[bearing.task_id].append(edition.pk)

    def links(self, version: m.Record | m.Edition, occupations: list[int]) -> Iterator[Model]:
        model: Any = type(version)
        owner = {model._meta.model_name: version}
        yield model.writers.through(contributor=self.author, **owner)
        yield from (model.occupations.through(occupation_id=pk, **owner) for pk in occupations)

    def editions_of(self, record: m.Record, at: datetime) -> Iterator[m.Edition]:
        first = {"kind": m.EditionKind.FIRST, "number": 1, "published_by": self.author, "published_at": at}
        correction = {**first, "kind": m.EditionKind.CORRECTION, "number": 2, "note": "A figure was wrong."}
        lives: dict[str, list[dict[str, Any]]] = {
            "live": [{**first, "state": m.EditionState.LIVE}],
            "corrected": [
                {**first, "state": m.EditionState.SUPERSEDED, "ended_at": at},
                {**correction, "state": m.EditionState.LIVE},
            ],
            "retracted": [{**first, "state": m.EditionState.RETRACTED, "ended_at": at}],
            "submitted": [{"kind": m.EditionKind.FIRST}],
            "draft": [],
        }
        submission = {"record": record, "tier": m.Tier.PRIMARY, "submitted_by": self.author, "submitted_at": at}
        for life in lives[self.chance.choices(list(FATES), list(FATES.values()))[0]]:
            self.editions += 1
            yield m.Edition(pk=self.editions, **values(record, SCALAR_FIELDS), **submission, **life)

    def trail(self, edition: m.Edition, at: datetime) -> Iterator[Model]:
        signed = {"edition": edition, "by": self.author, "at": at}
        yield m.Act(kind=m.Act.Kind.SUBMITTED, record=edition.record, **signed)
        if edition.number:
            yield m.Act(kind=m.Act.Kind.PUBLISHED, record=edition.record, **signed)
        if edition.number == 1:
            yield m.RecordSlug(record=edition.record, slug=edition.slug)
        if edition.number == 2:
            yield m.Change(kind=m.Change.Kind.CORRECTION, note=edition.note, **signed)
        if edition.state == m.EditionState.RETRACTED:
            yield m.Change(kind=m.Change.Kind.RETRACTION, note="It did not happen.", **signed)

    def judgements(self, at: datetime) -> Iterator[Model]:
        """One for every task: evidenced, by up to three records, wherever any stands."""
        for task in (task for occupation in self.occupations for task in _tasks_of(occupation)):
            cited = self.grounds[task][:3]
            judgement = m.Judgement(
                pk=task,
                task_id=task,
                direction=m.Direction.AUTOMATING if cited else self.chance.choice(m.Direction.values),
                basis=m.Basis.EVIDENCED if cited else m.Basis.INFERENCE,
                reason=self.write.prose(2),
                would_change=self.write.prose(1),
                author=self.author,
                made_at=at,
                review_on=at.date() + timedelta(days=3650),
            )
            yield judgement
            yield m.Change(
                kind=m.Change.Kind.JUDGEMENT, judgement=judgement, by=self.author, at=at, note=judgement.reason
            )
            yield from (m.Ground(judgement=judgement, edition_id=edition, stood=True) for edition in cited)


def _tasks_of(occupation: int) -> range:
    return range((occupation - 1) * TASKS_EACH + 1, occupation * TASKS_EACH + 1)
