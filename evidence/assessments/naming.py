"""Working out which occupation, tasks and records a draft means."""

from django.core.exceptions import ValidationError
from django.db.models import F

from common.slugs import free_slug, slug_from
from evidence.assessments.page import Page
from evidence.assessments.serializers import Content
from evidence.models import Edition
from occupations.models import Fit, Group, Occupation
from occupations.models.occupation import exact_holder
from occupations.models.task import title_key


def find_occupation(content: Content) -> Occupation | None:
    """None means that the draft creates it. A new slug with an unassessed entry's code gives that entry the slug."""
    slug = content.get("slug")
    if slug and (named := Occupation.objects.filter(slugs__slug=slug).first()):
        return named
    if content.get("onet_fit", Fit.EXACT) != Fit.EXACT:
        return None
    if not (holder := exact_holder(content.get("onet_code", ""))):
        return None
    return (Occupation.objects.catalogue_only() if slug else Occupation.objects).filter(pk=holder).first()


def with_names(content: Content, occupation: Occupation | None, live: Page) -> Content:
    """The draft with a slug for the occupation and each task, and each record under today's address."""
    slug = content.get("slug") or live.slug or slug_from(content.get("title", ""))
    if occupation and occupation.slugs.filter(slug=slug).exists():
        slug = live.slug
    named = {**_with_current_slugs(content), "slug": slug}
    if occupation is None and not content.get("group") and content.get("onet_code", "")[:2] in Group.values:
        named["group"] = content["onet_code"][:2]
    if "tasks" in content:
        named["tasks"] = [
            task | {"judgement": _with_current_slugs(task["judgement"])} if "judgement" in task else task
            for task in with_task_slugs(content["tasks"], live)
        ]
    return named


def with_task_slugs(tasks: list[Content], live: Page) -> list[Content]:
    by_title = {title_key(task.title): task.slug for task in live.current_tasks}
    given = {task["slug"] for task in tasks if task.get("slug")}
    taken = given | {task.slug for task in live.tasks}
    named: dict[str, Content] = {}
    for position, task in enumerate(tasks):
        title = task.get("title", "")
        match = by_title.get(title_key(title))
        is_free = match not in given and match not in named
        slug = task.get("slug") or (is_free and match) or free_slug(title, is_taken=taken.__contains__)
        if slug in named:
            raise ValidationError({f"tasks.{position}.slug": f"“{slug}” is listed twice. Give each task once."})
        taken.add(slug)
        named[slug] = {**task, "slug": slug}
    return list(named.values())


def cited_editions(slugs: list[str]) -> dict[str, Edition]:
    """The live edition for each slug that has one. A draft is as unknown as a slug that nobody has used."""
    if not slugs:
        return {}
    live = Edition.objects.live().filter(record__slugs__slug__in=slugs).annotate(known_as=F("record__slugs__slug"))
    found = {vars(edition)["known_as"]: edition for edition in live}
    return {slug: found[slug] for slug in slugs if slug in found}


def _with_current_slugs(prose: Content) -> Content:
    """For an occupation's content, or a judgement's."""
    renamed = {}
    for name in ("cites", "draws_on"):
        if slugs := prose.get(name):
            editions = cited_editions(slugs)
            renamed[name] = sorted({editions[slug].slug if slug in editions else slug for slug in slugs})
    return prose | renamed
