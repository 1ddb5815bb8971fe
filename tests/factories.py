"""Small builders that go through the acts, so that no test starts from a state the product cannot reach."""

from itertools import count

from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone

from accounts.models import User
from evidence import acts
from evidence.importers.starter import load_vocabulary
from evidence.models import (
    Bearing,
    Citation,
    Contributor,
    Finding,
    Measure,
    Note,
    NoteSection,
    Record,
    Source,
    Stage,
    Technology,
)
from evidence.sources.copies.documents import Document, Page
from occupations.models import Occupation

PASSWORD = "correct horse battery"
_numbers = count(1)


def user(role=None, **fields):
    """A staff account in that role's group or, with no role, one with every right."""
    fields.setdefault("username", f"editor{next(_numbers)}")
    account = User.objects.create_user(password=PASSWORD, is_staff=True, is_superuser=role is None, **fields)
    if role:
        account.groups.add(Group.objects.get(name=role))
    return account


def signed_in(account):
    client = Client()
    client.force_login(account, backend="django.contrib.auth.backends.ModelBackend")
    return client


def person(role=None, **fields):
    return Contributor.for_user(user(role, **fields))


def author():
    """The model that signs whatever a test does not sign itself."""
    return Contributor.objects.get_or_create(name="Test model", kind="model")[0]


def stage(slug="deployment"):
    if not Stage.objects.exists():
        load_vocabulary()
    return Stage.objects.get(slug=slug)


def occupation(title=None, **fields):
    return Occupation.objects.create(title=title or f"Occupation {next(_numbers)}", **fields)


def task(title=None, *, of=None, **fields):
    fields.setdefault("description", "A piece of the job.")
    return (of or occupation()).tasks.create(title=title or f"Task {next(_numbers)}", **fields)


def source(**fields):
    number = next(_numbers)
    return Source.objects.create(
        **{"title": f"Report {number}", "publisher": "Example Press", "url": f"https://example.org/{number}", **fields}
    )


def copy(source, text="", *, rest="", pages=None, origin="fetched", by=None, **fields):
    """Of a web page, with its article's `text` and the `rest`; or of a PDF, with a text for each of its `pages`."""
    parts = [Page(each) for each in pages] if pages else [Page(text), *([Page(rest, is_rest=True)] if rest else [])]
    data = "\n".join(part.text for part in parts).encode()
    defaults = {"kind": "pdf" if pages else "page", "data": data, "url": source.url if origin == "fetched" else ""}
    document = Document(origin=origin, pages=parts, **{**defaults, **fields})
    return acts.keep_copy(source=source, document=document, by=by or author())


_stage, _source = stage, source


def draft(
    headline=None,
    *,
    stage="deployment",
    technology="cognitive-automation",
    tasks=(),
    occupations=(),
    source=None,
    tier="primary",
    by=None,
    findings=(),
    measures=(),
    **fields,
):
    """A complete working copy. `tasks` is a list, all pointing to automation, or a dict of task to bearing.

    `findings` is a dict of occupation to text. Each of `measures` is a value, or a dict of a measure's fields.
    """
    by, today, source = by or author(), timezone.localdate(), source or _source()
    numbers = [each if isinstance(each, dict) else {"value": each} for each in measures]
    named = {*occupations, *dict(findings)}
    effects = tasks if isinstance(tasks, dict) else dict.fromkeys(tasks, "automation")
    defaults = {
        "headline": headline or f"Event {next(_numbers)}",
        "stage": _stage(stage),
        "technology": Technology.objects.get(slug=technology),
        "event_date": "2024-03-15",
        "applies": "One employer measured it.",
        "means": "The work is changing there.",
        "not_shown": "Nobody counted jobs.",
        "to_check": "Ask whether your team does this.",
        "interpreted_by": by,
        "interpreted_on": today,
    }
    return acts.create_draft(
        record=Record(**{**defaults, **fields}),
        occupations={*named, *(each.occupation for each in effects)} or ([] if "scope" in fields else [occupation()]),
        citations=[Citation(source=source, tier=tier, verified_by=by, verified_on=today, read="All of it")],
        bearings=[Bearing(task=each, effect=effect) for each, effect in effects.items()],
        findings=[Finding(occupation=each, text=text) for each, text in dict(findings).items()],
        measures=[Measure(source=source, **{"of": "the work", "where": "page 3", **each}) for each in numbers],
        by=by,
    )


def submitted(headline=None, *, by=None, **options):
    """The pending edition of a new record."""
    return acts.submit(record=draft(headline, by=by, **options), by=by or author())


def published(headline=None, **options):
    """The live edition of a new record."""
    return _publish(submitted(headline, **options))


def edit(record, *, by=None, **fields):
    record.refresh_from_db()
    for name, value in fields.items():
        setattr(record, name, value)
    record.save()
    acts.note_edit(record=record, by=by or author())
    return record


def revised(record, *, kind="correction", note="A figure was wrong.", **fields):
    """Edits the record and returns its new live edition."""
    return _publish(acts.submit(record=edit(record, **fields), by=author(), kind=kind, note=note))


def judgement(task, direction="automating", *, cites=(), by=None, **fields):
    fields = {"reason": "Because of what is on file.", "would_change": "A contrary study.", **fields}
    return acts.judge(task=task, direction=direction, editions=cites, by=by or author(), **fields)


def note(question, *, cites):
    """The live version of a new note."""
    draft = Note(question=question, answer="In a few places.", not_shown="How many.")
    section = NoteSection(heading="So far", text="A little.")
    acts.save_note(note=draft, sections=[(section, [edition.record for edition in cites])], by=author())
    return acts.publish_note(note=draft, by=person())


def _publish(edition):
    if edition.tier == "secondary":
        acts.cosign(edition=edition, by=person())
    acts.publish(edition=edition, by=author())
    return edition
