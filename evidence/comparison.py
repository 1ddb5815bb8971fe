"""What differs between two versions of a record, in a reader's words."""

from django.utils.translation import gettext as _

from common.diffs import Difference
from evidence.models import Citation, Edition, EditionCitation, Record


def compare(old: Edition | Record, new: Edition | Record) -> list[Difference]:
    # Between published editions the comparison is public, so it must not name an unpublished record.
    public = all(isinstance(version, Edition) and version.published_at for version in (old, new))
    before, after = _describe(old, public), _describe(new, public)
    return [Difference(label, before[label], after[label]) for label in before if before[label] != after[label]]


def _describe(version: Edition | Record, public: bool) -> dict[str, str]:
    bearings = version.bearings.select_related("task__occupation").order_by("task")
    citations = version.citations.select_related("source", "verified_by").order_by("source")
    return {
        _("Headline"): version.headline,
        _("Address"): version.slug,
        _("Evidence stage"): str(version.stage or ""),
        _("Technology"): str(version.technology or ""),
        _("Event date"): version.event_date,
        _("Reported"): version.reported_date,
        _("Region"): version.region,
        _("Interested party"): version.interested_party,
        _("Occupations"): "\n".join(str(occupation) for occupation in version.occupations.all()),
        _("Tasks this bears on"): "\n".join(f"{each.task} — {each.get_effect_display()}" for each in bearings),
        _("Where this applies"): version.applies,
        _("What this means"): version.means,
        _("What it does not yet show"): version.not_shown,
        _("What you can check"): version.to_check,
        _("Earlier record"): _link(version, public),
        _("Sources"): "\n\n".join(_citation(citation) for citation in citations),
        _("Interpreted"): f"{version.interpreted_on}, {version.interpreted_by}" if version.interpreted_by else "",
    }


def _link(version: Edition | Record, public: bool) -> str:
    if version.follows is None:
        return ""
    earlier = version.follows.editions.published().order_by("number").last() if public else version.follows
    return f"{version.get_relation_display()}: {earlier}" if earlier else ""


def _citation(citation: Citation | EditionCitation) -> str:
    source = citation.document
    verified = _("verified %(day)s by %(who)s") % {"day": citation.verified_on, "who": citation.verified_by}
    parts = (
        source.title,
        _("title reconstructed") if source.title_reconstructed else "",
        source.publisher,
        source.published,
        source.identifier,
        source.url,
        source.archive_url,
        citation.get_tier_display(),
        verified if citation.verified_by else _("not verified"),
        citation.read,
    )
    return " · ".join(str(part) for part in parts if part)
