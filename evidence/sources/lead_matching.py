"""Finding the lead that there already is for a document.

A lead that is wrongly taken for another is never seen, while one that is missed costs a key press. So a DOI or arXiv id
settles it, but a link or a title counts only if nothing else tells the two apart.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from urllib.parse import urldefrag

from django.utils import timezone

from common.db.folding import fold
from evidence.identity import arxiv_ids, dois_in_link, dois_named, identifier_key, likely_key, url_key, words_key
from evidence.models import Lead, LeadKey, LeadStatus, Source
from evidence.sources.matching import on_file

# How many documents are looked for in one query.
BATCH = 500
# Every firm has an “Annual report”.
LEAST_TELLING_WORDS = 4
# A headline is rewritten within days. After that, a new title at an old address is a new document.
RETITLED_WITHIN = timedelta(days=7)
REPUBLISHED_WITHIN = timedelta(days=366)


class Clues:
    """What a lead is known by."""

    def __init__(self, lead: Lead) -> None:
        self.lead = lead
        link = "" if lead.shared else lead.url
        named = [
            *(f"arxiv:{paper}" for paper in arxiv_ids(lead.identifier, link)),
            *(f"doi:{doi}" for doi in dois_named(lead.identifier, link)),
            *(key for key in (identifier_key("", link), likely_key(url_key(link))) if key.startswith("doi:")),
        ]
        self.works = {key for key in named if _is_a_work(key)}
        self.address = url_key(lead.url)
        self.title = words_key(fold(lead.title)) if lead.is_titled else ""
        self.is_bare = not (self.address or self.works)

        # All that it came with, so that each lead has a key of its own and is found again when it comes again.
        said = (lead.published, words_key(lead.abstract)) if self.is_bare else ()
        self.whole_key = _digest("whole", lead.identifier.casefold(), self.address, self.title, *said)
        # A link does not show where its DOI ends. The longest readings, at least, are no other document's.
        guesses = dois_in_link(link)
        guessed = {f"doi:{doi}" for doi in guesses if doi.count("/") == guesses[0].count("/")}
        self.work_keys = sorted(self.works | set(filter(_is_a_work, guessed)))
        self.address_key = f"url:{self.address}" if link else ""
        self.title_key = _digest("title", self.title) if self.title else ""
        self.every_key = list(filter(None, [self.whole_key, *self.work_keys, self.address_key, self.title_key]))

    def names_another_work(self, other: "Clues") -> bool:
        """Two DOIs are two works, and so are two arXiv ids. One of each may be a paper and its preprint."""
        for kind in "doi:", "arxiv:":
            mine, theirs = ({key for key in each.works if key.startswith(kind)} for each in (self, other))
            if mine and theirs and mine.isdisjoint(theirs):
                return True
        return False

    def is_same_at_its_address(self, other: "Clues") -> bool:
        is_retitled = self.title not in other.title and other.title not in self.title
        return not (self.names_another_work(other) or (is_retitled and self._gap(other) > RETITLED_WITHIN))

    def is_same_under_its_title(self, other: "Clues") -> bool:
        if self.names_another_work(other):
            return False
        abstracts = [words_key(each.lead.abstract) for each in (self, other)]
        say_the_same = abstracts[0] == abstracts[1] and abstracts[0] not in ("", self.title)
        is_telling = len(self.title.split()) >= LEAST_TELLING_WORDS
        if self.is_bare and other.is_bare:
            return say_the_same or (not self._gap(other) and (is_telling or not all(abstracts)))
        if self.address and _site(self.address) == _site(other.address):
            # A site gives each month's release the same title.
            return say_the_same and not self._gap(other)
        return (
            (is_telling or say_the_same) and self._gap(other) <= REPUBLISHED_WITHIN and self._may_share_authors(other)
        )

    def _gap(self, other: "Clues") -> timedelta:
        """Nothing, where either has no date."""
        one, two = self.lead.published, other.lead.published
        return max(one.start - two.end, two.start - one.end, timedelta()) if one and two else timedelta()

    def _may_share_authors(self, other: "Clues") -> bool:
        mine, theirs = (set(words_key(fold(" ".join(each.lead.authors))).split()) for each in (self, other))
        return not (mine and theirs) or any(len(word) > 1 for word in mine & theirs)


class KnownLeads:
    """The leads that a batch of documents may turn out to be."""

    def __init__(self, batch: Iterable[Clues]) -> None:
        wanted = [key for clues in batch for key in clues.every_key]
        owners = dict(LeadKey.objects.filter(key__in=wanted).values_list("key", "lead"))
        leads = Lead.objects.in_bulk(set(owners.values()))
        self._owners = {key: leads[pk] for key, pk in owners.items()}

    def find(self, new: Clues) -> list[Lead]:
        """The most settled first. There are several if it is the first to show that they are one document."""
        if itself := self._owners.get(new.whole_key):
            return [itself]
        found = {id(lead): lead for lead in self._matches(new)}.values()
        return sorted(found, key=lambda lead: -LeadStatus.values.index(lead.status))

    def add(self, lead: Lead, clues: Clues) -> list[LeadKey]:
        """Gives it those keys that no lead has yet."""
        free = [key for key in clues.every_key if key not in self._owners]
        self._owners |= dict.fromkeys(free, lead)
        return [LeadKey(lead=lead, key=key) for key in free]

    def _matches(self, new: Clues) -> Iterator[Lead]:
        yield from (self._owners[key] for key in new.work_keys if key in self._owners)
        if (known := self._owners.get(new.address_key)) and new.is_same_at_its_address(Clues(known)):
            yield known
        if known := self._owners.get(new.title_key):
            # Or anybody could bury a paper, by suggesting its title with a link that an editor will dismiss.
            is_suspect = known.from_stranger and known.url and known.status == LeadStatus.DISMISSED
            if (new.lead.from_stranger or not is_suspect) and new.is_same_under_its_title(Clues(known)):
                yield known


def leads_of(sources: Iterable[Source]) -> Iterator[tuple[Source, Lead]]:
    """Each lead whose document is one of these."""
    described = ((source, Clues(Lead.of(source))) for source in sources)
    while batch := list(islice(described, BATCH)):
        known = KnownLeads(clues for _, clues in batch)
        yield from ((source, lead) for source, clues in batch for lead in known.find(clues))


def is_its_document(source: Source, lead: Lead) -> bool:
    """A page that a record cites may since have been filled with the next month's release."""
    filed, new = Clues(Lead.of(source)), Clues(lead)
    return bool(filed.works & new.works) or filed.address != new.address or new.is_same_at_its_address(filed)


