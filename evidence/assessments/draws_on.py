"""`draws_on` as forms, files and proposals give it: a list of slugs, or None where it is not stated (rule 15)."""

from collections.abc import Collection, Iterable

from evidence.models import Edition, Record


def drawn_records(slugs: list[str] | None) -> list[Record] | None:
    if not slugs:
        return None if slugs is None else []
    return list(Record.objects.filter(slugs__slug__in=slugs).distinct())


def drawn_slugs(records: Iterable[Record] | None) -> list[str] | None:
    return None if records is None else sorted(latest_slugs([record.pk for record in records]).values())


def latest_slugs(record_ids: Collection[int]) -> dict[int, str]:
    """A record goes by the address of its latest published edition, never by its working copy's."""
    return dict(
        Edition.objects.published().filter(record__in=record_ids).order_by("number").values_list("record", "slug")
    )


def refusals(slugs: list[str] | None, *, already: list[str] | None) -> list[str]:
    """A retracted record may stay on a list that it is `already` on, but joins none."""
    if not (new := [slug for slug in slugs or () if slug not in (already or ())]):
        return []
    live = set(Edition.objects.live().filter(record__slugs__slug__in=new).values_list("record__slugs__slug", flat=True))
    return [f"There is no live record “{slug}”." for slug in new if slug not in live]
