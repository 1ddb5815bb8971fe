"""Every O*NET entry has one page: the occupation that is the exact fit for its code, or else a stand-in."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, OuterRef
from simple_history.utils import bulk_create_with_history

from common.db.locking import register_lock
from common.slugs import free_slug
from occupations.models import Entry, Fit, Group, Occupation, OccupationCode, OccupationSlug
from occupations.signals import catalogue_changed

CHANGE_REASON = "From the O*NET database"


@register_lock()
def save_codes(codes: Iterable[OccupationCode]) -> list[Occupation]:
    """Saves valid codes, then settles every entry's page. Returns the stand-ins that were taken over."""
    taken_over = []
    for code in codes:
        if stand_in := code.rival():
            _absorb(stand_in, into=code.occupation)
            taken_over.append(stand_in)
        code.save()
    if not Entry.objects.exists():
        return taken_over
    its_page = OccupationCode.objects.onet().exact().filter(code=OuterRef("code"), occupation=OuterRef("occupation"))
    entries = list(Entry.objects.exclude(Exists(its_page)))
    if entries and Entry.objects.bulk_update(place(entries), ["occupation"]):
        catalogue_changed.send(Entry)
    return taken_over


def place(entries: Sequence[Entry]) -> list[Entry]:
    """Points each entry at its page, making stand-ins as needed. Returns those that moved, for the caller to save."""
    pages = dict(OccupationCode.objects.onet().exact().values_list("code", "occupation"))
    pages |= _make_stand_ins([entry for entry in entries if entry.code not in pages])
    moved = [entry for entry in entries if entry.occupation_id != pages[entry.code]]
    for entry in moved:
        entry.occupation_id = pages[entry.code]
    return moved


def _make_stand_ins(entries: Sequence[Entry]) -> dict[str, int]:
    taken = set(OccupationSlug.objects.values_list("slug", flat=True))
    pages = {}
    for entry in entries:
        slug = free_slug(entry.title, is_taken=taken.__contains__)
        taken.add(slug)
        group = entry.code[:2] if entry.code[:2] in Group.values else ""
        pages[entry.code] = Occupation(
            title=entry.title, slug=slug, summary=entry.description, group=group, from_catalogue=True
        )
    bulk_create_with_history(list(pages.values()), Occupation, default_change_reason=CHANGE_REASON)
    OccupationSlug.objects.bulk_create(OccupationSlug(slug=page.slug, occupation=page) for page in pages.values())
    OccupationCode.objects.bulk_create(
        OccupationCode(occupation=page, code=code, fit=Fit.EXACT) for code, page in pages.items()
    )
    return {code: page.pk for code, page in pages.items()}


def _absorb(stand_in: Occupation, *, into: Occupation) -> None:
    if not stand_in.is_stand_in:
        raise ValueError(f"{stand_in} holds editors’ work, so the code should not have passed validation.")
    stand_in.entries.update(occupation=into)
    stand_in.slugs.update(occupation=into)
    for title in stand_in.job_titles.all():
        into.job_titles.get_or_create(title=title.title)
    stand_in.delete()
