"""Descriptions of pages in schema.org's terms, for search engines."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from evidence.authors import ET_AL
from evidence.models import Change
from evidence.public import OccupationReading, RecordReading
from evidence.public.records.links import Document
from occupations.models import Fit
from volo.web.addresses import absolute
from volo.website.identity import this_site

_CORRECTIONS = (Change.Kind.CORRECTION, Change.Kind.RETRACTION)


def record(request: HttpRequest, edition: RecordReading) -> dict[str, Any]:
    site = {"@type": "Organization", "name": this_site().name, "url": absolute(request, "/")}
    return {
        "@type": "Article",
        "headline": edition.headline,
        "url": absolute(request, edition.permalink),
        "version": edition.number,
        "creativeWorkStatus": edition.state and edition.state.label,
        "datePublished": edition.history[0].published_at,
        "dateModified": edition.published_at,
        "author": site,
        "publisher": site,
        "about": [{"@type": "Occupation", "name": each.title} for each in edition.occupations],
        "citation": [_work(citation.document) for citation in edition.citations],
        "correction": [
            {"@type": "CorrectionComment", "name": each.kind.label, "text": each.note, "datePublished": each.at}
            for each in edition.changes
            if each.kind in _CORRECTIONS
        ],
    }


def occupation(request: HttpRequest, job: OccupationReading, tasks: Iterable[Any]) -> dict[str, Any]:
    return {
        "@type": "Occupation",
        "name": job.title,
        "description": job.summary,
        "url": absolute(request, job.get_absolute_url()),
        "responsibilities": [task.title for task in tasks],
        # A nearest code names another job.
        "occupationalCategory": [
            {
                "@type": "CategoryCode",
                "codeValue": code.code,
                "inCodeSet": f"{code.scheme.label} {code.edition}",
            }
            for code in job.codes
            if code.fit == Fit.EXACT
        ],
    }


def _work(source: Document) -> dict[str, Any]:
    # With no type, since a name does not say whether it is a person's or a body's.
    authors = [{"name": name} for name in source.authors if name != ET_AL]
    details = {"name": source.title, "url": source.url, "identifier": source.identifier, "author": authors}
    return {"@type": "CreativeWork", **{name: value for name, value in details.items() if value}}