def source_of(lead: Lead) -> Source:
    """An unsaved source for its document: as that is on file, or else with what the lead says that a source may."""
    if lead.source:
        return Source(**lead.source.details(), shared=lead.source.shared)
    source = lead.document
    source.title = lead.title if lead.is_titled else ""
    if lead.published and lead.published.start > timezone.localdate():
        source.published = ""
    filed = on_file(source)
    source.shared = lead.shared or bool(filed and not is_its_document(filed, lead))
    return source


def mark_shared_links(leads: Sequence[Lead]) -> None:
    """Of one feed or file. A link that it gives for several titles does not say which document is meant."""
    titles = defaultdict(set)
    for lead in leads:
        titles[urldefrag(lead.url).url].add(words_key(lead.title))
    for lead in leads:
        address = url_key(lead.url)
        if address and (len(titles[urldefrag(lead.url).url]) > 1 or address == _site(address)):
            lead.shared = True


def _is_a_work(key: str) -> bool:
    # arXiv's own DOI says no more than its id. A key of any length would not fit an index.
    return not key.startswith("doi:10.48550/arxiv.") and len(key) < 400 and key.isprintable()


def _site(address: str) -> str:
    return address.partition("/")[0].partition("?")[0].partition("#")[0]


def _digest(kind: str, *parts: str) -> str:
    return f"{kind}:{hashlib.sha256(repr(tuple(map(str, parts))).encode()).hexdigest()[:32]}"
