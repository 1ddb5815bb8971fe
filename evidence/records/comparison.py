"""What differs between two versions of a record, in a reader's words."""

from typing import Any

from django.db.models import Field, Model
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from common.db.codes import CodesField
from common.diffs import Difference
from evidence.models import Citation, Contributor, Edition, Measure, Record, Source
from evidence.records.snapshots import LINKS, Row, Snapshot, content_fields
from occupations.models import Occupation

Version = Edition | Record | Snapshot


def compare(old: Version, new: Version) -> list[Difference]:
    # Between published editions the comparison is public, so it must not name an unpublished record.
    public = all(isinstance(version, Edition) and version.published_at for version in (old, new))
    before, after = describe(old, public=public), describe(new, public=public)
    return [Difference(label, before[label], after[label]) for label in before if before[label] != after[label]]


def describe(version: Version, *, public: bool = False) -> dict[str, str]:
    """All that the version says, by label. A field is described whether or not it is named here."""
    snapshot = version if isinstance(version, Snapshot) else Snapshot.of(version)
    words, links = _words(Record, snapshot.fields), snapshot.links()
    words.pop("follows")
    relation, interpreted = words.pop("relation"), [words.pop("interpreted_on"), words.pop("interpreted_by")]
    interpreted.append(_as_entered(words.pop("interpretation_entered_by")))
    earlier = _earlier(snapshot.fields["follows_id"], public)
    labels = {"slug": _("Address"), "stage": _("Evidence stage"), "reported_date": _("Reported")}
    labels = {each.name: str(capfirst(each.verbose_name)) for each in content_fields(Record)} | labels
    titles = {source: row["details"]["title"] for source, row in snapshot.citations.items()}
    return {
        **{labels[name]: text for name, text in words.items()},
        _("Occupations"): "\n".join(map(str, Occupation.objects.filter(pk__in=snapshot.occupations))),
        _("Findings"): _lines("findings", links),
        _("Tasks this bears on"): _lines("bearings", links),
        _("Earlier record"): f"{relation}: {earlier}" if earlier else "",
        _("Sources"): "\n\n".join(_citation(row) for _source, row in sorted(snapshot.citations.items())),
        _("Numbers"): "\n".join(_measure(row, titles.get(row["source_id"], "")) for row in snapshot.measures),
        _("Interpreted"): ", ".join(filter(None, interpreted)),
    }


def _words(model: type[Model], row: Row) -> dict[str, str]:
    return {each.name: _word(each, row[each.attname]) for each in content_fields(model) if each.attname in row}


def _word(field: "Field[Any, Any]", value: Any) -> str:
    if value in field.empty_values:
        return ""
    if isinstance(field.related_model, type):
        return str(field.related_model._default_manager.filter(pk=value).first() or _("(removed)"))
    if isinstance(field, CodesField):
        return ", ".join(field.labels(value))
    return str(dict(field.flatchoices).get(value, value))


def _lines(name: str, links: dict[str, list[Row]]) -> str:
    return "\n".join(sorted(" — ".join(_words(LINKS[name], row).values()) for row in links[name]))


def _earlier(record_id: int | None, public: bool) -> Edition | Record | None:
    if record_id is None:
        return None
    if public:
        return Edition.objects.filter(record=record_id).last_published()
    return Record.objects.filter(pk=record_id).first()


def _citation(row: Row) -> str:
    details, verifier = dict(row["details"]), Contributor.objects.filter(pk=row["verified_by_id"]).first()
    details["title_reconstructed"] = _("title reconstructed") if details["title_reconstructed"] else ""
    details["authors"] = "; ".join(details["authors"])
    rest = _words(Citation, {name: row[name] for name in row.keys() - {"source_id", "verified_by_id", "verified_on"}})
    verified = _("verified %(day)s by %(who)s") % {"day": row["verified_on"], "who": verifier}
    # In a fixed order, since PostgreSQL stores the details in one of its own.
    parts = [*(details[name] for name in Source.DETAILS), rest.pop("tier"), verified if verifier else _("not verified")]
    parts.append(_as_entered(rest.pop("verification_entered_by")))
    return " · ".join(str(part) for part in (*parts, *rest.values()) if part)


def _as_entered(who: str) -> str:
    return who and _("as entered by %(who)s") % {"who": who}


def _measure(row: Row, source_title: str) -> str:
    words = _words(Measure, {name: value for name, value in row.items() if name != "source_id"})
    return " · ".join(filter(None, [*words.values(), source_title]))
