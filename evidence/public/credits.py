"""Who wrote something, and whether a person has reviewed it (rules 11 and 14).

It is worked out from each version and those before it, so no edit can shed it, and nothing frozen is rewritten.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from common.db.rows import Row, grouped, rows
from evidence.models import ContributorKind
from evidence.public.sign_offs import Review, signed_answers, signed_editions, signed_judgements, signed_notes
from evidence.public.vocabulary import Signer, Vocabulary

# So many words in a row are not written twice by chance.
PHRASE = 6


@dataclass(frozen=True)
class Credit:
    """With no approver, nobody took a separate look at the whole, and none is made up."""

    author: Signer
    first_drafters: tuple[Signer, ...]
    # Those who had a hand only in later versions.
    editors: tuple[Signer, ...]
    approved_by: Signer | None
    # A model drafted it, and no person has approved it whole or signed it off.
    is_unreviewed: bool
    # Its sign-off if one stands, or else its approval.
    reviewed: Review | None = None

    @property
    def drafters(self) -> tuple[Signer, ...]:
        return self.first_drafters + self.editors


class Versions(NamedTuple):
    """A table whose rows are successive versions of their `subject`."""

    model: str
    subject: str
    signed: Callable[[datetime | None], dict[int, Review]]
    # Where a version may be written afresh, the texts that show whether it was. Otherwise each is an edit of the last.
    wording: tuple[str, ...] = ()
    author: str = "author_id"
    approver: str = "approved_by_id"
    # False of a row that came to nothing.
    counts: str = "TRUE"
    # When it was published.
    at: str = "published_at"

    def credits(self, ids: Collection[int], terms: Vocabulary, moment: datetime | None) -> dict[int, Credit]:
        """By id, in one query, with the sign-offs that stood at that moment."""
        if not ids:
            return {}
        table, found = f"evidence_{self.model}", dict[int, Credit]()
        query = f"""
            SELECT v.id, v.{self.subject} AS subject, v.{self.author} AS author, v.{self.approver} AS approver,
                {"".join(f"v.{column}, " for column in self.wording)} {self.counts} AS counts,
                v.{self.at} AS at, w.contributor_id AS writer
            FROM {table} v LEFT JOIN {table}_writers w ON w.{self.model}_id = v.id
            WHERE v.{self.subject} IN (SELECT {self.subject} FROM {table} WHERE id IN (%s)) ORDER BY v.id"""
        wanted, signed = set(ids), self.signed(moment)
        for history in grouped(rows(query, ids), "subject").values():
            # One that is later than those asked for may name somebody who is not yet in `terms`.
            last = max(row["id"] for row in history if row["id"] in wanted)
            for row, credit in self._follow([row for row in history if row["id"] <= last], wanted, terms):
                found[row["id"]] = _with_review(credit, row["at"], signed.get(row["id"]))
        return found

    def _follow(self, history: list[Row], wanted: set[int], terms: Vocabulary) -> Iterator[tuple[Row, Credit]]:
        earlier: tuple[Row, Credit] | None = None
        for pk, joined in grouped(history, "id").items():
            if not (joined[0]["counts"] or pk in wanted):
                continue
            credit = self._credit(joined[0], {row["writer"] for row in joined} - {None}, earlier, terms)
            if joined[0]["counts"]:
                earlier = joined[0], credit
            if pk in wanted:
                yield joined[0] | {"id": pk}, credit

    def _credit(self, row: Row, writers: set[int], earlier: tuple[Row, Credit] | None, terms: Vocabulary) -> Credit:
        author, approver = terms.signers[row["author"]], terms.signers.get(row["approver"])
        approver = None if _has_model([approver]) else approver
        # A record's interpreter need not have typed it, but a model that is named so drafted it.
        named = {author.id} if not writers or (_has_model([author]) and not self.wording) else set()
        own = sorted(
            (terms.signers[pk] for pk in writers | named),
            key=lambda each: (not _has_model([each]), each != author, each.name, each.id),
        )
        is_repeated = earlier and self.wording and all(row[column] == earlier[0][column] for column in self.wording)
        if not (earlier and self._continues(row, *earlier)):
            # Saying one's own words again is no separate look at them.
            approver = None if is_repeated and own == [approver] else approver
            return Credit(author, tuple(own), (), approver, approver is None and _has_model(own))

        credit = earlier[1]
        is_reaffirmed = is_repeated and not _has_model([author])
        if self.wording and _has_model(own) and not is_reaffirmed:
            # A model's proposal is approved whole or not at all.
            models = [each for each in credit.drafters if _has_model([each]) and each not in own]
            is_unreviewed = approver is None and (credit.is_unreviewed or _has_model([author]))
            return Credit(author, (*models, *own), (), approver, is_unreviewed)
        # Publishing an edit approves only the edit, and reaffirming only weighs the evidence again.
        is_unreviewed = credit.is_unreviewed
        editors = (*credit.editors, *(each for each in own if each not in credit.drafters))
        return Credit(author, credit.first_drafters, editors, None if is_unreviewed else approver, is_unreviewed)

    def _continues(self, row: Row, before: Row, credit: Credit) -> bool:
        """A model's credit lasts while its words do. A person is not named on a judgement that replaced theirs."""
        return not self.wording or (
            _has_model(credit.drafters) and any(_survives(before[column], row[column]) for column in self.wording)
        )


EDITIONS = Versions(
    "edition", "record_id", signed_editions, (), "interpreted_by_id", "published_by_id", "v.number IS NOT NULL"
)
NOTES = Versions("noteversion", "note_id", signed_notes)
JUDGEMENTS = Versions("judgement", "task_id", signed_judgements, ("reason", "limits", "would_change"), at="made_at")
ANSWERS = Versions("answer", "occupation_id", signed_answers, ("text", "to_check"), at="made_at")


def _with_review(credit: Credit, published_at: datetime, sign_off: Review | None) -> Credit:
    """A sign-off is of one version, so the next is credited as if there had been none."""
    if sign_off:
        return replace(credit, is_unreviewed=False, reviewed=sign_off)
    return replace(credit, reviewed=Review(credit.approved_by, published_at)) if credit.approved_by else credit


def _has_model(signers: Collection[Signer | None]) -> bool:
    return any(each and each.kind == ContributorKind.MODEL for each in signers)


def _survives(earlier: str, later: str) -> bool:
    """Whether they share a phrase, or most words of the shorter."""
    old, new = (re.findall(r"\w+", text.casefold()) for text in (earlier, later))
    return 2 * LCSseq.similarity(old, new) > min(len(old), len(new)) or bool(_phrases(old) & _phrases(new))


def _phrases(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + PHRASE]) for start in range(len(words) - PHRASE + 1)}
