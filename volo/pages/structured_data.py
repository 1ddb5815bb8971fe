"""Descriptions of pages in schema.org's terms, for search engines."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from evidence.models import Change, Edition, Source
from occupations.models import Fit, Occupation, Task
from volo.pages.addresses import absolute

_CORRECTIONS = (Change.Kind.CORRECTION, Change.Kind.RETRACTION)


def article(request: HttpRequest, edition: Edition, first: Edition, changes: list[Change]) -> dict[str, Any]:
    site = {"@type": "Organization", "name": settings.SITE_NAME, "url": absolute(request, "/")}
    return {
        "@type": "Article",
        "headline": edition.headline,
        "url": absolute(request, edition.permalink),
        "version": edition.number,
        "creativeWorkStatus": edition.get_state_display(),
        "datePublished": first.published_at,
        "dateModified": edition.published_at,
        "author": site,
        "publisher": site,
        "about": [{"@type": "Occupation", "name": each.title} for each in edition.occupations.all()],
        "citation": [_work(citation.document) for citation in edition.citations.all()],
        "correction": [
            {"@type": "CorrectionComment", "name": each.get_kind_display(), "text": each.note, "datePublished": each.at}
            for each in changes
            if each.kind in _CORRECTIONS
        ],
    }


def occupation(request: HttpRequest, job: Occupation, tasks: list[Task]) -> dict[str, Any]:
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
                "inCodeSet": f"{code.get_scheme_display()} {code.edition}",
            }
            for code in job.codes.all()
            if code.fit == Fit.EXACT
        ],
    }


def _work(source: Source) -> dict[str, str]:
    details = {"name": source.title, "url": source.url, "identifier": source.identifier}
    return {"@type": "CreativeWork", **{name: value for name, value in details.items() if value}}
