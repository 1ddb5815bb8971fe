"""The bundle's tables about records, as readers could know them at one moment."""

from datetime import datetime

from django.db.models import Case, Exists, F, OuterRef, Q, Subquery, Value, When

from evidence.importers.spreadsheets.columns import LIST_SEPARATOR
from evidence.models import Edition, EditionBearing, EditionFinding, EditionKind, Effect, Relation, Scope, Tier
from evidence.public.credits import EDITIONS
from evidence.records.plain_fields import LATER_FIELDS
from volo.exports.bundle.citations import citation_tables
from volo.exports.bundle.columns import PARTIAL, Column, Table, link, page_url, plain, unless_later
from volo.exports.bundle.credits import review_columns, reviewed_columns, reviews_of, writers_table


def record_tables(moment: datetime) -> list[Table]:
    editions = Edition.objects.filter(published_at__lte=moment)
    siblings = editions.filter(record=OuterRef("record"))
    link_is_public = Exists(editions.filter(record=OuterRef("follows")))
    ended = Q(ended_at__lte=moment)
    return [
        Table(
            "records",
            "One row per record ever published. Leave out the retracted ones when you count.",
            editions.exclude(Exists(siblings.filter(number__gt=OuterRef("number")))),
            [
                Column("record_id", "integer", "Never changes, though the slug may."),
                Column("slug", "string", "The record’s name in addresses."),
                Column("url", "string", "Its page.", "slug", convert=page_url("record")),
                Column(
                    "status",
                    "string",
                    "live or retracted.",
                    Case(When(ended, then=Value("retracted")), default=Value("live")),
                ),
                link("edition_id", "editions", "Its latest edition, which holds its text.", "pk"),
                Column(
                    "first_published_at",
                    "datetime",
                    "When the register first showed it.",
                    Subquery(siblings.filter(number=1).values("published_at")),
                ),
                Column(
                    "retracted_at",
                    "datetime",
                    "When it was retracted. The reason is in changes.",
                    unless_later("ended_at", moment),
                ),
            ],
        ),
        Table(
            "editions",
            "One row per published edition of a record. An edition never changes.",
            editions.annotate(approved_by=F("published_by")),
            [
                Column("edition_id", "integer", "The edition.", "pk"),
                link("record_id", "records"),
                Column("number", "integer", "1 for a record’s first edition."),
                Column("kind", "string", "Why it was published.", choices=EditionKind),
                Column("note", "string", "What changed since the edition before."),
                Column("published_at", "datetime", "When the register published it, not when the event happened."),
                Column(
                    "ended_at", "datetime", "When it was superseded or retracted.", unless_later("ended_at", moment)
                ),
                Column("headline", "string", "What happened, in one line."),
                link("stage", "stages", "The kind of evidence.", "stage__slug", type="string"),
                link("technology", "technologies", "The kind of technology.", "technology__slug", type="string"),
                Column("event_date", "string", f"When it happened, {PARTIAL}"),
                Column(
                    "event_start", "date", "The first day of event_date.", "event_date", convert=lambda day: day.start
                ),
                Column(
                    "event_end",
                    "date",
                    "The last day of event_date or, for an event that ran for a period, of event_end_as_entered.",
                    Case(When(event_end="", then="event_date"), default="event_end"),
                    convert=lambda day: day.end,
                ),
                Column("reported_date", "string", f"When it became public, {PARTIAL}"),
                Column("region", "string", "Where it happened or was measured."),
                Column("interested_party", "string", "Who gains if the claim is believed."),
                Column("applies", "string", "Where this applies: what was measured, on whom, and its limits."),
                Column("means", "string", "What this means."),
                Column("not_shown", "string", "What it does not yet show."),
                Column("check", "string", "What a reader can check against their own work.", "to_check"),
                Column("tier", "string", "Primary where it cites a verified primary source.", choices=Tier),
                link("interpreted_by", "contributors", "Who answers for the four sections."),
                Column("interpreted_on", "date", "When it was interpreted."),
                link("cosigned_by", "contributors", "The second pair of eyes, which secondary evidence needs."),
                Column("cosigned_at", "datetime", "When it was co-signed."),
                link("follows", "records", "An earlier published record.", Case(When(link_is_public, then="follows"))),
                Column(
                    "relation",
                    "string",
                    "What it does to that record.",
                    Case(When(link_is_public, then="relation")),
                    choices=Relation,
                ),
                Column(
                    "event_end_as_entered", "string", f"When it ended, if it ran for a period, {PARTIAL}", "event_end"
                ),
                Column(
                    "countries", "string", "ISO 3166-1 alpha-2 codes, between semicolons.", convert=LIST_SEPARATOR.join
                ),
                Column("scope", "string", "Whom it is about. It counts only for the occupations named.", choices=Scope),
                Column(
                    "groups",
                    "string",
                    "For that scope, SOC major groups, between semicolons.",
                    convert=LIST_SEPARATOR.join,
                ),
                link("interpretation_entered_by", "contributors", "Who entered that name, if its owner did not sign."),
                *review_columns(EDITIONS, moment),
                *(plain(name, field) for name, field in LATER_FIELDS.items()),
                *reviewed_columns(reviews_of(EDITIONS, moment)),
            ],
        ),
        writers_table("edition_writers", link("edition_id", "editions"), editions, EDITIONS),
        Table(
            "edition_occupations",
            "The occupations under which each edition is filed.",
            Edition.occupations.through.objects.filter(edition__in=editions),
            [link("edition_id", "editions"), link("occupation_id", "occupations")],
            key_length=2,
        ),
        Table(
            "bearings",
            "How each edition bears on a task. An edition may bear on none.",
            EditionBearing.objects.filter(edition__in=editions),
            [
                link("edition_id", "editions"),
                link("task_id", "tasks"),
                Column(
                    "effect", "string", "Which way it points. “untested” is no evidence either way.", choices=Effect
                ),
            ],
            key_length=2,
        ),
        Table(
            "findings",
            "What an edition says of one of its occupations, where they differ.",
            EditionFinding.objects.filter(edition__in=editions),
            [
                link("edition_id", "editions"),
                link("occupation_id", "occupations"),
                Column("text", "string", "The finding."),
            ],
            key_length=2,
        ),
        *citation_tables(editions, moment),
    ]
