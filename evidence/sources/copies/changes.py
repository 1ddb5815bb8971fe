"""What a source's copies no longer bear out of what is published (rule 18)."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import datetime
from functools import cache

from django.utils import timezone

from evidence.identity import arxiv_version
from evidence.models import (
    Confirmation,
    Copy,
    CopyOrigin,
    Edition,
    EditionCitation,
    EditionKind,
    EditionMeasure,
    Measure,
    Source,
    SourceChange,
)
from evidence.sources.copies.documents import Document
from evidence.sources.copies.revisions import Revision, likeliest, revision_of
from evidence.sources.copies.texts import Text, text_of
from evidence.sources.lookups import Sought


def changes_in(source: Source) -> list[SourceChange]:
    """Unsaved."""
    copies = _copies_of(source)
    return [*_new_version(source, copies), *_lost_claims(source, copies, cache(text_of))] if copies else []


def read_ahead(source: Source, document: Document) -> list[Text]:
    """Does, with no lock held, the searching that keeping it will need. It stays done while the result is held."""
    copies, texts = _copies_of(source), [text_of(document)]

    def text(copy: Copy) -> Text:
        texts.append(text_of(copy))
        return texts[-1]

    alike = {name: getattr(document, name) for name in ("origin", "is_abstract", "text_hash")}
    coming = Copy(pk=copies[-1].pk + 1 if copies else 1, taken_at=timezone.now(), **alike)
    list(_lost_claims(source, [*copies, coming], text))
    return texts


def _copies_of(source: Source) -> list[Copy]:
    """Until a new address gives one, those of the address that readers are still given."""
    copies = list(Copy.objects.filter(source=source.pk).order_by("pk"))
    if current := [copy for copy in copies if not copy.set_aside_at]:
        return current
    live = EditionCitation.objects.filter(source=source.pk, edition__in=Edition.objects.live())
    return [copy for copy in copies if any(copy.is_of(citation.document) for citation in live)]


def _lost_claims(source: Source, copies: list[Copy], text: Callable[[Copy], Text]) -> Iterator[SourceChange]:
    """An abstract or pasted text leaves much out, so what it only lacks is sought in the whole document."""
    unpasted = [copy for copy in copies if copy.origin != CopyOrigin.PASTED]
    whole = max(unpasted, key=lambda copy: (not copy.is_abstract, copy.pk), default=copies[0])
    confirmations = Confirmation.objects.filter(lookup__copy__source=source.pk, withdrawn_at=None)
    for claim, since in _published_claims(source).items():
        confirmed = confirmations.filter(lookup__key=claim.key).values_list("passage", flat=True)
        known = _from(since, copies)
        for copy in reversed(copies[copies.index(whole) :]):
            # The one on file when the claim was first published or, failing that, the first to hold it.
            old = next((each for each in known if each.pk < copy.pk and text(each).finder.find(*claim)), None)
            revision = revision_of(claim, text(old) if old else None, text(copy), set(confirmed))
            if revision is None:
                break
            # Review said that it stood only in a date, and a date may change.
            if not (old or claim.quote) and known[0].taken_at <= since and text(known[0]).finder.in_dates(*claim):
                break
            if revision.now or copy == whole:
                yield _change(claim, revision, old, copy)
                break


def says_the_same(copy: Copy, document: Document) -> bool:
    """A page's menus and advertisements differ at every visit. They count only where a measure is found in them."""
    if document.version not in ("", copy.version):
        return False
    if copy.text_hash == document.text_hash:
        return True
    old, new = text_of(copy), text_of(document)
    if not copy.is_fetched or old.pages != new.pages:
        return False
    working = Measure.objects.filter(source=copy.source_id).values_list(*Sought._fields)
    return all(
        old.finder.find(*claim) == new.finder.find(*claim)
        and likeliest(claim, old) == likeliest(claim, new)
        and old.finder.find_quote(claim.quote) == new.finder.find_quote(claim.quote)
        for claim in {*map(Sought._make, working), *_published_claims(copy.source)}
    )


def _published_claims(source: Source) -> dict[Sought, datetime]:
    """Those of live editions, each with when it was first published."""
    measures = EditionMeasure.objects.filter(citation__source=source.pk, edition__in=Edition.objects.published())
    rows = measures.order_by("edition__published_at", "pk")
    since: dict[tuple[int, str, str], datetime] = {}
    live: dict[Sought, datetime] = {}
    for record, at, ended, *said in rows.values_list(
        "edition__record", "edition__published_at", "edition__ended_at", *Sought._fields
    ):
        claim = Sought(*said)
        first = since.setdefault((record, claim.value, claim.quote), at)
        if ended is None:
            live.setdefault(claim, first)
    return live


def _from(moment: datetime, copies: list[Copy]) -> list[Copy]:
    """The last one that had been taken by then, and all since."""
    return copies[max(sum(copy.taken_at <= moment for copy in copies) - 1, 0) :]


def _new_version(source: Source, copies: list[Copy]) -> Iterator[SourceChange]:
    """Newer than the one that was on file when some live record was last revised or, if none was, than it cites."""
    papers = [copy for copy in copies if copy.is_fetched and (copy.is_pdf or copy.version)]
    if not (papers and papers[-1].version):
        return
    latest = papers[-1]
    for citation in EditionCitation.objects.filter(source=source, edition__in=Edition.objects.live()):
        revised = Edition.objects.published().filter(record__editions=citation.edition_id)
        moment = revised.exclude(kind=EditionKind.TYPO).latest("number").submitted_at
        old, document = _from(moment, papers)[0], citation.document
        cited = arxiv_version(f"arxiv:{document.identifier}") or arxiv_version(document.url)
        known = f"v{cited}" if cited and old.taken_at > moment else old.version
        if _is_later(latest.version, known):
            yield SourceChange(kind=SourceChange.Kind.VERSION, value=known, now=latest.version, new_copy=latest)
            return


def _is_later(version: str, known: str) -> bool:
    """arXiv numbers them. A working paper only dates its revisions, and so its first version has no name."""
    if version.removeprefix("v").isdecimal():
        return known.removeprefix("v").isdecimal() and int(version[1:]) > int(known[1:])
    return version != known


def _change(claim: Sought, revision: Revision, old: Copy | None, new: Copy) -> SourceChange:
    return SourceChange(
        kind=SourceChange.Kind.QUOTE if revision.only_the_quote else SourceChange.Kind.FIGURE,
        **claim._asdict(),
        now=revision.now,
        old_copy=old,
        new_copy=new,
        passages={name: asdict(each) for name, each in (("old", revision.old), ("new", revision.new)) if each},
    )
