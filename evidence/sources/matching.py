"""Finding the source that is already on file for a document."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, Self

from django.db.models import Q, QuerySet

from evidence.identity import dois_in_link, identifier_key, likely_key, short_titles, url_key, words_key
from evidence.models import Source, SourceAlias

_KNOWN_BY = ("title", "publisher", "published", "identifier_key", "url_key")
_BATCH = 500
# Of the documents that share one address, how many are looked at when none has the title.
_CROWD = 20
_ANY_TITLE = ("", "")


def on_file(source: Source) -> Source | None:
    """Another source for the same document, or the one that such a source was merged into."""
    return Holdings.around(source).find(source)


class Match(NamedTuple):
    """The source on file for a document or, failing that, one that it resembles, and what they have in common."""

    same: Source | None = None
    like: Source | None = None
    in_common: str = ""


@dataclass(eq=False)
class _Entry:
    """One way in which a source is known: as it is, or as one that was merged into it."""

    source: Source
    title: str
    publisher: str
    published: str
    identifier_key: str
    url_key: str
    former_titles: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        # Somebody may have typed a publisher's link as the identifier.
        self.likely_key = likely_key(self.identifier_key or self.url_key) or self.identifier_key
        # An earlier release stored the DOI that it guessed from a link, so that is no surer than the link.
        unsure = self.identifier_key in ("", likely_key(self.url_key))
        self.possible_keys = [f"doi:{doi}" for doi in dois_in_link(self.url_key)] if unsure else []
        self.description = f"{words_key(self.title)}\n{words_key(self.publisher)}\n{self.published[:4]}"

    @classmethod
    def of(cls, source: Source) -> Self:
        keys = identifier_key(source.identifier, source.url), url_key(source.url)
        return cls(source, source.title, source.publisher, source.published, *keys)

    def clues(self) -> set[str]:
        """Two entries that may be one document have one of these in common."""
        return {self.likely_key, self.url_key, self.description, *self.possible_keys} - {""}

    def titles(self) -> set[tuple[str, str]]:
        """An editor may have mended the title since the same file was first imported, so former ones count."""
        return {
            *(("former", words_key(title)) for title in self.former_titles),
            *(("short", key) for key in short_titles(self.title)),
            ("whole", words_key(self.title)),
        }

    def titles_that_agree(self) -> list[tuple[str, str]]:
        """The best first. One of two may lack its subtitle, but two different subtitles are two titles."""
        key = words_key(self.title)
        return [
            ("whole", key),
            ("former", key),
            ("short", key),
            *(("whole", each) for each in short_titles(self.title)),
        ]


class Holdings:
    """The sources on file that some new ones may turn out to be."""

    def __init__(self, sources: Iterable[Source], aliases: Iterable[SourceAlias]) -> None:
        # By title too, so that a thousand chapters at one address are not each compared with all the rest.
        self._index: dict[tuple[str, tuple[str, str]], list[_Entry]] = defaultdict(list)
        entries = {source.pk: _Entry.of(source) for source in sources}
        ids = list(entries)
        for start in range(0, len(ids), _BATCH):
            history: Any = Source.history
            for pk, title in history.filter(id__in=ids[start : start + _BATCH]).values_list("id", "title"):
                entries[pk].former_titles.add(title)
        for entry in entries.values():
            self._enter(entry)
        for alias in aliases:
            self._enter(_Entry(alias.source, *(getattr(alias, name) for name in _KNOWN_BY)))

    @classmethod
    def around(cls, source: Source) -> Self:
        new = _Entry.of(source)
        near = Q(identifier_key__in={new.likely_key, *new.possible_keys} - {""})
        if new.url_key:
            near |= Q(url_key=new.url_key)
        if new.likely_key.startswith("doi:"):
            near |= Q(url_key__icontains=new.likely_key.removeprefix("doi:"))
        if not (new.identifier_key or new.url_key):
            near = Q(title__iexact=source.title)
        aliases = _aliases().filter(near).exclude(source=source.pk)
        return cls(Source.objects.filter(near, is_proposed=False).exclude(pk=source.pk).order_by("pk"), aliases)

    @classmethod
    def around_all(cls, sources: Sequence[Source]) -> Self:
        """One pass over all that is on file, which is far quicker than a search for each of many."""
        keys = {key for source in sources for key in _Entry.of(source).clues()}
        titles = {words_key(source.title) for source in sources}
        filed = Source.objects.filter(is_proposed=False)
        ids = [
            pk
            for pk, title, identifier, address in filed.values_list("pk", "title", "identifier_key", "url_key")
            if identifier in keys or address in keys or "10." in address or words_key(title) in titles
        ]
        found = Source.objects.in_bulk(ids)
        return cls((found[pk] for pk in sorted(found)), _aliases())

    def add(self, source: Source) -> None:
        self._enter(_Entry.of(source))

    def find(self, source: Source) -> Source | None:
        """For a source that somebody types or proposes, whose title is as they remember it and so counts for little."""
        new = _Entry.of(source)
        if titled := self._titled(new):
            return titled.source
        named = (known for known, _ in self._named_alike(new))
        # Where one of two is marked as sharing its address, somebody has already told them apart.
        others = (each.source for each in named if not (source.shared or (source.pk and each.source.shared)))
        return next(others, None)

    def match(self, source: Source) -> Match:
        """For a source from a file, whose title is exact. If it is marked as shared, its DOI may be its book's."""
        new = _Entry.of(source)
        if titled := self._titled(new):
            return Match(same=titled.source)
        if not (named := list(islice(self._named_alike(new), _CROWD))):
            alike = self._with(new.description) if new.publisher and new.published else []
            # Two addresses or two identifiers tell documents apart. One beside none does not.
            like = next((each for each in alike if not _both_have_keys(each, new)), None)
            return Match(like=like.source, in_common="title, publisher and year") if like else Match()
        book_titles = {words_key(new.title), *short_titles(new.title)}
        of_a_book = source.shared or any(
            known.source.shared or words_key(known.publisher) in book_titles for known, _ in named
        )
        for known, in_common in named:
            is_one_work = in_common == "arXiv id" or (in_common == "DOI" and not of_a_book)
            if is_one_work or source.title_reconstructed or known.source.title_reconstructed:
                return Match(same=known.source)
        return Match(like=named[0][0].source, in_common=named[0][1])

    def is_crowded(self, source: Source) -> bool:
        """Whether another document has its address or identifier."""
        return any(self._named_alike(_Entry.of(source)))

    def _enter(self, entry: _Entry) -> None:
        bare = [] if entry.identifier_key or not entry.url_key else [f"bare {entry.url_key}"]
        for title in _ANY_TITLE, *entry.titles():
            for clue in *entry.clues(), *bare:
                self._index[clue, title].append(entry)

    def _with(self, clue: str, title: tuple[str, str] = _ANY_TITLE) -> list[_Entry]:
        return self._index.get((clue, title), [])

    def _named_alike(self, new: _Entry, title: tuple[str, str] = _ANY_TITLE) -> Iterator[tuple[_Entry, str]]:
        """Those with its identifier, then those with its address."""
        kind = {"doi": "DOI", "arxiv": "arXiv id"}.get(new.likely_key.partition(":")[0], "identifier")
        yield from ((known, kind) for known in self._with(new.likely_key, title) if known.likely_key == new.likely_key)
        yield from ((known, "address") for known in self._with(f"bare {new.url_key}", title))
        # Different identifiers are different sources, even at one URL.
        if not new.identifier_key:
            yield from ((known, "address") for known in self._with(new.url_key, title) if known.identifier_key)

    def _titled(self, new: _Entry) -> _Entry | None:
        """One with its title, and with something more in common: every firm has an “Annual report”."""
        if not (new.identifier_key or new.url_key):
            return next(iter(self._with(new.description)), None)
        for title in new.titles_that_agree():
            for known, _ in self._named_alike(new, title):
                return known
            for known in (each for key in (new.likely_key, *new.possible_keys) for each in self._with(key, title)):
                if known.likely_key in new.possible_keys or new.likely_key in known.possible_keys:
                    return known
        return None


def _aliases() -> QuerySet[SourceAlias]:
    return SourceAlias.objects.filter(source__is_proposed=False).select_related("source")


def _both_have_keys(one: _Entry, other: _Entry) -> bool:
    if one.identifier_key or other.identifier_key:
        return bool(one.identifier_key and other.identifier_key)
    return bool(one.url_key and other.url_key)
